import { SIGNIFICANCE } from "../../core/benchmark/paired-test.js";
import type { JobDescription } from "./schemas.js";

type NoelJob = Extract<JobDescription, { game: "noel" }>;

export type Placed = Omit<NoelJob["results"][number], "solver"> & {
  readonly solver: string;
  /** Over the next solver, on the same secrets. It is clear if a paired test says that luck alone would seldom give it. */
  readonly lead?: { readonly guesses: number; readonly isClear: boolean };
};

/** From this many games on, a t interval that leaves out zero says what the paired test would. */
const MANY_GAMES = 1000;

/** A job of a release before 4.0 has only the interval. */
function isClear({ pValue, ci95 }: NoelJob["comparisons"][number], games: number): boolean {
  if (pValue !== undefined) return pValue < SIGNIFICANCE;
  return games >= MANY_GAMES && ci95 !== null && ci95[0] * ci95[1] > 0;
}

/** The best first, as both the command and the page show them. */
export function rankingOf({ results, comparisons }: NoelJob): Placed[] {
  return results
    .toSorted((a, b) => a.rank - b.rank)
    .map((result, place, all) => {
      const pair = comparisons.find(({ a, b }) =>
        [result, all[place + 1]].every((each) => [a, b].includes(each?.solver)),
      );
      return {
        ...result,
        lead: pair && { guesses: Math.abs(pair.meanDifference), isClear: isClear(pair, result.games) },
      };
    });
}
