import { type Plan, rowCount, rowsInShard } from "../../core/benchmark/plan.js";
import { ranked } from "../../core/benchmark/results.js";
import type { Summary } from "../../core/benchmark/summary.js";
import type { Language } from "../../core/language.js";
import { kernelName } from "../../core/noel/kernel/ranking.js";
import { BOOK_HASH, bookHashFor } from "../../core/noel/solvers/best.js";
import { sumOf } from "../../core/numbers.js";
import { RELEASE } from "../release.js";
import { messages } from "./messages.js";
import type { JobDescription } from "./schemas.js";

export type FailureCause = "not-queued" | "shard-failed" | "stalled" | "book-changed";

export type JobOutcome =
  | { readonly status: "done"; readonly summary: Summary }
  | { readonly status: "failed"; readonly cause: FailureCause; readonly shard?: number }
  | { readonly status: "cancelled" };

export interface Job {
  /** The shards whose results are stored. */
  readonly done: readonly number[];
  /** When the work last showed life, in milliseconds since the epoch. */
  readonly touchedAt: number;
  readonly plan: Plan;
  readonly release: string;
  readonly bookHash: string;
  readonly environment: Environment;
  /** Written once: an ended job never changes. */
  readonly outcome?: JobOutcome;
}

export interface ShardMessage {
  readonly job: string;
  /** From 0. */
  readonly shard: number;
}

export const newJobFor = (plan: Plan, environment: Environment, now: number): Job => ({
  plan,
  release: RELEASE,
  bookHash: plan.game === "noel" ? bookHashFor(plan) : BOOK_HASH,
  environment,
  done: [],
  touchedAt: now,
});

/** The job alone, as the command line shows it too. */
export function describeJob(
  { plan, done, outcome, release, bookHash, environment }: Job,
  language: Language,
): JobDescription {
  const { results, comparisons } = outcome?.status === "done" ? outcome.summary : { results: [], comparisons: [] };
  const shared = {
    status: outcome?.status ?? (done.length > 0 ? ("running" as const) : ("queued" as const)),
    seed: plan.seed,
    progress: { done: sumOf(done, (shard) => rowsInShard(plan, shard)), total: rowCount(plan) },
    comparisons,
    error: outcome?.status === "failed" ? messages[language].failures[outcome.cause](outcome.shard) : null,
    release,
    bookHash,
    environment,
  };
  if (plan.game === "marbles") {
    const request = { ...plan, players: [...plan.players], marbles: plan.marbles ?? null };
    return { game: plan.game, ...shared, results: results.filter((result) => "player" in result), request };
  }
  const request = { ...plan, solvers: [...plan.solvers], firstGuess: plan.firstGuess ?? null };
  return { game: plan.game, ...shared, results: ranked(results.filter((result) => "solver" in result)), request };
}

/** Where a benchmark's times were measured. */
export interface Environment {
  readonly cpu: string;
  readonly node: string;
  /** The scoring kernel in use. */
  readonly kernel: "simd" | "scalar";
  /** The most shards that are played at once. */
  readonly threads: number;
}

export const describeEnvironment = (cpus: readonly { model: string }[], threads: number): Environment => ({
  cpu: `${cpus[0]?.model.trim() ?? "unknown"} (${process.arch})`,
  node: process.version,
  kernel: kernelName(),
  threads,
});
