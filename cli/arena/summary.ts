import { enFormat } from "../../core/language.js";
import { fixed, grouped, interval, percent, printable, table } from "../terminal.js";
import type { CommandReport } from "./outcome.js";

export const listed = (games: readonly number[]): string =>
  `${games.length === 1 ? "game" : "games"} ${games.join(", ")}`;

export const tokenCount = (tokens: number | null | undefined): string =>
  tokens == null ? "not reported" : grouped(tokens);

export const scoringRule = ({ length, base, maxGuesses, seed }: CommandReport): string =>
  printable(
    `${length} digits in base ${base}, seed ${seed}. A game not solved by guess ${maxGuesses} counts as ${maxGuesses + 1}.`,
  );

export function summary(report: CommandReport): string {
  const { agent, games, solved, solveRateCi95, mean, ci95, baselines, usage, failedGames } = report;
  const solves = (count: number): string => `${count} of ${games} (${percent(count / games)})`;
  const scores = table(
    ["Player", "Solved", "Mean", "Agent minus it", "95% interval"],
    [
      [printable(agent), solves(solved), fixed(mean), "", interval(ci95)],
      ...baselines.map((each) => [
        each.solver,
        solves(each.solved),
        fixed(each.mean),
        fixed(each.meanDifference),
        interval(each.ci95),
      ]),
    ],
  );
  const details = table(
    ["The agent's play", ""],
    [
      ["Solve rate, 95% interval", solveRateCi95?.map(percent).join(" to ") ?? "–"],
      ["Efficiency", report.efficiency === null ? "–" : percent(report.efficiency)],
      ["Impossible guesses", report.impossibleGuesses],
      ["Wasted guesses", report.wastedGuesses],
      ["Replies with no valid code", report.invalidGuesses],
      ["Replies cut off", usage?.cutOff ?? 0],
      ["Replies in all", grouped(usage?.replies ?? 0)],
      ["Input tokens", tokenCount(usage?.inputTokens)],
      ["Output tokens", tokenCount(usage?.outputTokens)],
      ["Time spent waiting", `${fixed(usage?.seconds ?? null, 1)} s`],
    ],
  );
  const notes = [
    scoringRule(report),
    usage?.servedModels.length ? printable(`The endpoint served ${usage.servedModels.join(", ")}.`) : "",
    failedGames.length > 0 ? `The endpoint refused the prompt of ${listed(failedGames)}, scored as unsolved.` : "",
  ];
  return [scores, details, notes.filter(Boolean).join("\n")].join("\n\n");
}

/** Reasoning models refuse `max_tokens`, so it is named only to someone whose endpoint has taken it. */
export function adviceOnCutOffs(count = 0, params: Record<string, unknown> = {}): string | undefined {
  if (count === 0) return undefined;
  const limit = "max_tokens" in params ? "max_tokens" : "max_completion_tokens";
  const raised = Math.max(16_000, 2 * Number(params[limit]) || 0);
  return `${enFormat.count(count, "reply was", "replies were")} cut off by the token limit or the end of the context, and played no guess. To raise the limit, start a new run with another --out and --param ${limit}=${raised}.`;
}
