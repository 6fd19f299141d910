import { messages } from "../../contract/arena/messages.js";
import type { DownloadFormat } from "../../contract/fields.js";
import { tokenCount, VERDICT_HEAD, verdictCells } from "../arena/summary.js";
import { fixed, grouped, interval, percent } from "../terminal.js";
import { type ComparedRun, type Comparison, describeParams, type Pair, withBaselines } from "./comparison.js";
import type { FinishedRun } from "./runs.js";

export interface Table {
  readonly head: string[];
  readonly rows: string[][];
}

export function scoreTables(comparison: Comparison): Table[] {
  const { players, pairs } = withBaselines(comparison);
  return [
    {
      head: ["Player", "Games", "Solved", "Solve rate", "Mean", "95% interval", "Std. error"],
      rows: players.map(({ label, games, solved, mean, ci95, standardError }) => [
        ...[label, String(games), String(solved), percent(solved / games)],
        ...[fixed(mean), interval(ci95), fixed(standardError)],
      ]),
    },
    {
      head: ["On the same secrets", "Games", ...VERDICT_HEAD],
      rows: pairs.map((pair) => [`${pair.a} − ${pair.b}`, String(pair.games), ...verdictCells(pair)]),
    },
  ].filter(({ rows }) => rows.length > 0);
}

/** What the verdicts' p means, if there are any. */
export const notesOnP = (comparison: Comparison): string[] => [
  ...(withBaselines(comparison).pairs.length > 0 ? [messages.en.findings.pValue] : []),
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

/** A row for each player, then one for each pair, whose `mean` is `agent`'s minus `versus`'s. */
export function csvRows(comparison: Comparison): object[] {
  const { players, pairs } = withBaselines(comparison);
  const rows: (Partial<ComparedRun> & Partial<Pair>)[] = [
    ...players.map((player) => ({ ...player, a: player.label })),
    ...pairs.map((pair) => ({ ...pair, solved: undefined, mean: pair.meanDifference })),
  ];
  return rows.map(({ a: agent, b: versus, games, solved, mean, ci95, standardError, ...row }) => {
    const { wins, ties, losses, pValue, verdict, adjustedPValue, efficiency } = row;
    const scores = { agent, versus, games, solved, mean, ci95Low: ci95?.[0], ci95High: ci95?.[1], standardError };
    return { ...scores, wins, ties, losses, pValue, verdict, adjustedPValue, efficiency };
  });
}

/** A row for each guess of a run. */
export const turnRows = (
  run: string,
  { games, model, report: { task, length, base, seed } }: FinishedRun,
  format: DownloadFormat,
): object[] =>
  games.flatMap(({ game, secret, score, turns }) =>
    turns.map(({ guess, tooSmall, tooLarge, bits, bestBits, impossibleBy, remaining, ruledOutBy }, i) => ({
      ...{ run, game, turn: i + 1, guess, tooSmall, tooLarge, bits, bestBits, impossibleBy, remaining, secret },
      ruledOutBy: format === "csv" ? ruledOutBy?.join(" ") : ruledOutBy,
      ...{ model, task, length, base, seed, score },
    })),
  );
