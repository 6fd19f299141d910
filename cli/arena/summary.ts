import type { Slip } from "../../core/arena/diagnosis.js";
import { SLIPS } from "../../core/arena/diagnosis.js";
import type { HeadToHead } from "../../core/arena/verdict.js";
import { fixed, grouped, interval, percent, printable, table } from "../terminal.js";
import type { CommandReport } from "./outcome.js";

export const tokenCount = (tokens: number | null | undefined): string =>
  tokens == null ? "not reported" : grouped(tokens);

export const scoringRule = ({ length, base, maxGuesses, seed }: CommandReport): string =>
  printable(
    `${length} digits in base ${base}, seed ${seed}. A game not solved by guess ${maxGuesses} counts as ${maxGuesses + 1}.`,
  );

/** A solver's row is told apart from a run of the same name. */
export const solverLabel = (solver: string, runLabels: readonly string[]): string =>
  runLabels.includes(solver) ? `${solver} (built-in solver)` : solver;

export const VERDICT_HEAD = ["Won-tied-lost", "p", "Verdict"];

export const verdictCells = ({ wins, ties, losses, pValue, verdict }: HeadToHead): string[] => [
  `${wins}-${ties}-${losses}`,
  pValue !== null && pValue < 0.001 ? "<0.001" : fixed(pValue, 3),
  verdict ?? "–",
];

const SLIP_NAMES: Record<Slip, string> = {
  repeated: "repeated an earlier guess",
  swapped: "swapped small and large",
  older: "broke only an older answer",
  latest: "broke the latest answer",
};

export const slipRows = ({
  impossibleGuesses,
  impossibleBy,
}: Pick<CommandReport, "impossibleGuesses" | "impossibleBy">): [string, string][] => [
  ["Impossible guesses", grouped(impossibleGuesses)],
  ...SLIPS.map((slip): [string, string] => [`· ${SLIP_NAMES[slip]}`, grouped(impossibleBy[slip])]),
];

export const ON_PURPOSE =
  "The solver best also plays some impossible guesses, on purpose, since they can tell it more.";

export function summary(report: CommandReport): string {
  const { agent, games, solved, solveRateCi95, mean, ci95, baselines, usage } = report;
  const solves = (count: number): string => `${count} of ${games} (${percent(count / games)})`;
  const scores = table(
    ["Player", "Solved", "Mean", "Agent minus it", "95% interval", ...VERDICT_HEAD.with(2, "The agent is")],
    [
      [printable(agent), solves(solved), fixed(mean), "", interval(ci95), "", "", ""],
      ...baselines.map((each) => [
        solverLabel(each.solver, [agent]),
        solves(each.solved),
        fixed(each.mean),
        fixed(each.meanDifference),
        interval(each.ci95),
        ...verdictCells(each),
      ]),
    ],
  );
  const details = table(
    ["The agent's play", ""],
    [
      ["Solve rate, 95% interval", solveRateCi95?.map(percent).join(" to ") ?? "–"],
      ["Efficiency", report.efficiency === null ? "–" : percent(report.efficiency)],
      ...slipRows(report),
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
    report.impossibleGuesses > 0 ? ON_PURPOSE : "",
  ];
  return [scores, details, notes.filter(Boolean).join("\n")].join("\n\n");
}
