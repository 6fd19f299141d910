import type { Run } from "../../../core/arena/run.js";
import type { ArenaRun } from "./run.js";

/** For reading every game of a run. A run of 100 games of 20 guesses can be watched for free, like any game. */
export const pointsToRead = ({ games, maxGuesses }: Run): number =>
  Math.floor((games * Math.max(20, maxGuesses)) / 2500);

/** Each game that is closed is a write, and plays the baselines. */
export const pointsToFinish = (run: Run): number => pointsToRead(run) + Math.ceil(run.games / 4);

export const pointsToGather = (run: ArenaRun): number =>
  run.closing && !run.scores ? pointsToFinish(run) : pointsToRead(run);

/** A page of transcripts is that read, and a large response. */
export const pointsToExport = (run: ArenaRun): number => 1 + pointsToRead(run) + pointsToGather(run);
