import { newJob, planOf } from "../../../contract/benchmarks/input.js";
import { describeJob, type Job, newJobFor, type ShardMessage } from "../../../contract/benchmarks/job.js";
import { sayBenchmarks } from "../../../contract/benchmarks/messages.js";
import { benchmarksOperations } from "../../../contract/benchmarks/routes.js";
import type { BenchmarkView } from "../../../contract/benchmarks/schemas.js";
import { validate } from "../../../contract/validate.js";
import { shardCount } from "../../../core/benchmark/plan.js";
import { range } from "../../../core/numbers.js";
import type { Scope } from "../../engine/context.js";
import { STALLED_AFTER_SECONDS } from "../../engine/queue.js";
import { commit, exampleRecord, nextVersion } from "../../engine/records/commit.js";
import { storedFields } from "../../engine/records/representation.js";
import { GAME_OVER, type Resource } from "../../engine/records/resource.js";
import { lastHeartbeat } from "../../store/heartbeat.js";
import { keyedBy, type Stored } from "../../store/repository.js";
import { ShardedRepository } from "../../store/sharded-repository.js";
import type { Table } from "../../store/table.js";

export const jobsIn = (table: Table): ShardedRepository<Job> =>
  new ShardedRepository(table, { keyOf: keyedBy("benchmark", "job") });

/** Gives an open job its outcome. Undefined if another came first. */
export const endJob = (scope: Scope, before: Stored<Job>, ending: Partial<Job>): Promise<Stored<Job> | undefined> =>
  commit(scope, job, { before, after: nextVersion(job, before, { ...before.state, ...ending }, scope.now) });

/** Notes that a job is alive, and that some shards are stored. Undefined if it has ended meanwhile. */
export function commitProgress(
  scope: Scope,
  before: Stored<Job>,
  ...shards: number[]
): Promise<Stored<Job> | undefined> {
  const state = { ...before.state, done: [...before.state.done, ...shards], touchedAt: scope.services.now() };
  return commit(scope, job, { before, after: { ...before, state } });
}

/** With no shard missing, any shard's message gets the summary written. */
export function queueMissingShards({ services }: Scope, { id, state }: Stored<Job>): Promise<void> {
  const missing = range(0, shardCount(state.plan)).filter((shard) => !state.done.includes(shard));
  return services.queue.send(
    (missing.length > 0 ? missing : [0]).map((shard): ShardMessage => ({ job: id, shard })),
    "batch",
  );
}

export const job: Resource<Stored<Job>, "game-over" | "not-done"> = {
  name: "benchmarks",
  schema: benchmarksOperations.getBenchmark.response,
  repository: jobsIn,
  view: (record, viewer): BenchmarkView => ({
    ...storedFields(record, viewer),
    ...describeJob(record.state, viewer.language),
  }),
  progress: ({ state }) => [state.done.length],
  refusals: {
    "game-over": GAME_OVER,
    "not-done": { code: "wrong_phase", detail: sayBenchmarks("jobNotDone") },
  },
  async due({ state }, { now, services }) {
    const hasStalled = (lastSignOfLife: number): boolean => now - lastSignOfLife >= 1000 * STALLED_AFTER_SECONDS;
    // While the workers get on with other jobs, this one is only waiting.
    if (state.outcome || !hasStalled(state.touchedAt) || !hasStalled(await lastHeartbeat(services.table)))
      return undefined;
    return { ...state, outcome: { status: "failed", cause: "stalled" } };
  },
  async afterCommit(scope, { before, after }) {
    const { telemetry } = scope.services;
    const { outcome } = after.state;
    if (outcome?.status === "failed") {
      telemetry.log("error", "job failed", { cause: outcome.cause, shard: outcome.shard });
      telemetry.count("JobsFailed");
    }
    if (before) return;
    await queueMissingShards(scope, after).catch(async (error: unknown) => {
      // So that workers skip the shards that did go out.
      await endJob(scope, after, { outcome: { status: "failed", cause: "not-queued" } });
      throw error;
    });
  },
  example: () =>
    exampleRecord(
      newJobFor(
        planOf(validate(newJob, {}), "7"),
        { cpu: "Neoverse-N1 (arm64)", node: "v24.0.0", kernel: "simd", threads: 4 },
        0,
      ),
    ),
};
