import type { JobDescription } from "./schemas.js";

type NoelJob = Extract<JobDescription, { game: "noel" }>;

export type Placed = Omit<NoelJob["results"][number], "solver"> & {
  readonly solver: string;
  /** Over the next solver, on the same secrets. It is clear if its 95% interval leaves out zero. */
  readonly lead?: { readonly guesses: number; readonly isClear: boolean };
};

/** The best first, as both the command and the page show them. */
export function rankingOf({ results, comparisons }: NoelJob): Placed[] {
  return results
    .toSorted((a, b) => a.rank - b.rank)
    .map((result, place, all) => {
      const pair = comparisons.find(({ a, b }) =>
        [result, all[place + 1]].every((each) => [a, b].includes(each?.solver)),
      );
      const isClear = pair?.ci95 ? pair.ci95[0] * pair.ci95[1] > 0 : false;
      return { ...result, lead: pair && { guesses: Math.abs(pair.meanDifference), isClear } };
    });
}
