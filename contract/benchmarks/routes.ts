import { downloadQuery, noFields } from "../fields.js";
import { ACTION, CREATION, DELETION, operations, schemasIn } from "../operation.js";
import { newJob } from "./input.js";

const schema = schemasIn(() => import("./schemas.js"));
const job = schema("benchmarkView");

export const benchmarksOperations = operations({
  createBenchmark: {
    ...CREATION,
    path: "/v1/benchmarks",
    summary: "Queue a batch of games between solvers or levels",
    access: "operator-if-any",
    status: 202,
    body: newJob,
    keyedDefaults: { game: "noel" },
    response: job,
  },
  getBenchmark: {
    method: "GET",
    path: "/v1/benchmarks/{id}",
    summary: "A job's progress, then its results",
    response: job,
  },
  cancelBenchmark: {
    ...ACTION,
    path: "/v1/benchmarks/{id}/cancel",
    summary: "Stop a job, with its token or the operator's key",
    access: "seat-or-operator",
    body: noFields,
    response: job,
  },
  exportBenchmark: {
    method: "GET",
    path: "/v1/benchmarks/{id}/games",
    summary: "A finished job's rows, in pages joined by a Link header",
    query: downloadQuery,
    response: "download",
  },
  deleteBenchmark: { ...DELETION, path: "/v1/benchmarks/{id}" },
});
