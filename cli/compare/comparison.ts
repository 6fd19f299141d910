import { isDeepStrictEqual } from "node:util";
import { type Mean, pairedDifference } from "../../core/arena/report.js";
import { enFormat } from "../../core/language.js";
import type { CommandReport } from "../arena/outcome.js";
import { listed } from "../arena/summary.js";
import type { FinishedRun } from "./runs.js";

export interface Player extends Mean {
  readonly label: string;
  readonly games: number;
  readonly solved: number;
}

export type ComparedRun = Player &
  Pick<FinishedRun, "model" | "params" | "prompt"> &
  Pick<CommandReport, "agent" | "solveRate" | "solveRateCi95" | "baselines" | "failedGames" | "usage">;

/** `a`'s score minus `b`'s, game by game. */
export interface Pair extends Omit<Mean, "mean"> {
  readonly a: string;
  readonly b: string;
  readonly games: number;
  readonly meanDifference: number | null;
}

export interface Comparison {
  readonly runs: ComparedRun[];
  readonly comparisons: Pair[];
  readonly warnings: string[];
}

export const describeParams = (params: Record<string, unknown>): string =>
  Object.entries(params)
    .map(([name, value]) => `${name}=${typeof value === "string" ? value : JSON.stringify(value)}`)
    .join(", ");

const differ = (values: unknown[]): boolean => values.some((value) => !isDeepStrictEqual(value, values[0]));

const promptName = ({ prompt }: Pick<FinishedRun, "prompt">): string => prompt?.name ?? "built-in";

/** Runs of one name are told apart by what differs between them, or else by their place. */
function labelsOf(runs: readonly FinishedRun[]): string[] {
  const labels = runs.map((run) => {
    const namesakes = runs.filter(({ report }) => report.agent === run.report.agent);
    const own = Object.entries(run.params).filter(([name]) => differ(namesakes.map(({ params }) => params[name])));
    const traits = [
      describeParams(Object.fromEntries(own)),
      differ(namesakes.map(promptName)) && `prompt ${promptName(run)}`,
    ];
    return traits.some(Boolean) ? `${run.report.agent} (${traits.filter(Boolean).join(", ")})` : run.report.agent;
  });
  return labels.map((label, i) =>
    labels.indexOf(label) === labels.lastIndexOf(label) ? label : `${label} (run ${i + 1})`,
  );
}

function warningsAbout(
  { label, usage, failedGames, prompt }: ComparedRun,
  { result }: FinishedRun,
): (string | false | null | undefined)[] {
  const endedBy = (ending: string): number[] =>
    result.games?.flatMap((game) => (game.endedBy === ending ? game.game : [])) ?? [];
  const [unplayed, cutOff] = [endedBy("finish"), endedBy("cut-off")];
  return [
    usage
      ? usage.cutOff > 0 &&
        `${label}: ${usage.cutOff} of ${enFormat.count(usage.replies, "reply was", "replies were")} cut off by the token limit and played no guess, so its score may show the limit and not its play.`
      : cutOff.length > 0 && `${label}: replies that were cut off by the token limit ended ${listed(cutOff)}.`,
    usage &&
      usage.servedModels.length > 1 &&
      `${label}: the endpoint served more than one model: ${usage.servedModels.join(", ")}.`,
    failedGames.length > 0 &&
      `${label}: the endpoint refused the prompt of ${listed(failedGames)}, so what failed is scored as unsolved.`,
    unplayed.length > 0 &&
      `${label}: the run was finished with ${enFormat.count(unplayed.length, "game")} still open, scored as unsolved.`,
    prompt?.name.includes(", then ") && `${label}: its prompt changed in mid-run, with the release.`,
  ];
}

export function compareRuns(finished: readonly FinishedRun[]): Comparison {
  const labels = labelsOf(finished);
  const runs = finished.map(({ report, model, params, prompt }, i): ComparedRun => {
    const { agent, games, solved, solveRate, solveRateCi95, mean, ci95, standardError, baselines, failedGames, usage } =
      report;
    const scores = { games, solved, solveRate, solveRateCi95, mean, ci95, standardError, baselines };
    return { agent, label: labels[i], ...scores, model, params, prompt, failedGames, usage };
  });
  const comparisons = finished.flatMap((a, i) =>
    finished.slice(i + 1).map((b, after): Pair => {
      const { mean, ...rest } = pairedDifference(a.result.scores, b.result.scores, a.report.maxGuesses);
      return { a: labels[i], b: labels[i + 1 + after], meanDifference: mean, ...rest };
    }),
  );
  const warnings = [
    differ(runs.map(promptName)) &&
      "The runs had different prompts, so a difference may come from the prompt and not the model.",
    differ(runs.map(({ params }) => params)) &&
      "The runs had different parameters, so a difference may come from those and not the model.",
    ...runs.flatMap((run, i) => warningsAbout(run, finished[i])),
  ];
  return { runs, comparisons, warnings: warnings.flatMap((warning) => warning || []) };
}

/** The baselines' own rows come from the longest run. Each run's differences from them follow those between runs. */
export function withBaselines({ runs, comparisons }: Comparison): {
  players: (Player & Partial<ComparedRun>)[];
  pairs: Pair[];
} {
  const [longest] = runs.toSorted((a, b) => b.games - a.games);
  const solvers = longest.baselines.map(({ solver, games, solved, mean }) => ({
    label: solver,
    games,
    solved,
    mean,
    ci95: null,
    standardError: null,
  }));
  return {
    players: [...runs, ...solvers],
    pairs: [
      ...comparisons,
      ...runs.flatMap(({ label, baselines }) => baselines.map((each) => ({ ...each, a: label, b: each.solver }))),
    ],
  };
}
