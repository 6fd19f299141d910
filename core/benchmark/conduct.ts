import { isSolverName } from "../noel/solvers/index.js";
import { playSharedIfFair } from "./fairness.js";
import type { Assignment, Played } from "./own-games.js";
import { assignmentOf } from "./own-games.js";
import type { NoelPlan, Plan } from "./plan.js";
import type { Results } from "./results.js";
import { resultsOf } from "./results.js";
import type { Shard } from "./shard.js";

/** A solver of the user's own. */
export interface Entrant {
  readonly name: string;
  /** Its games are played one by one, with no check of whether they could share its replies. */
  readonly isStateful?: boolean;
  play(assignment: Assignment): Promise<Played>;
}

/** What differs between the library, which has one thread, and the command. */
export interface Venue {
  playShards(plan: Plan): Promise<Shard[]>;
  /** Runs every entrant's games. It may leave out one that fails. */
  playEntrants<E extends Entrant, Result>(
    entrants: readonly E[],
    play: (entrant: E) => Promise<Result>,
  ): Promise<Result[]>;
  /** Told of a solver whose games turn out not to be fit for sharing. */
  onInOrder?(name: string): void;
}

async function playEntrant(
  plan: NoelPlan<string>,
  { name, isStateful, play }: Entrant,
  venue: Venue,
): Promise<Played & { name: string; inOrder: boolean }> {
  const assignment = assignmentOf(plan, true);
  const shared = isStateful ? undefined : await playSharedIfFair(assignment, play);
  if (!shared && !isStateful) venue.onInOrder?.(name);
  return { ...(shared ?? (await play(assignment))), name, inOrder: !shared };
}

/** Plays a whole benchmark that nothing stores. The plan that it gives back names the solvers that have a result. */
export async function conduct(
  asked: Plan<string>,
  entrants: readonly Entrant[],
  venue: Venue,
): Promise<{ plan: Plan<string>; results?: Results<string> }> {
  if (asked.game === "marbles") return { plan: asked, results: resultsOf(asked, await venue.playShards(asked)) };

  // The user's own go first, so that a fault in one shows at once.
  const own = await venue.playEntrants(entrants, (entrant) => playEntrant(asked, entrant, venue));
  const builtIn = asked.solvers.filter(isSolverName);
  const shards = builtIn.length > 0 ? await venue.playShards({ ...asked, solvers: builtIn, isUnstored: true }) : [];

  const plan = {
    ...asked,
    solvers: asked.solvers.filter((solver) => isSolverName(solver) || own.some(({ name }) => name === solver)),
  };
  if (plan.solvers.length === 0) return { plan };
  const playedInOrder = own.flatMap(({ name, inOrder }) => (inOrder ? name : []));
  return {
    plan,
    results: resultsOf(
      { ...plan, playedInOrder },
      shards,
      own.map(({ columns }) => columns),
    ),
  };
}
