import { isSolverName } from "../noel/solvers/index.js";
import { type Assignment, assignmentOf, type Played } from "./own-games.js";
import type { Plan } from "./plan.js";
import { type Results, resultsOf } from "./results.js";
import type { Shard } from "./shard.js";

const GAMES_CHECKED = 32;

const guessesOf = ({ traces }: Played): string => traces.map((game) => game.map(({ guess }) => guess)).join(" ");

/**
 * Sharing a reply among the games that reach its history is quick, but is fair only to a solver that neither remembers
 * nor uses chance. So the shared games count only if the first of them go just as they do when played in order.
 */
export async function playFairly(
  all: Assignment,
  play: (assignment: Assignment) => Promise<Played>,
  { isStateful, onInOrder }: { readonly isStateful?: boolean; onInOrder?(): void },
): Promise<OwnGames> {
  if (!isStateful) {
    const sample = { ...all, secrets: all.secrets.slice(0, GAMES_CHECKED), traced: GAMES_CHECKED };
    const inOrder = await play(sample);
    if (inOrder.isGivenUp) return { ...inOrder, inOrder: true };
    // Questions out of turn can break a solver that remembers. A fault of its own will show again in order.
    const agrees = (shared: Played): boolean =>
      shared.failures.length === 0 && guessesOf(shared) === guessesOf(inOrder);
    if (agrees(await play({ ...sample, inOrder: false }))) {
      const shared = await play({ ...all, inOrder: false, traced: GAMES_CHECKED });
      if (agrees(shared)) return { ...shared, inOrder: false };
    } else onInOrder?.();
  }
  return { ...(await play(all)), inOrder: true };
}

export type OwnGames = Played & { readonly inOrder: boolean };

/** What differs between the library, which has one thread, and the command. */
interface Venue {
  playShards(plan: Plan): Promise<Shard[]>;
  /** The games of each of the user's own solvers, by its name. */
  playOwn(all: Assignment): Promise<Map<string, OwnGames>>;
}

/** Plays a whole benchmark that nothing stores. The plan that it gives back names the solvers that solved every game. */
export async function conduct(
  asked: Plan<string>,
  venue: Venue,
): Promise<{ plan: Plan<string>; results?: Results<string> }> {
  if (asked.game === "marbles") return { plan: asked, results: resultsOf(asked, await venue.playShards(asked)) };

  // The user's own go first, so that a fault in one shows at once.
  const builtIn = asked.solvers.filter(isSolverName);
  const played = builtIn.length < asked.solvers.length ? await venue.playOwn(assignmentOf(asked)) : [];
  const own = new Map([...played].filter(([, { failures }]) => failures.length === 0));
  const shards = builtIn.length > 0 ? await venue.playShards({ ...asked, solvers: builtIn, isUnstored: true }) : [];

  const plan = { ...asked, solvers: asked.solvers.filter((solver) => isSolverName(solver) || own.has(solver)) };
  if (plan.solvers.length === 0) return { plan };
  const playedInOrder = plan.solvers.filter((solver) => own.get(solver)?.inOrder);
  const columns = [...own.values()].map((games) => games.columns);
  return { plan, results: resultsOf({ ...plan, playedInOrder }, shards, columns) };
}
