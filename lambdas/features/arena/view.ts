import { describeRun } from "../../../contract/arena/describe.js";
import { messages } from "../../../contract/arena/messages.js";
import type { ArenaGameView, ReportView } from "../../../contract/arena/schemas.js";
import type { DownloadFormat } from "../../../contract/fields.js";
import { messages as noelMessages } from "../../../contract/noel/messages.js";
import { score } from "../../../core/arena/report.js";
import type { Run } from "../../../core/arena/run.js";
import { type Transcript, transcriptOf } from "../../../core/arena/transcript.js";
import type { Language } from "../../../core/language.js";
import { storedFields } from "../../engine/records/representation.js";
import type { Viewer } from "../../engine/records/resource.js";
import type { Stored } from "../../store/repository.js";
import { type ArenaRun, type RunGame, reportIn } from "./run.js";

function message(run: Run, { endedBy, secret, turns, guessesLeft }: Transcript, language: Language): string {
  const noel = noelMessages[language];
  if (endedBy && secret) {
    if (endedBy === "solved") return noel.solved(secret, turns.length);
    return `${endedBy === "out-of-guesses" ? noel.exhausted : messages[language].closed[endedBy]} ${noel.revealed(secret)}`;
  }
  const last = turns.at(-1);
  const opening = run.task === "deduce" ? messages[language].given : noel.firstGuess(run);
  const news = last ? noel.answered(last.guess, last.tooSmall, last.tooLarge) : opening;
  return `${news} ${messages[language].guessesLeft(guessesLeft)}`;
}

export function viewGame({ run, number, version, state, playBaselines }: RunGame, language: Language): ArenaGameView {
  const transcript = transcriptOf(run, number, state, playBaselines);
  return { ...transcript, version, message: message(run, transcript, language) };
}

/** A game as the export gives it. CSV has one flat row, with the guesses in one cell. */
export function exportRow(record: RunGame, runId: string, format: DownloadFormat, language: Language): object {
  const view = viewGame(record, language);
  const { game, status, secret, score, turns, baselines } = view;
  const source = { run: runId, agent: record.run.agent };
  const { invalidGuesses } = record.state;
  if (format === "ndjson") return { ...source, ...view, invalidGuesses };
  return {
    ...source,
    ...{ game, status, secret, score, guesses: turns.length, invalidGuesses },
    ...{ originalGuesses: baselines?.original ?? null, bestGuesses: baselines?.best ?? null },
    played: turns.map(({ guess }) => guess).join(" "),
    endedBy: view.endedBy,
    randomGuesses: baselines?.random ?? null,
  };
}

/** A run that has just been created has no scores, and no games to read for them. */
export const viewReport = (record: Stored<ArenaRun>, viewer: Viewer): ReportView => ({
  ...storedFields(record, viewer),
  ...describeRun(record.state, reportIn(record.state) ?? score(record.state, []), viewer.language),
});
