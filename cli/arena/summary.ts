import { messages } from "../../contract/arena/messages.js";
import { SLIPS, type Slips } from "../../core/arena/diagnosis.js";
import type { Difference } from "../../core/arena/report.js";
import { fixed, grouped, interval, percent, printable, table } from "../terminal.js";
import type { CommandReport } from "./outcome.js";

const { slips, habitsOf, onPurpose, pValue: P_MEANS } = messages.en.findings;

export const tokenCount = (tokens: number | null | undefined): string =>
  tokens == null ? "not reported" : grouped(tokens);

export const scoringRule = ({ task, length, base, maxGuesses, seed }: CommandReport): string =>
  printable(
    `Task ${task}, ${length} digits in base ${base}, seed ${seed}. A game not solved by guess ${maxGuesses} counts as ${maxGuesses + 1}.`,
  );

/** A solver's row is told apart from a run of the same name. */
export const solverLabel = (solver: string, runLabels: readonly string[]): string =>
  runLabels.includes(solver) ? `${solver} (built-in solver)` : solver;

export const VERDICT_HEAD = ["Difference", "Std. error", "Won-tied-lost", "p", "Verdict"];

export function verdictCells(pair: Difference & { readonly adjustedPValue?: number | null }): string[] {
  const { meanDifference, standardError, wins, ties, losses, verdict } = pair;
  const p = pair.adjustedPValue ?? pair.pValue;
  const record = `${wins}-${ties}-${losses}`;
  return [
    fixed(meanDifference),
    fixed(standardError),
    record,
    p !== null && p < 0.001 ? "<0.001" : fixed(p, 3),
    verdict ?? "–",
  ];
}

export const playRows = (play: Slips & Pick<CommandReport, "impossibleGuesses" | "efficiency">): [string, string][] => [
  ["Efficiency", play.efficiency === null ? "–" : percent(play.efficiency)],
  ["Impossible guesses (and by chance)", grouped(play.impossibleGuesses)],
  ...SLIPS.map((slip): [string, string] => [
    `· ${slips[slip]}`,
    `${grouped(play.impossibleBy[slip])} (${fixed(play.impossibleByChance[slip], 1)})`,
  ]),
];

export function summary(report: CommandReport): string {
  const { agent, games, solved, solveRateCi95, mean, ci95, baselines, usage } = report;
  const solves = (count: number): string => `${count} of ${games} (${percent(count / games)})`;
  const verdictHead = baselines.length > 0 ? VERDICT_HEAD.with(0, "Agent minus it").with(-1, "The agent is") : [];
  const scores = table(
    ["Player", "Solved", "Mean", ...verdictHead],
    [
      [printable(agent), solves(solved), fixed(mean), ...verdictHead.map(() => "")],
      ...baselines.map((each) => [
        solverLabel(each.solver, [agent]),
        solves(each.solved),
        fixed(each.mean),
        ...verdictCells(each),
      ]),
    ],
  );
  const details = table(
    ["The agent's play", ""],
    [
      ["Solve rate, 95% interval", solveRateCi95?.map(percent).join(" to ") ?? "–"],
      ["Mean, 95% interval", interval(ci95)],
      ...playRows(report),
      ["Wasted guesses", report.wastedGuesses],
      ["Replies with no valid code", report.invalidGuesses],
      ["Replies cut off", usage?.cutOff ?? 0],
      ["Replies asked about", usage?.askedAgain ?? 0],
      ["Replies in all", grouped(usage?.replies ?? 0)],
      ["Input tokens", tokenCount(usage?.inputTokens)],
      ["Output tokens", tokenCount(usage?.outputTokens)],
      ["Time spent waiting", `${fixed(usage?.seconds ?? null, 1)} s`],
    ],
  );
  const notes = [
    scoringRule(report),
    baselines.length > 0 && P_MEANS,
    report.impossibleGuesses > 0 &&
      printable(`${habitsOf(agent, report.habits)} ${report.task === "play" ? onPurpose : ""}`.trim()),
    usage?.servedModels.length && printable(`The endpoint served ${usage.servedModels.join(", ")}.`),
  ];
  return [scores, details, notes.filter(Boolean).join("\n")].join("\n\n");
}
