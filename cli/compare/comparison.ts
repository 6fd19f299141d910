import { isDeepStrictEqual } from "node:util";
import { type Analysis, type Difference, type Mean, pairedDifference } from "../../core/arena/report.js";
import { withHolm } from "../../core/arena/verdict.js";
import type { CommandReport } from "../arena/outcome.js";
import { solverLabel } from "../arena/summary.js";
import { warningsAbout } from "../arena/warnings.js";
import type { FinishedRun } from "./runs.js";

export interface Player extends Mean {
  readonly label: string;
  readonly games: number;
  readonly solved: number;
}

export type ComparedRun = Player &
  Pick<FinishedRun, "model" | "params" | "prompt"> &
  Pick<
    CommandReport,
    | keyof Analysis
    | (
        | "agent"
        | "task"
        | "taskVersion"
        | "solveRate"
        | "solveRateCi95"
        | "baselines"
        | "efficiency"
        | "impossibleGuesses"
      )
    | "failedGames"
    | "usage"
  >;

export interface Pair extends Difference {
  readonly a: string;
  readonly b: string;
  /** Between two runs. */
  readonly adjustedPValue?: number;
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

function warningsOf(run: FinishedRun, label: string): string[] {
  const warnings = warningsAbout(run);
  if (run.prompt?.name.includes(", then ")) warnings.push("Its prompt changed in mid-run, with the release.");
  if (run.file && !run.file.result)
    warnings.push(`It is being grown. These are the ${run.scores.length} games that were finished before.`);
  return warnings.map((warning) => `${label}: ${warning}`);
}

export function compareRuns(finished: readonly FinishedRun[]): Comparison {
  const labels = labelsOf(finished);
  const runs = finished.map(({ report, model, params, prompt }, i): ComparedRun => {
    const { agent, task, taskVersion, failedGames, usage } = report;
    const { games, solved, solveRate, solveRateCi95, controls, mean, ci95, standardError, baselines } = report;
    const { efficiency, impossibleGuesses, impossibleBy, habits } = report;
    const scores = { games, solved, solveRate, solveRateCi95, controls, mean, ci95, standardError, baselines };
    const play = { efficiency, impossibleGuesses, impossibleBy, habits };
    return {
      agent,
      label: labels[i],
      task,
      taskVersion,
      ...scores,
      ...play,
      model,
      params,
      prompt,
      failedGames,
      usage,
    };
  });
  const pairs = finished.flatMap((a, i) =>
    finished.slice(i + 1).map(
      (b, after): Pair => ({
        a: labels[i],
        b: labels[i + 1 + after],
        ...pairedDifference(a.scores, b.scores, a.report.maxGuesses),
      }),
    ),
  );
  const setups = runs.map(({ model, params, prompt }) => ({ model, params, prompt }));
  const warnings = [
    setups.some((setup, i) => setup.model && setups.slice(0, i).some((other) => !differ([setup, other]))) &&
      "Some runs have the same model and settings, and so differ only by chance. One run of more games tells more than repeats.",
    differ(runs.map(promptName)) &&
      "The runs had different prompts, so a difference may come from the prompt and not the model.",
    differ(runs.map(({ params }) => params)) &&
      "The runs had different parameters, so a difference may come from those and not the model.",
    ...finished.flatMap((run, i) => warningsOf(run, labels[i])),
  ];
  return { runs, comparisons: withHolm(pairs), warnings: warnings.filter((warning) => typeof warning === "string") };
}

/** The baselines' own rows come from the longest run. Each run's differences from them follow those between runs. */
export function withBaselines({ runs, comparisons }: Comparison): {
  players: (Player & Partial<ComparedRun>)[];
  pairs: Pair[];
} {
  const [longest] = runs.toSorted((a, b) => b.games - a.games);
  const labels = runs.map(({ label }) => label);
  const labelOf = (solver: string): string => solverLabel(solver, labels);
  const solvers = longest.baselines.map(({ solver, games, solved, mean }) => ({
    label: labelOf(solver),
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
      ...runs.flatMap(({ label, baselines }) =>
        baselines.map((each) => ({ ...each, a: label, b: labelOf(each.solver) })),
      ),
    ],
  };
}
