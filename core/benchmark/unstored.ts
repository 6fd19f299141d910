import { isSolverName } from "../noel/solvers/index.js";
import type { OwnGames } from "./fair-play.js";
import { type Assignment, assignmentOf } from "./own-games.js";
import type { Plan } from "./plan.js";
import { type Results, resultsOf } from "./results.js";
import type { Shard } from "./shard.js";

/** What differs between the library, which has one thread, and the command. */
interface Runner {
  playShards(plan: Plan): Promise<Shard[]>;
  /** The games of each of the user's own solvers, by its name. */
  playOwn(all: Assignment): Promise<Map<string, OwnGames>>;
}

/** Plays a whole benchmark that nothing stores. The plan that it gives back names the solvers that solved every game. */
export async function playUnstored(
  asked: Plan<string>,
  runner: Runner,
): Promise<{ plan: Plan<string>; results?: Results<string> }> {
  if (asked.game === "marbles") return { plan: asked, results: resultsOf(asked, await runner.playShards(asked)) };

  // The user's own go first, so that a fault in one shows at once.
  const builtIn = asked.solvers.filter(isSolverName);
  const played = builtIn.length < asked.solvers.length ? await runner.playOwn(assignmentOf(asked)) : [];
  const own = new Map([...played].filter(([, { failures }]) => failures.length === 0));
  const shards = builtIn.length > 0 ? await runner.playShards({ ...asked, solvers: builtIn, isUnstored: true }) : [];

  const plan = { ...asked, solvers: asked.solvers.filter((solver) => isSolverName(solver) || own.has(solver)) };
  if (plan.solvers.length === 0) return { plan };
  const playedInOrder = plan.solvers.filter((solver) => own.get(solver)?.inOrder);
  const columns = [...own.values()].map((games) => games.columns);
  return { plan, results: resultsOf({ ...plan, playedInOrder }, shards, columns) };
}
