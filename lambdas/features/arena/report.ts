import { exampleRun } from "../../../contract/arena/input.js";
import { arenaOperations } from "../../../contract/arena/routes.js";
import { score } from "../../../core/arena/report.js";
import { charge } from "../../engine/access/allowance.js";
import type { Scope } from "../../engine/context.js";
import { type Resource, resourceIn } from "../../engine/records/resource.js";
import { exampleRecord, nextRevision, nextVersion } from "../../engine/records/versions.js";
import type { Stored } from "../../store/repository.js";
import { readGames } from "./games.js";
import { pointsToGather } from "./price.js";
import { type ArenaRun, reportIn, runsIn } from "./run.js";
import { viewReport } from "./view.js";

export const runs: Resource<Stored<ArenaRun>> = resourceIn(runsIn, {
  name: "arena",
  schema: arenaOperations.getReport.response,
  view: viewReport,
  refusals: {},
  example: () => exampleRecord(exampleRun()),
});

/** The first reader to find every game ended stores the scores. Ended games never change, so all would store the same. */
export async function withScores(scope: Scope, before: Stored<ArenaRun>): Promise<Stored<ArenaRun>> {
  if (reportIn(before.state)) return before;
  const games = await readGames(scope, before);
  const state = {
    ...before.state,
    scores: score(
      before.state,
      games.map((game) => game.state),
    ),
  };
  if (state.scores.played < state.games) return { ...before, state };

  // Correcting the scores of an earlier release is no change by a caller, so it leaves the version alone.
  const after = before.state.scores ? nextRevision({ ...before, state }) : nextVersion(before, state);
  return (await runs.write(scope, { before, after })) ?? withScores(scope, await runs.read(scope, before.id));
}

/** Until a run is done, showing it means reading all its games, and has that price. */
export const report: typeof runs = {
  ...runs,
  async show(context, run, viewer) {
    if (!reportIn(run.state)) await charge(context, pointsToGather(run.state));
    const body = viewReport(await withScores(context, run), viewer);
    return { body, progress: [body.played, body.invalidGuesses, body.guesses] };
  },
};
