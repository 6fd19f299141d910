import { pointsFor } from "../../engine/access/price.js";
import type { ArenaRun } from "./run.js";

/** Of a game that was played to the limit. */
const mostBytes = ({ maxGuesses }: ArenaRun): number => 900 + 55 * maxGuesses;

/** For reading `bytes` of a run's games, and closing some of them. A close plays the baselines, and may lose a race. */
export const pointsForGames = (run: ArenaRun, bytes: number, closed: number): number =>
  pointsFor({
    reads: bytes / 4096 + 3 * closed,
    writes: closed * Math.ceil(mostBytes(run) / 1024),
    ms: bytes / 4000 + (closed > 0 ? 200 + 6 * closed : 0),
  });

export const mostPointsForGames = (run: ArenaRun): number =>
  pointsForGames(run, run.games * mostBytes(run), run.closing && !run.scores ? run.games : 0);
