import type { Ending } from "../../core/arena/run.js";
import { enFormat } from "../../core/language.js";
import { hasOneAttempt } from "./attempts.js";
import type { Outcome } from "./outcome.js";
import type { Reply } from "./run-file.js";

export const listed = (games: readonly number[]): string =>
  `${games.length === 1 ? "game" : "games"} ${games.join(", ")}`;

/** Whatever makes a run's score say less about the model's play than it seems to. */
export function warningsAbout({ report, games }: Outcome): string[] {
  const { usage, task, taskVersion } = report;
  const endedBy = (ending: Ending): number[] => games.filter((game) => game.endedBy === ending).map(({ game }) => game);
  const noCode = endedBy("no-code");
  const cutOff = endedBy("cut-off");
  const refused = endedBy("refused");
  const unplayed = endedBy("finish");
  const withoutCode = hasOneAttempt(report) ? "the reply gave no one code" : "three replies in a row held no code";
  return [
    task === "deduce" &&
      taskVersion === 1 &&
      "These are the puzzles of release 3.0.0, many of which can be solved without reading every turn. Start a new run for today's.",
    noCode.length > 0 &&
      `${noCode.length} of ${enFormat.count(games.length, "game")} ended because ${withoutCode}. They count as unsolved, so the score shows whether the model answers in the form asked for, as well as how it plays.`,
    usage
      ? usage.cutOff > 0 &&
        `${usage.cutOff} of ${enFormat.count(usage.replies, "reply was", "replies were")} cut off by the token limit and played no guess, so the score may show the limit and not the play.`
      : cutOff.length > 0 && `Replies that were cut off by the token limit ended ${listed(cutOff)}.`,
    usage &&
      usage.servedModels.length > 1 &&
      `The endpoint served more than one model: ${usage.servedModels.join(", ")}.`,
    refused.length > 0 && `The endpoint refused the prompt of ${listed(refused)}, scored as unsolved.`,
    unplayed.length > 0 &&
      `The run was finished with ${enFormat.count(unplayed.length, "game")} still open, scored as unsolved.`,
  ].filter((warning) => typeof warning === "string");
}

/** Ollama ignores `max_completion_tokens`, and OpenAI's reasoning models refuse `max_tokens`. */
export function adviceOnTokens(replies: readonly Reply[], params: Record<string, unknown> = {}): string[] {
  const given = ["max_tokens", "max_completion_tokens"].find((name) => name in params);
  const limit = Number(given && params[given]);
  if (given === "max_completion_tokens" && replies.some(({ tokens }) => (tokens?.output ?? 0) > limit))
    return [
      `Replies ran past max_completion_tokens, so the endpoint seems to ignore it, as Ollama does. Use --param max_tokens=${limit}.`,
    ];
  if (!replies.some(({ isCutOff }) => isCutOff)) return [];
  const raised = Math.max(16_000, 2 * limit || 0);
  const other =
    given === "max_tokens"
      ? ""
      : `, or with --param max_completion_tokens=${raised} for an endpoint that refuses that name`;
  return [
    `To raise the token limit, start a new run with another --out and --param max_tokens=${raised}${other}. A full context cuts replies off too.`,
  ];
}
