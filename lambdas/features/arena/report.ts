import { exampleRun } from "../../../contract/arena/input.js";
import { arenaOperations } from "../../../contract/arena/routes.js";
import { score } from "../../../core/arena/report.js";
import type { RequestContext } from "../../engine/context.js";
import { commit, exampleRecord, find, nextRevision, nextVersion } from "../../engine/records/commit.js";
import type { Resource } from "../../engine/records/resource.js";
import type { Stored } from "../../store/repository.js";
import { readGames } from "./games.js";
import { mostPointsForGames } from "./price.js";
import { type ArenaRun, reportIn, runsIn } from "./run.js";
import { scoresOf, viewReport } from "./view.js";

/** The first reader to find every game ended stores the scores. Ended games never change, so all would store the same. */
async function withScores(context: RequestContext, before: Stored<ArenaRun>): Promise<Stored<ArenaRun>> {
  if (reportIn(before.state)) return before;
  const games = await readGames(context, before);
  const scores = score(
    before.state,
    games.map(({ state }) => state),
  );
  const state = { ...before.state, scores };
  if (scores.played < state.games) return { ...before, state };
  // Correcting the scores of an earlier release is no change by a caller, so it leaves the version alone.
  const after = before.state.scores
    ? nextRevision({ ...before, state })
    : nextVersion(report, before, state, context.now);
  return (await commit(context, report, { before, after }))
    ? after
    : withScores(context, await find(context, report, before.id));
}

export const report: Resource<Stored<ArenaRun>, never> = {
  name: "arena",
  schema: arenaOperations.getReport.response,
  repository: runsIn,
  gather: withScores,
  pointsToGather: ({ state }) => (reportIn(state) ? 0 : mostPointsForGames(state)),
  view: viewReport,
  progress({ state }) {
    const { played, invalidGuesses, guesses } = scoresOf(state);
    return [played, invalidGuesses, guesses];
  },
  refusals: {},
  example: () => exampleRecord(exampleRun()),
};
