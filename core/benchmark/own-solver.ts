import { type Turn, toClue } from "../noel/answer.js";
import { candidates } from "../noel/classes.js";
import { codeAt, codeCount, DIGIT_BITS, readCode, type Size } from "../noel/code.js";
import { PositionCache } from "../noel/position.js";

/** All that your own solver is told. */
export interface Question extends Size {
  readonly turns: Turn[];
  /** The codes that fit every turn, lowest first. */
  readonly candidates: string[];
}

export type OwnSolver = (question: Question) => string | Promise<string>;

/** Your own solver failed after these turns. */
export class SolverFailure extends Error {
  override readonly name = "SolverFailure";
  /** Of the game that it failed in. Absent where several games share the turns. */
  secret?: string;
  /** It was waited for in vain, so no more games are tried. */
  isTimeOut = false;

  constructor(
    solver: string,
    readonly reason: string,
    readonly turns: readonly Turn[],
    cause?: unknown,
  ) {
    const history = turns.map(({ guess, tooSmall, tooLarge }) => `${guess} (${tooSmall}, ${tooLarge})`).join(", ");
    super(`The solver ${solver} ${reason}. History, as guess (too small, too large): ${history || "no turns yet"}.`, {
      cause,
    });
  }
}

export interface TimedReply {
  readonly reply: unknown;
  /** Absent where it cannot be told from the solver's start-up. */
  readonly ms?: number;
}

/** How a solver is reached. It is never given a secret. A game that is played alone brings its seed with its first question. */
export type Ask = (turns: readonly Turn[], gameSeed?: string) => Promise<TimedReply>;

const HALF_BITS = 3 * DIGIT_BITS;

/** Lists the codes that fit any turns. Each code's text is made once, since a benchmark lists millions of them. */
export function candidateLister(
  size: Size,
  listEvery: (size: Size) => string[] = candidates,
): (turns: readonly Turn[]) => string[] {
  const positions = new PositionCache();
  const halfSize = { length: 3, base: size.base };
  const halves = codeCount(halfSize);
  const placeOfHalf = new Int16Array(2 ** HALF_BITS);
  for (let place = 0; place < halves; place++) placeOfHalf[codeAt(place, halfSize)] = place;
  let everyCode: string[] = [];

  return (turns) => {
    if (everyCode.length === 0) everyCode = listEvery(size);
    if (turns.length === 0) return everyCode.slice();
    const codes = turns.reduce((position, turn) => position.after(toClue(turn)), positions.start(size)).candidates();
    const [all, shift, mask] = [everyCode, HALF_BITS, (1 << HALF_BITS) - 1];
    const written = new Array<string>(codes.length);
    for (let i = 0; i < codes.length; i++)
      written[i] = all[placeOfHalf[codes[i] >> shift] * halves + placeOfHalf[codes[i] & mask]];
    return written;
  };
}

/** `candidates` is its own property, as a solver would expect, yet is listed only if it is read. */
class OnDemand implements Question {
  declare readonly candidates: string[];
  #candidates: string[] | (() => string[]);

  static readonly #accessors: PropertyDescriptor & ThisType<OnDemand> = {
    enumerable: true,
    get() {
      if (typeof this.#candidates === "function") this.#candidates = this.#candidates();
      return this.#candidates;
    },
    set(codes: string[]) {
      this.#candidates = codes;
    },
  };

  constructor(
    readonly length: number,
    readonly base: number,
    readonly turns: Turn[],
    list: () => string[],
  ) {
    this.#candidates = list;
    Object.defineProperty(this, "candidates", OnDemand.#accessors);
  }
}

export function askFunction(
  name: string,
  solve: OwnSolver,
  size: Size,
  timer: () => number,
  listFor = candidateLister(size),
): Ask {
  return async (turns) => {
    const copies = turns.map((turn) => ({ ...turn }));
    const question = new OnDemand(size.length, size.base, copies, () => listFor(turns));
    const started = timer();
    try {
      return { reply: await solve(question), ms: timer() - started };
    } catch (error) {
      throw new SolverFailure(name, `crashed with ${String(error)}`, turns, error);
    }
  };
}

export function codeIn(reply: unknown, name: string, size: Size, turns: readonly Turn[]): string {
  const isWritten = typeof reply === "string" || typeof reply === "number" || Array.isArray(reply);
  const read = isWritten
    ? readCode(typeof reply === "number" ? reply : String(reply).replace(/^\s*"(.*)"\s*$/, "$1"), size)
    : undefined;
  if (read && "code" in read) return read.code;
  const shown = (typeof reply === "string" ? JSON.stringify(reply) : String(reply)).slice(0, 80);
  const advice = read?.fault === "leading-zeros" ? " (a number loses its leading zeros, so give a string)" : "";
  throw new SolverFailure(
    name,
    `replied ${shown}, which is not ${size.length} digits from 0 to ${size.base - 1}${advice}`,
    turns,
  );
}
