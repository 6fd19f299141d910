import { cpus } from "node:os";
import { storablePlanOf } from "../../../contract/benchmarks/input.js";
import { describeEnvironment, newJobFor } from "../../../contract/benchmarks/job.js";
import { messages } from "../../../contract/benchmarks/messages.js";
import { benchmarksOperations } from "../../../contract/benchmarks/routes.js";
import { notFound } from "../../../contract/problem.js";
import { gameCount, isCostly, rowCount, rowsPerGame, shardCount } from "../../../core/benchmark/plan.js";
import { resultsOf } from "../../../core/benchmark/results.js";
import { refuse } from "../../../core/refusal.js";
import { formatRows } from "../../../core/rows.js";
import type { Feature } from "../../engine/feature.js";
import { refusalWith, represent } from "../../engine/records/representation.js";
import { actionRoute } from "../../engine/routes/action.js";
import { creationRoute, deletionRoute } from "../../engine/routes/create.js";
import { recordRoute } from "../../engine/routes/route.js";
import { downloadReply, pageOf } from "../../http/download.js";
import { job, jobsIn, queueMissingShards } from "./resource.js";

/** At 130 bytes a row at most, a page stays under half of Lambda's 6 MB, escaping included. */
const ROWS_PER_PAGE = 20_000;
const ROWS_FOR_A_POINT = 2000;

export const benchmarks: Feature = {
  name: "benchmarks",
  description: "Batches of games between solvers, or between levels.",
  preview: (language) => messages[language].preview,
  task: async () => (await import("./worker.js")).shardTask,
  polled: job,
  routes: [
    creationRoute(job, {
      ...benchmarksOperations.createBenchmark,
      price(input) {
        const plan = storablePlanOf(input, "");
        return 1 + Math.floor(rowCount(plan) / (isCostly(plan) ? 10 : ROWS_FOR_A_POINT));
      },
      start(input, { seed, threads, now }) {
        return newJobFor(storablePlanOf(input, seed), describeEnvironment(cpus(), threads), now);
      },
      // If the queue fails the caller gets a 503, and its retry queues what is still missing.
      afterwards: async (context, record) => (record.state.outcome ? undefined : queueMissingShards(context, record)),
    }),
    recordRoute(job, benchmarksOperations.getBenchmark),
    actionRoute(job, {
      ...benchmarksOperations.cancelBenchmark,
      decide({ state }) {
        if (!state.outcome) return { ...state, outcome: { status: "cancelled" as const } };
        return state.outcome.status === "cancelled" ? state : refuse("game-over");
      },
    }),
    recordRoute(job, {
      ...benchmarksOperations.exportBenchmark,
      // Every page reads every shard.
      price: ({ state: { plan } }) => Math.ceil(rowCount(plan) / ROWS_FOR_A_POINT),
      searches: true,
      parse: (query, { state: { plan } }, _, request) =>
        pageOf(request, query, gameCount(plan), Math.floor(ROWS_PER_PAGE / rowsPerGame(plan))),
      async handle(context, { record, input: page }) {
        const { plan, outcome } = record.state;
        if (outcome?.status !== "done")
          throw refusalWith(await represent(context, job, record), job.refusals["not-done"]);
        const shards = await jobsIn(context.services.table).readShards(record.id);
        // A job that is done lacks shards only while it is being deleted.
        if (shards.length < shardCount(plan)) throw notFound();

        const rows = await formatRows(resultsOf(plan, shards).rows(page.first, page.last), page.format);
        return downloadReply(context, `benchmark-${record.id}`, page, rows);
      },
    }),
    deletionRoute(job, benchmarksOperations.deleteBenchmark),
  ],
};
