import { type Turn, toClue } from "../noel/answer.js";
import { CodeSieve } from "../noel/candidates.js";
import { codeCount, type Size } from "../noel/code.js";
import { roundTo, sumOf } from "../numbers.js";

/** Players who skim a puzzle: they read no turn, the last two, or all but the first. */
export const CONTROLS = ["chance", "lastTwo", "allButFirst"] as const;
export type Controls = Record<(typeof CONTROLS)[number], number>;

/** The solve rate that each would expect, guessing once among the codes that fit what it reads. */
export function controlsOf(size: Size, puzzles: readonly (readonly Turn[])[]): Controls {
  function rateOf(read: (given: readonly Turn[]) => readonly Turn[]): number {
    const expected = sumOf(puzzles, (given) => 1 / new CodeSieve(size, read(given).map(toClue)).count());
    return roundTo(6, expected / puzzles.length);
  }
  return {
    chance: roundTo(6, 1 / codeCount(size)),
    lastTwo: rateOf((given) => given.slice(-2)),
    allButFirst: rateOf((given) => given.slice(1)),
  };
}
