import { type Placed, rankingOf } from "../../contract/benchmarks/ranking.js";
import type { JobDescription } from "../../contract/benchmarks/schemas.js";
import type { DownloadFormat } from "../../contract/fields.js";
import { DEFAULT_SIZE } from "../../core/noel/code.js";
import type { Launch } from "../own-solver/entrant.js";
import { bar, interval as between, grouped, printable, table } from "../terminal.js";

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
const WIDTH = 120;

const shortened = (text: string, most: number): string =>
  [...text].length > most ? `${[...text].slice(0, most - 1).join("")}…` : text;

const leadOf = ({ lead }: Placed): string =>
  lead ? (lead.guesses === 0 ? "level" : `${lead.guesses.toFixed(3)}, ${lead.isClear ? "clear" : "unclear"}`) : "";

function solverReport(ranking: Placed[], failures: readonly Failure[]): string[] {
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
  const failed = failures.map(({ solver, reason }) => shortened(printable(`  ✗ ${solver} ${reason}`), 2 * WIDTH));
  const caption = `${grouped(ranking[0]?.games ?? 0)} games each. A lead is clear if its 95% interval, secret by secret, leaves out zero.`;
  return [
    [...(rows.length > 0 ? [table(head, rows, 1)] : []), ...failed, ...(rows.length > 1 ? [caption] : [])].join("\n"),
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

const quoted = (word: string): string => (/^[\w./:@+-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`);

function replayOfHardest(job: JobDescription, { name, flags }: Launch, protocol: string): string[] {
  if (job.game !== "noel") return [];
  const result = job.results.find(({ solver }) => solver === name);
  if (!result) return [];
  const words = [
    ...["npx", "marbles-noel", "self-play", ...flags, "--secret", result.hardest[0]],
    ...(job.request.length === DEFAULT_SIZE.length ? [] : ["--length", String(job.request.length)]),
    ...(job.request.base === DEFAULT_SIZE.base ? [] : ["--base", String(job.request.base)]),
    ...(protocol === "json" ? [] : ["--protocol", protocol]),
    ...(job.request.firstGuess ? ["--first-guess", job.request.firstGuess] : []),
    "--explain",
  ];
  return [`To see why ${printable(name)} needed ${result.max} guesses:\n${printable(words.map(quoted).join(" "))}`];
}

export function report(
  { view: job, failures }: FinishedJob,
  own: readonly Launch[],
  protocol: string,
  passedOver: readonly string[],
): string {
  const { cpu, node, kernel, threads } = job.environment;
  const parts = job.game === "noel" ? solverReport(rankingOf(job), failures) : playerReport(job.results);
  const provenance = `Seed ${job.seed}. Release ${job.release}, book ${job.bookHash}. ${cpu}, Node ${node}, ${kernel} kernel, threads: ${threads}.`;
  const skipped = passedOver.length > 0 ? [printable(`Passed over: ${passedOver.join(", ")}`)] : [];
  const replays = own.length <= MOST_IN_DETAIL ? own.flatMap((launch) => replayOfHardest(job, launch, protocol)) : [];
  return [...parts, [...skipped, printable(provenance)].join("\n"), ...replays].join("\n\n");
}

export interface Failure {
  readonly solver: string;
  /** With the history that it failed on. */
  readonly message: string;
  readonly reason: string;
}

/** A benchmark that has been played, here or on a server. */
export interface FinishedJob {
  /** The id is null when nothing was stored. */
  readonly view: JobDescription & { readonly id: string | null };
  readonly failures: readonly Failure[];
  /** The rows as the pieces of one file. */
  rows(format: DownloadFormat): AsyncIterable<string>;
}
