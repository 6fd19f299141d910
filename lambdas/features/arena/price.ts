import { pointsFor } from "../../engine/access/price.js";
import type { ArenaRun } from "./run.js";

/** So that a run of 100 games can be watched like any game. That is still less than the dearest free request. */
export const FREE_RUN_POINTS = 2;

/** Of a game that was played to the limit. */
const mostBytes = ({ maxGuesses }: ArenaRun): number => 900 + 55 * maxGuesses;

/** For reading `bytes` of a run's games, and closing some of them. A close plays the baselines, and may lose a race. */
export function pointsForGames(run: ArenaRun, bytes: number, closed: number): number {
  const points = pointsFor({
    reads: bytes / 4096 + 3 * closed,
    writes: closed * Math.ceil(mostBytes(run) / 1024),
    ms: bytes / 4000 + (closed > 0 ? 200 + 6 * closed : 0),
  });
  return Math.max(0, points - FREE_RUN_POINTS);
}

export const mostPointsForGames = (run: ArenaRun): number =>
  pointsForGames(run, run.games * mostBytes(run), run.closing && !run.scores ? run.games : 0);
