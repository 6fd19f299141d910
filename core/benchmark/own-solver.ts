import type { Turn } from "../noel/answer.js";
import { readCode, type Size } from "../noel/code.js";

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

/** A question whose candidates are listed only if they are wanted. */
export interface LazyQuestion extends Omit<Question, "candidates"> {
  list(): string[];
}

/** How a solver is reached. */
export interface Asker {
  ask(question: LazyQuestion): Promise<TimedReply>;
  /** The questions that may be waiting for replies. By default 1. */
  readonly atOnce?: number;
}

/** `candidates` is its own property, as a solver would expect. One pair of accessors for all keeps each cheap to make. */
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

export function functionAsker(name: string, solve: OwnSolver, timer: () => number): Asker {
  return {
    async ask({ length, base, turns, list }) {
      let listingMs = 0;
      const question = new OnDemand(
        length,
        base,
        turns.map((turn) => ({ ...turn })),
        () => {
          const before = timer();
          const listed = list();
          listingMs = timer() - before;
          return listed;
        },
      );
      const started = timer();
      try {
        const reply = await solve(question);
        return { reply, ms: Math.max(0, timer() - started - listingMs) };
      } catch (error) {
        throw new SolverFailure(name, `crashed with ${String(error)}`, turns, error);
      }
    },
  };
}

export function codeIn(reply: unknown, name: string, size: Size, turns: Turn[]): string {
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
