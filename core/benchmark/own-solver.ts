import type { Turn } from "../noel/answer.js";
import { readCode, type Size } from "../noel/code.js";
import { candidateLister } from "./candidate-lister.js";

/** All that your own solver is told. */
export interface Question extends Size {
  readonly turns: Turn[];
  /** The codes that fit every turn, lowest first. */
  readonly candidates: string[];
}

export type OwnSolver = (question: Question) => string | Promise<string>;

/** Each turn as its guess, and then its two counts in brackets. */
export const describeTurns = (turns: readonly Turn[]): string =>
  turns.map(({ guess, tooSmall, tooLarge }) => `${guess} (${tooSmall}, ${tooLarge})`).join(", ");

/** It could not be loaded, it took too long over a guess, or it failed a game in any other way. */
export type FailureKind = "load" | "timeout" | "game";

/** Your own solver failed after these turns. */
export class SolverFailure extends Error {
  override readonly name = "SolverFailure";
  readonly kind: FailureKind;

  constructor(
    private readonly solver: string,
    readonly reason: string,
    readonly turns: readonly Turn[],
    { kind = "game", cause }: { readonly kind?: FailureKind; readonly cause?: unknown } = {},
  ) {
    const history = describeTurns(turns) || "no turns yet";
    super(`The solver ${solver} ${reason}. History, as guess (too small, too large): ${history}.`, { cause });
    this.kind = kind;
  }

  /** The same failure, in other words. */
  because(reason: string): SolverFailure {
    return new SolverFailure(this.solver, reason, this.turns, this);
  }
}

export interface TimedReply {
  readonly reply: unknown;
  /** Absent where it cannot be told from the solver's start-up. */
  readonly ms?: number;
}

/** How a solver is reached. It is never given a secret. A game that is played alone brings its seed with its first question. */
export type Ask = (turns: readonly Turn[], gameSeed?: string) => Promise<TimedReply>;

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
      throw new SolverFailure(name, `crashed with ${String(error)}`, turns, { cause: error });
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
