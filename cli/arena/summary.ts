import { describeHabits, findings } from "../../contract/arena/findings.js";
import { CONTROLS } from "../../core/arena/controls.js";
import { SLIPS, type SlipCounts } from "../../core/arena/diagnosis.js";
import type { Difference } from "../../core/arena/report.js";
import { fixed, grouped, interval, percent, printable, table } from "../terminal.js";
import type { CommandReport } from "./outcome.js";

export const tokenCount = (tokens: number | null | undefined): string =>
  tokens == null ? "not reported" : grouped(tokens);

export const scoringRule = ({ task, taskVersion, length, base, maxGuesses, seed }: CommandReport): string =>
  printable(
    `Task ${task}, version ${taskVersion}, ${length} digits in base ${base}, seed ${seed}. A game not solved by guess ${maxGuesses} counts as ${maxGuesses + 1}.`,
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

type Row = [name: string, value: string];

export const playRows = (play: Pick<CommandReport, "impossibleBy" | "impossibleGuesses" | "efficiency">): Row[] => [
  ["Efficiency", play.efficiency === null ? "–" : percent(play.efficiency)],
  ["Impossible guesses", grouped(play.impossibleGuesses)],
  ...SLIPS.map((slip): Row => [`· ${findings.en.slips[slip]}`, grouped(play.impossibleBy[slip])]),
];

/** With the digits that a rate near zero needs. */
const smallRate = (rate: number): string => (rate < 0.001 ? `${Number((100 * rate).toPrecision(1))}%` : percent(rate));

const rateInterval = (ends: readonly number[] | null): string => ends?.map(percent).join(" to ") ?? "–";

/** A deduction score, beside what players who skim would get. */
export const puzzleRows = (run: Pick<CommandReport, "games" | "solved" | "solveRateCi95" | "controls">): Row[] => [
  ["Solve rate", `${percent(run.solved / run.games)} (${run.solved} of ${run.games})`],
  ["Its 95% interval", rateInterval(run.solveRateCi95)],
  ...CONTROLS.map((name): Row => [findings.en.controls[name], run.controls ? smallRate(run.controls[name]) : "–"]),
];

export const notesOnHabits = (runs: readonly { label: string; impossibleBy: SlipCounts }[]): string =>
  printable([...runs.map((run) => describeHabits(run.label, run.impossibleBy, "en")), findings.en.onPurpose].join(" "));

function scoreTable(report: CommandReport): string {
  const { agent, games, solved, mean, baselines } = report;
  const solves = (count: number): string => `${count} of ${games} (${percent(count / games)})`;
  const verdictHead = VERDICT_HEAD.with(0, "Agent minus it").with(-1, "The agent is");
  return table(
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
}

export function summary(report: CommandReport): string {
  const { agent, usage, impossibleBy } = report;
  const isPlay = report.task === "play";
  const scores = isPlay ? scoreTable(report) : table(["Puzzles", printable(agent)], puzzleRows(report));
  const ofPlay = [
    ["Solve rate, 95% interval", rateInterval(report.solveRateCi95)],
    ["Mean, 95% interval", interval(report.ci95)],
    ...playRows(report),
    ["Wasted guesses", report.wastedGuesses],
  ];
  const details = table(
    ["The agent's play", ""],
    [
      ...(isPlay ? ofPlay : []),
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
    isPlay ? findings.en.pValue : findings.en.controlsMean,
    isPlay && report.impossibleGuesses > 0 && notesOnHabits([{ label: agent, impossibleBy }]),
    usage?.servedModels.length && printable(`The endpoint served ${usage.servedModels.join(", ")}.`),
  ];
  return [scores, details, notes.filter(Boolean).join("\n")].join("\n\n");
}
