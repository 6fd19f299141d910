import { type Placed, rankingOf } from "../../contract/benchmarks/ranking.js";
import type { JobDescription } from "../../contract/benchmarks/schemas.js";
import type { DownloadFormat } from "../../contract/fields.js";
import { isSolverName } from "../../core/noel/solvers/index.js";
import { bar, interval as between, grouped, printable, table } from "../terminal.js";
import type { Mark } from "./marks.js";

type Result = JobDescription["results"][number];
type PlayerResult = Extract<Result, { player: unknown }>;

const interval = (ends: number[] | null): string => between(ends, 3);

function histograms(results: Placed[]): string[] {
  const largest = Math.max(...results.flatMap(({ histogram }) => Object.values(histogram)));
  return results.map(({ solver, histogram, hardest }) => {
    const bars = Object.entries(histogram).map(
      ([guesses, games]) => `${guesses.padStart(4)} ${bar(games, largest)} ${grouped(games)}`,
    );
    return [`${printable(solver)}: games by number of guesses`, ...bars, `     hardest: ${hardest.join(" ")}`].join(
      "\n",
    );
  });
}

/** With more solvers than this, the report is the ranking alone, so that it fits a screen. */
const MOST_IN_DETAIL = 6;
const LONGEST_CAUSE = 400;
const CLEAR_LEAD = "A lead is clear if luck alone would seldom give it (p < 0.05 in a paired test).";

const shortened = (text: string, most: number): string =>
  [...text].length > most ? `${[...text].slice(0, most - 1).join("")}…` : text;

const leadOf = ({ lead }: Placed): string =>
  lead ? (lead.guesses === 0 ? "level" : `${lead.guesses.toFixed(3)}, ${lead.isClear ? "clear" : "unclear"}`) : "";

const causesOf = (marks: readonly Mark[]): string[] =>
  marks
    .filter(({ status }) => status !== "ok")
    .map(({ solver, solved, played, games, message }) => {
      const given = played < games ? `the ${grouped(played)} that it played` : grouped(games);
      const credit = solved > 0 ? ` solved ${grouped(solved)} of ${given}, but` : "";
      return shortened(printable(`  ✗ ${solver}${credit} ${message}`), LONGEST_CAUSE);
    });

function solverReport(ranking: Placed[], failures: string[]): string[] {
  const isDetailed = ranking.length + failures.length <= MOST_IN_DETAIL;
  const rows = ranking.map((result) => {
    const { rank, solver, totalGuesses, mean, ci95, max, searchMs } = result;
    return [
      ...[
        rank,
        printable(shortened(solver, 30)),
        grouped(totalGuesses),
        mean.toFixed(4),
        interval(ci95),
        leadOf(result),
        max,
        searchMs.total.toFixed(1),
      ],
      ...(isDetailed ? [searchMs.p50.toFixed(3), searchMs.p99.toFixed(3)] : []),
    ];
  });
  const head = [
    "#",
    "Solver",
    "Guesses",
    "Mean",
    "95% interval",
    "Lead over next",
    "Worst",
    "Search ms",
    ...(isDetailed ? ["p50", "p99"] : []),
  ];
  const caption = `${grouped(ranking[0]?.games ?? 0)} games each. ${CLEAR_LEAD}`;
  return [
    [table(head, rows, 1), ...failures, ...(rows.length > 1 ? [caption] : [])].join("\n"),
    ...(isDetailed ? histograms(ranking) : []),
  ];
}

function playerReport(results: PlayerResult[]): string[] {
  const rows = results.map(({ player, games, wins, winsMovingFirst, winRate, ci95, mistakes }) => [
    ...[player, grouped(games), grouped(wins), grouped(winsMovingFirst)],
    ...[winRate.toFixed(4), interval(ci95), grouped(mistakes)],
  ]);
  return [
    table(["Player", "Games", "Wins", "Moving first", "Win rate", "95% interval", "Mistakes"], rows),
    results.map(({ player, wins, games }) => `${player.padEnd(8)} ${bar(wins, games)} ${grouped(wins)}`).join("\n"),
  ];
}

/** For someone who compares solvers. */
export function report(job: JobDescription, marks: readonly Mark[]): string {
  const { cpu, node, kernel, threads } = job.environment;
  const parts = job.game === "noel" ? solverReport(rankingOf(job), causesOf(marks)) : playerReport(job.results);
  const provenance = `Seed ${job.seed}. Release ${job.release}, book ${job.bookHash}. ${cpu}, Node ${node}, ${kernel} kernel, threads: ${threads}.`;
  const own = marks.filter(({ solver, status }) => status === "ok" && !isSolverName(solver));
  const replays = (own.length <= MOST_IN_DETAIL ? own : []).map(
    ({ solver, worst, replay = "" }) =>
      `To see why ${printable(solver)} needed ${worst} guesses:\n${printable(replay)}`,
  );
  return [...parts, printable(provenance), ...replays].join("\n\n");
}

/** The hand-ins by rank, each with its lead over the next of them, and then the built-in solvers. */
function classRows(job: JobDescription, marks: readonly Mark[]): (string | number)[][] {
  if (job.game !== "noel") return [];
  const rankOf = new Map(marks.map(({ solver, rank }) => [solver, rank]));
  const isRanked = ({ solver }: { solver: string }): boolean => rankOf.get(solver) !== undefined;
  const yardsticks: Placed[] = job.results.filter((result) => !isRanked(result));
  return [...rankingOf({ ...job, results: job.results.filter(isRanked) }), ...yardsticks].map((result) => [
    rankOf.get(result.solver) ?? "",
    printable(shortened(result.solver, 40)),
    result.mean.toFixed(4),
    leadOf(result),
  ]);
}

function remarksOn({ solver, file, otherFiles, warning }: Mark): string[] {
  const remarks = [
    warning && `  ! ${solver}: ${warning}`,
    otherFiles && `  · ${solver}: marked ${file}. Also ${otherFiles}`,
  ];
  return remarks
    .filter((remark): remark is string => Boolean(remark))
    .map((remark) => shortened(printable(remark), LONGEST_CAUSE));
}

/** For a teacher. */
export function classReport(job: JobDescription, marks: readonly Mark[], passedOver: readonly string[]): string {
  const rows = classRows(job, marks);
  return [
    ...(rows.length > 0 ? [table(["#", "Solver", "Mean", "Lead over next"], rows, 1)] : []),
    ...causesOf(marks),
    ...marks.flatMap(remarksOn),
    printable(`${grouped(marks[0].games)} games each, with --seed ${job.seed}. ${CLEAR_LEAD}`),
    ...(passedOver.length > 0 ? [printable(`Passed over: ${passedOver.join(", ")}`)] : []),
  ].join("\n");
}

/** A benchmark that has been played, here or on a server. */
export interface FinishedJob {
  /** The id is null when nothing was stored. */
  readonly view: JobDescription & { readonly id: string | null };
  /** The rows as the pieces of one file. */
  rows(format: DownloadFormat): AsyncIterable<string>;
}
