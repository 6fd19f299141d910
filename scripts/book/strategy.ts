import type { AnswerId } from "../../core/noel/answer.js";
import { END, LETTERS } from "../../core/noel/book/format.js";
import { type Candidates, partition } from "../../core/noel/candidates.js";
import { type Packed, unpack } from "../../core/noel/code.js";

/** A way to find every code of a set. */
export interface Strategy {
  readonly guess: Packed;
  /** Guesses spent over all the codes, plus any penalty for passing a limit. */
  readonly cost: number;
  /** Guesses spent on the hardest code. */
  readonly worst: number;
  /** What to do after each answer that leaves two codes or more. */
  readonly branches: readonly Branch[];
}

export interface Branch {
  readonly answer: AnswerId;
  readonly strategy: Strategy;
}

/** One code may be found at once; every other takes a second guess at least. */
export const leastCost = (codes: number): number => 2 * codes - 1;

/** The strategy that opens with `guess`, given a branch for each of its classes of two codes or more. */
export function assemble(guess: Packed, candidates: Candidates, branches: readonly Branch[]): Strategy {
  const singles = partition(guess, candidates).filter((part) => part.candidates.length === 1).length;
  return {
    guess,
    cost: branches.reduce((sum, { strategy }) => sum + strategy.cost, candidates.length + singles),
    worst: 1 + Math.max(Math.min(singles, 1), ...branches.map(({ strategy }) => strategy.worst)),
    branches,
  };
}

/** The text that `Book` reads. */
export function writePages({ guess, branches }: Strategy, length: number): string {
  const pages = branches.map(({ answer, strategy }) => LETTERS[answer] + writePages(strategy, length));
  return unpack(guess, length) + pages.join("") + END;
}
