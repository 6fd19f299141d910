import type { JobDescription } from "../../contract/benchmarks/schemas.js";
import type { DownloadFormat } from "../../contract/fields.js";
import { DEFAULT_SIZE } from "../../core/noel/code.js";
import type { Entrant } from "../own-solver/entrant.js";
import { bar, interval as between, grouped, printable, table } from "../terminal.js";

type Result = JobDescription["results"][number];
type SolverResult = Extract<Result, { solver: unknown }>;
type PlayerResult = Extract<Result, { player: unknown }>;

const interval = (ends: number[] | null): string => between(ends, 3);

function histograms(results: SolverResult[]): string[] {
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

function solverReport(results: SolverResult[], { comparisons }: JobDescription): string[] {
  const rows = results.map(({ solver, games, totalGuesses, mean, ci95, max, searchMs }) => [
    ...[printable(solver), grouped(games), grouped(totalGuesses), mean.toFixed(4), interval(ci95), max],
    ...[searchMs.total.toFixed(1), searchMs.p50.toFixed(3), searchMs.p99.toFixed(3)],
  ]);
  const differences = comparisons.map(({ a, b, meanDifference, ci95 }) => [
    printable(`${a} − ${b}`),
    meanDifference.toFixed(4),
    interval(ci95),
  ]);
  return [
    table(["Solver", "Games", "Guesses", "Mean", "95% interval", "Worst", "Search ms", "p50", "p99"], rows),
    ...(differences.length > 0 ? [table(["On the same secrets", "Mean difference", "95% interval"], differences)] : []),
    ...histograms(results),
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

function replayOfHardest(job: JobDescription, { name, flags }: Entrant): string[] {
  if (job.game !== "noel") return [];
  const result = job.results.find(({ solver }) => solver === name);
  if (!result) return [];
  const words = [
    ...["npx", "marbles-noel", "self-play", ...flags, "--secret", result.hardest[0]],
    ...(job.request.length === DEFAULT_SIZE.length ? [] : ["--length", String(job.request.length)]),
    ...(job.request.base === DEFAULT_SIZE.base ? [] : ["--base", String(job.request.base)]),
    ...(job.request.firstGuess ? ["--first-guess", job.request.firstGuess] : []),
    "--explain",
  ];
  return [`To see why ${printable(name)} needed ${result.max} guesses:\n${printable(words.map(quoted).join(" "))}`];
}

export function report(job: JobDescription, own: readonly Entrant[] = []): string {
  const { cpu, node, kernel, threads } = job.environment;
  const parts = job.game === "noel" ? solverReport(job.results, job) : playerReport(job.results);
  const provenance = `Seed ${job.seed}. Release ${job.release}, book ${job.bookHash}. ${cpu}, Node ${node}, ${kernel} kernel, threads: ${threads}.`;
  return [...parts, printable(provenance), ...own.flatMap((entrant) => replayOfHardest(job, entrant))].join("\n\n");
}

/** A benchmark that has been played, here or on a server. */
export interface FinishedJob {
  /** The id is null when nothing was stored. */
  readonly view: JobDescription & { readonly id: string | null };
  /** The rows as the pieces of one file. */
  rows(format: DownloadFormat): AsyncIterable<string>;
}
