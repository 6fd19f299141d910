import { cpus } from "node:os";
import type { FailureCause, Job, ShardMessage } from "../../../contract/benchmarks/job.js";
import { describeEnvironment } from "../../../contract/benchmarks/job.js";
import { shardCount } from "../../../core/benchmark/plan.js";
import { resultsOf } from "../../../core/benchmark/results.js";
import { ShardPlayer } from "../../../core/benchmark/shard.js";
import { bookHashFor } from "../../../core/noel/solvers/best.js";
import type { Scope } from "../../engine/context.js";
import type { Task } from "../../engine/feature.js";
import { noteHeartbeat } from "../../store/heartbeat.js";
import type { Stored } from "../../store/repository.js";
import { commitProgress, endJob, jobsIn, queueMissingShards } from "./resource.js";

const player = new ShardPlayer(() => performance.now());

async function fail(scope: Scope, job: Stored<Job>, cause: FailureCause, shard: number): Promise<void> {
  await endJob(scope, job, { outcome: { status: "failed", cause, shard } });
}

async function openJob({ services, now }: Scope, message: ShardMessage): Promise<Stored<Job> | undefined> {
  const job = await jobsIn(services.table).read(message.job, now);
  // An earlier delivery may have stored its shard just after the job was deleted, and then died.
  if (!job) await jobsIn(services.table).sweepIfRemoved(message.job);
  return job?.state.outcome ? undefined : job;
}

async function summariseIfComplete(scope: Scope, job: Stored<Job>): Promise<void> {
  const { table, threads } = scope.services;
  const { plan, done } = job.state;
  if (done.length < shardCount(plan)) return;
  const summary = resultsOf(plan, await jobsIn(table).readShards(job.id)).summary();
  await endJob(scope, job, { outcome: { status: "done", summary }, environment: describeEnvironment(cpus(), threads) });
}

export const shardTask: Task<ShardMessage> = {
  accepts: (message): message is ShardMessage => "shard" in message,

  async run(scope, message) {
    const { table, telemetry, now } = scope.services;
    const { shard } = message;
    const job = await openJob(scope, message);
    if (!job) return;
    const { plan, bookHash, done } = job.state;
    if (done.includes(shard)) return summariseIfComplete(scope, job);
    // An upgrade in mid-job would mix two strategies in one result.
    if (plan.game === "noel" && bookHash !== bookHashFor(plan) && plan.solvers.includes("best"))
      return fail(scope, job, "book-changed", shard);
    await jobsIn(table).writeShard(job, shard, player.play(plan, shard));
    telemetry.count("ShardsPlayed");
    // Read again, since other workers may have added shards meanwhile.
    const updated = (await commitProgress(scope, job, shard)) && (await openJob(scope, message));
    if (updated) await summariseIfComplete(scope, updated);
    else await jobsIn(table).sweepIfRemoved(job.id);
    await noteHeartbeat(table, now());
  },

  /** If another delivery played the shard, the job can still end well. */
  async giveUp(scope, message) {
    const job = await openJob(scope, message);
    if (!job) return;
    const failJob = (): Promise<void> => fail(scope, job, "shard-failed", message.shard);
    await (job.state.done.includes(message.shard) ? summariseIfComplete(scope, job).catch(failJob) : failJob());
  },

  async resume(scope) {
    const jobs = jobsIn(scope.services.table);
    for (const id of await jobs.openIds()) {
      const stored = await jobs.read(id, scope.now);
      // A job that a kill cut short is marked as alive, so that the stop does not count towards its stalling.
      if (stored && (await commitProgress(scope, stored))) await queueMissingShards(scope, stored);
    }
  },
};
