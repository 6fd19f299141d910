import { setImmediate as letOthersRun } from "node:timers/promises";
import { describeRun } from "../../contract/arena/describe.js";
import { newRun, runOf } from "../../contract/arena/input.js";
import { validate } from "../../contract/validate.js";
import { score } from "../../core/arena/report.js";
import { type ArenaGame, baselinePlayer, close, guess, type Reason, UNTOUCHED } from "../../core/arena/run.js";
import { type Transcript, transcriptOf } from "../../core/arena/transcript.js";
import { readCode } from "../../core/noel/code.js";
import { range } from "../../core/numbers.js";
import { isRefusal } from "../../core/refusal.js";
import { digestOf, type FinalReport, type Start } from "./entries.js";
import { creationBody } from "./settings.js";

/** Keeps a run's secrets and its score, here or on a server. */
export interface Referee {
  readonly run: Pick<
    FinalReport,
    "id" | "task" | "taskVersion" | "games" | "length" | "base" | "maxGuesses" | "openGames" | "watchLink"
  > & {
    readonly token?: string;
  };
  look(game: number): Promise<Transcript>;
  /** Gives the game, or undefined if the guess is no code, which counts as an invalid guess. One `key` counts once. */
  guess(game: number, written: string | null, key: string): Promise<Transcript | undefined>;
  giveUp(game: number, reason?: Reason): Promise<Transcript>;
  /** Once every game has ended. */
  result(): Promise<{ report: FinalReport; games: Transcript[] }>;
}

/** It remembers nothing between commands: a run is resumed by playing its stored replies again. */
export function localReferee(start: Start): Referee {
  const run = runOf(validate(newRun, creationBody(start)), start.creation.seed);
  const games: ArenaGame[] = Array(run.games).fill(UNTOUCHED);
  const playBaselines = baselinePlayer(run);
  const searched = new Map();
  const transcript = (number: number): Transcript => transcriptOf(run, number, games[number - 1], playBaselines);
  const unstored = { id: digestOf([start.creation.id]), version: 1, watchLink: null, expiresAt: null };
  return {
    run: { ...run, ...unstored, openGames: range(1, run.games + 1) },
    // A long replay must not keep the file's lock from being renewed.
    look: (number) => letOthersRun(transcript(number)),
    async guess(number, written) {
      const game = games[number - 1];
      const read = readCode(written ?? "", run);
      const next =
        "code" in read
          ? guess(run, number, game, read.code, searched)
          : { ...game, invalidGuesses: game.invalidGuesses + 1 };
      if (!isRefusal(next)) games[number - 1] = next;
      return "code" in read ? transcript(number) : undefined;
    },
    async giveUp(number, reason) {
      games[number - 1] = close(run, games[number - 1], reason);
      return transcript(number);
    },
    result: async () => ({
      report: { ...unstored, ...describeRun(run, score(run, games), "en") },
      games: range(1, run.games + 1).map(transcript),
    }),
  };
}
