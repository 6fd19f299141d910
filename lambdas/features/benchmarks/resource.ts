import { newJob, planOf } from "../../../contract/benchmarks/input.js";
import { describeJob, type Job, newJobFor, type ShardMessage } from "../../../contract/benchmarks/job.js";
import { sayBenchmarks } from "../../../contract/benchmarks/messages.js";
import { benchmarksOperations } from "../../../contract/benchmarks/routes.js";
import type { BenchmarkView } from "../../../contract/benchmarks/schemas.js";
import { STALLED_AFTER_SECONDS } from "../../../contract/limits.js";
import { validate } from "../../../contract/validate.js";
import { shardCount } from "../../../core/benchmark/plan.js";
import { range } from "../../../core/numbers.js";
import type { Scope } from "../../engine/context.js";
import { storedFields } from "../../engine/records/representation.js";
import { GAME_OVER, type Resource, resourceIn } from "../../engine/records/resource.js";
import { exampleRecord, nextVersion, settling } from "../../engine/records/versions.js";
import { lastHeartbeat } from "../../store/heartbeat.js";
import { keyedBy, type Stored } from "../../store/repository.js";
import { ShardedRepository } from "../../store/sharded-repository.js";
import type { Table } from "../../store/table.js";

export const jobsIn = (table: Table): ShardedRepository<Job> =>
  new ShardedRepository(table, { keyOf: keyedBy("benchmark", "job") });

/** Gives an open job its outcome. Undefined if another came first. */
export const endJob = (scope: Scope, before: Stored<Job>, ending: Partial<Job>): Promise<Stored<Job> | undefined> =>
  job.write(scope, { before, after: nextVersion(before, { ...before.state, ...ending }) });

/** Notes that a job is alive, and that some shards are stored. Undefined if it has ended meanwhile. */
export function commitProgress(
  scope: Scope,
  before: Stored<Job>,
  ...shards: number[]
): Promise<Stored<Job> | undefined> {
  const state = { ...before.state, done: [...before.state.done, ...shards], touchedAt: scope.services.now() };
  return job.write(scope, { before, after: { ...before, state } });
}

/** If no shard is missing, one is queued all the same, so that a worker writes the summary. */
export function queueMissingShards({ services }: Scope, { id, state }: Stored<Job>): Promise<void> {
  const missing = range(0, shardCount(state.plan)).filter((shard) => !state.done.includes(shard));
  return services.queue.send(
    (missing.length > 0 ? missing : [0]).map((shard): ShardMessage => ({ job: id, shard })),
    "batch",
  );
}

type JobResource = Resource<Stored<Job>, "game-over" | "not-done">;

const storedJob: JobResource = resourceIn(jobsIn, {
  name: "benchmarks",
  schema: benchmarksOperations.getBenchmark.response,
  view: (record, viewer): BenchmarkView => ({
    ...storedFields(record, viewer),
    ...describeJob(record.state, viewer.language),
  }),

  refusals: {
    "game-over": GAME_OVER,
    "not-done": { code: "wrong_phase", detail: sayBenchmarks("jobNotDone") },
  },
  example: () =>
    exampleRecord(
      newJobFor(
        planOf(validate(newJob, {}), "7"),
        { cpu: "Neoverse-N1 (arm64)", node: "v24.0.0", kernel: "simd", threads: 4 },
        0,
      ),
    ),
});

async function failedIfStalled(record: Stored<Job>, { now, services }: Scope): Promise<Stored<Job> | undefined> {
  const { state } = record;
  const hasStalled = (lastSignOfLife: number): boolean => now - lastSignOfLife >= 1000 * STALLED_AFTER_SECONDS;
  // A job has not stalled if workers are finishing other jobs' shards: it is waiting its turn.
  if (state.outcome || !hasStalled(state.touchedAt) || !hasStalled(await lastHeartbeat(services.table)))
    return undefined;
  return nextVersion(record, { ...state, outcome: { status: "failed", cause: "stalled" } });
}

export const job: JobResource = settling(
  {
    ...storedJob,
    show: async (_, record, viewer) => ({ body: storedJob.view(record, viewer), progress: [record.state.done.length] }),
    async write(scope, change) {
      const written = await storedJob.write(scope, change);
      const outcome = written?.state.outcome;
      if (outcome?.status === "failed") {
        scope.services.telemetry.log("error", "job failed", { cause: outcome.cause, shard: outcome.shard });
        scope.services.telemetry.count("JobsFailed");
      }
      return written;
    },
  },
  failedIfStalled,
);
