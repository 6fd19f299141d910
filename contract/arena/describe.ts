import type { Report } from "../../core/arena/report.js";
import type { Run } from "../../core/arena/run.js";
import type { Language } from "../../core/language.js";
import { messages as noelMessages } from "../noel/messages.js";
import type { RunSetup } from "./input.js";
import { messages } from "./messages.js";
import type { ReportView } from "./schemas.js";

export const gameRules = ({ task, maxGuesses }: Pick<Run, "task" | "maxGuesses">, language: Language): string[] => [
  ...(task === "deduce" ? [messages[language].deduceRule] : []),
  messages[language].gameRule(maxGuesses),
];

/** A run's report alone, as the command gives it too. */
export function describeRun(
  run: RunSetup,
  scores: Report,
  language: Language,
): Omit<ReportView, "id" | "version" | "watchLink" | "expiresAt"> {
  const { agent, task = "play", taskVersion, seededByCaller, games, length, base, maxGuesses, release, bookHash } = run;

  const isDone = scores.played === games;
  return {
    agent,
    task,
    taskVersion,
    status: isDone ? "done" : "running",
    seededByCaller,
    games,
    length,
    base,
    maxGuesses,
    ...scores,
    seed: isDone ? run.seed : null,
    metadata: run.metadata ?? null,
    release,
    bookHash,
    rules: [...noelMessages[language].rules(run), messages[language].runRule(games), ...gameRules(run, language)],
  };
}
