import * as z from "zod";
import { SOURCES } from "../../core/noel/solvers/solver.js";
import { countsBy, interval, provenance, stored } from "../common-schemas.js";
import { level } from "../marbles/schemas.js";
import { code, solverName } from "../noel/schemas.js";

const solverResult = z
  .object({
    solver: solverName,
    games: z.int(),
    rank: z.int().describe("By mean, from 1. Equal means share a rank."),
    totalGuesses: z.int(),
    mean: z.number(),
    ci95: interval.nullable(),
    max: z.int(),
    histogram: z.record(z.string(), z.int()).describe("Games by their number of guesses."),
    hardest: z.array(code).describe("The lowest ten secrets that took `max` guesses."),
    searchMs: z
      .object({ total: z.number(), p50: z.number(), p99: z.number() })
      .describe("Percentiles are of whole games."),
    sources: countsBy(SOURCES),
  })
  .meta({ id: "SolverResult" });

const playerResult = z
  .object({
    player: level,
    games: z.int(),
    wins: z.int(),
    winsMovingFirst: z.int(),
    winRate: z.number(),
    ci95: interval,
    mistakes: z.int(),
  })
  .meta({ id: "PlayerResult" });

const noelRequest = z.object({
  game: z.literal("noel"),
  solvers: z.array(solverName),
  games: z.union([z.int(), z.enum(["all"])]),
  seed: z.string(),
  length: z.int(),
  base: z.int(),
  firstGuess: code.nullable(),
  timing: z.enum(["shared", "cold"]),
});

const marblesRequest = z.object({
  game: z.literal("marbles"),
  players: z.array(level),
  games: z.int(),
  seed: z.string(),
  marbles: z.int().nullable(),
  maxTake: z.int(),
  lastMarble: z.enum(["loses", "wins"]),
});

const shared = {
  ...stored,
  status: z.enum(["queued", "running", "done", "failed", "cancelled"]),
  seed: z.string(),
  progress: z.object({ done: z.int(), total: z.int() }).describe("In rows: games × solvers."),
  comparisons: z.array(
    z
      .object({
        a: solverName,
        b: solverName,
        meanDifference: z.number(),
        ci95: interval.nullable(),
        pValue: z.number().optional().describe("Of a paired permutation test. Jobs from before release 4.0 have none."),
      })
      .meta({ id: "Comparison" }),
  ),
  error: z.string().nullable(),
  ...provenance,
  environment: z.object({ cpu: z.string(), node: z.string(), kernel: z.enum(["simd", "scalar"]), threads: z.int() }),
};

const RESULTS = "Empty until the job is done.";
const REQUEST = "With its defaults filled in. Posting it repeats the job.";

export const benchmarkView = z
  .discriminatedUnion("game", [
    z
      .object({
        game: z.literal("noel"),
        ...shared,
        results: z.array(solverResult).describe(RESULTS),
        request: noelRequest.describe(REQUEST),
      })
      .meta({ id: "NoelBenchmark" }),
    z
      .object({
        game: z.literal("marbles"),
        ...shared,
        results: z.array(playerResult).describe(RESULTS),
        request: marblesRequest.describe(REQUEST),
      })
      .meta({ id: "MarblesBenchmark" }),
  ])
  .meta({ id: "Benchmark" });
export type BenchmarkView = z.infer<typeof benchmarkView>;

type Unstored<View> = View extends unknown ? Omit<View, keyof typeof stored> : never;
export type JobDescription = Unstored<BenchmarkView>;
