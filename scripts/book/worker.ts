import type { Clue } from "../../core/noel/answer.js";
import { CodeSieve } from "../../core/noel/candidates.js";
import type { Packed, Size } from "../../core/noel/code.js";
import { boundAfter } from "./bound.js";
import { StrategySearch } from "./search.js";
import type { Strategy } from "./strategy.js";

// Each task gets a search of its own, so that the book does not depend on how tasks fall to threads.

export interface OpeningTask {
  readonly size: Size;
  readonly opening: Packed;
  readonly effort: number;
}

export const costOfOpening = ({ size, opening, effort }: OpeningTask): number =>
  new StrategySearch(size).playOut(opening, new CodeSieve(size).list(), effort).cost;

export type WholeTask = Omit<OpeningTask, "opening">;

export const searchWhole = ({ size, effort }: WholeTask): Strategy =>
  new StrategySearch(size).solve(new CodeSieve(size).list(), effort);

export interface BoundTask {
  readonly size: Size;
  readonly opening: Packed;
  readonly toBeat: number;
}

export const boundOfOpening = ({ size, opening, toBeat }: BoundTask): number => boundAfter(opening, size, toBeat);

export interface BranchTask {
  readonly size: Size;
  readonly clue: Clue;
  readonly effort: number;
  readonly limit: number;
}

export function searchBranch({ size, clue, effort, limit }: BranchTask): Strategy {
  const search = new StrategySearch(size);
  const candidates = new CodeSieve(size, [clue]).list();
  return search.confine(search.solve(candidates, effort), candidates, effort, limit);
}
