import { tokenCount } from "../arena/summary.js";
import { fixed, grouped, interval, percent } from "../terminal.js";
import { type ComparedRun, type Comparison, describeParams, withBaselines } from "./comparison.js";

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
      head: ["On the same secrets", "Games", "Mean difference", "95% interval", "Std. error"],
      rows: pairs.map(({ a, b, games, meanDifference, ci95, standardError }) => [
        ...[`${a} − ${b}`, String(games)],
        ...[fixed(meanDifference), interval(ci95), fixed(standardError)],
      ]),
    },
  ];
}

/** What a reader needs in order to judge a run, or to repeat it. */
export function factsOf({ model, params, prompt, usage }: ComparedRun): [name: string, value: string][] {
  const traits = [prompt?.system && "with a system message", prompt?.conversation && "as a conversation"];
  const recorded = (text: string | null | undefined): string => text || "not recorded";
  return [
    ["Model", recorded(model)],
    ["Served as", recorded(usage?.servedModels.join(", "))],
    ["Parameters", describeParams(params) || (model ? "the endpoint's defaults" : "not recorded")],
    ["Prompt", recorded([prompt?.name, ...traits].filter(Boolean).join(", "))],
    ["Replies", recorded(usage && `${grouped(usage.replies)}, ${grouped(usage.cutOff)} cut off`)],
    ["Input tokens", tokenCount(usage?.inputTokens)],
    ["Output tokens", tokenCount(usage?.outputTokens)],
    ["Time spent waiting", recorded(usage && `${fixed(usage.seconds, 1)} s`)],
  ];
}

export function factTable({ runs }: Comparison): Table {
  const facts = runs.map(factsOf);
  return {
    head: ["Run", ...runs.map(({ label }) => label)],
    rows: facts[0].map(([name], row) => [name, ...facts.map((each) => each[row][1])]),
  };
}

/** A row for each player, then one for each pair, whose `mean` is `agent`'s minus `versus`'s. */
export function csvRows(comparison: Comparison): object[] {
  const { players, pairs } = withBaselines(comparison);
  const rows = [
    ...players.map((player) => ({ ...player, agent: player.label, versus: null })),
    ...pairs.map((pair) => ({ ...pair, agent: pair.a, versus: pair.b, solved: null, mean: pair.meanDifference })),
  ];
  return rows.map(({ agent, versus, games, solved, mean, ci95, standardError }) => ({
    ...{ agent, versus, games, solved, mean },
    ...{ ci95Low: ci95?.[0] ?? null, ci95High: ci95?.[1] ?? null, standardError },
  }));
}
