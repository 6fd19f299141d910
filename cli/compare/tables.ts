import { findings } from "../../contract/arena/findings.js";
import { puzzleRows, tokenCount, VERDICT_HEAD, verdictCells } from "../arena/summary.js";
import { fixed, grouped, interval, percent } from "../terminal.js";
import { type ComparedRun, type Comparison, describeParams, withBaselines } from "./comparison.js";

export interface Table {
  readonly head: string[];
  readonly rows: string[][];
}

export function scoreTables(comparison: Comparison): Table[] {
  const { players, pairs } = withBaselines(comparison);
  const ofPlay = {
    head: ["Player", "Games", "Solved", "Solve rate", "Mean", "95% interval", "Std. error"],
    rows: players.map(({ label, games, solved, mean, ci95, standardError }) => [
      ...[label, String(games), String(solved), percent(solved / games)],
      ...[fixed(mean), interval(ci95), fixed(standardError)],
    ]),
  };
  return [
    comparison.runs[0].task === "play" ? ofPlay : byRun("Puzzles", comparison.runs, puzzleRows),
    {
      head: ["On the same secrets", "Games", ...VERDICT_HEAD],
      rows: pairs.map((pair) => [`${pair.a} − ${pair.b}`, String(pair.games), ...verdictCells(pair)]),
    },
  ].filter(({ rows }) => rows.length > 0);
}

/** What the verdicts' p means, if there are any. */
export const notesOnP = (comparison: Comparison): string[] => [
  ...(withBaselines(comparison).pairs.length > 0 ? [findings.en.pValue] : []),
  ...(comparison.runs.length > 2
    ? ["Between runs, p is adjusted by Holm's method, since there are several pairs."]
    : []),
];

/** What a reader needs in order to judge a run, or to repeat it. */
export function factsOf({ model, params, prompt, usage }: ComparedRun): [name: string, value: string][] {
  const traits = [prompt?.system && "with a system message", prompt?.conversation && "as a conversation"];
  const recorded = (text: string | null | undefined): string => text || "not recorded";
  return [
    ["Model", recorded(model)],
    ["Served as", recorded(usage?.servedModels.join(", "))],
    ["Parameters", describeParams(params) || (model ? "the endpoint's defaults" : "not recorded")],
    ["Prompt", recorded([prompt?.name, ...traits].filter(Boolean).join(", "))],
    [
      "Replies",
      recorded(
        usage &&
          `${grouped(usage.replies)}, ${grouped(usage.cutOff)} cut off, ${grouped(usage.askedAgain)} asked about`,
      ),
    ],
    ["Input tokens", tokenCount(usage?.inputTokens)],
    ["Output tokens", tokenCount(usage?.outputTokens)],
    ["Time spent waiting", recorded(usage && `${fixed(usage.seconds, 1)} s`)],
  ];
}

/** A column for each run. */
export function byRun(
  title: string,
  runs: readonly ComparedRun[],
  rowsOf: (run: ComparedRun) => [string, string][],
): Table {
  const columns = runs.map(rowsOf);
  return {
    head: [title, ...runs.map(({ label }) => label)],
    rows: columns[0].map(([name], row) => [name, ...columns.map((each) => each[row][1])]),
  };
}
