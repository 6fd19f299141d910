// One file of the build, which a game's page does not load.
export { ArenaReport } from "../arena/report.js";
export { BenchmarkJob } from "../benchmarks/job.js";
export { NewBenchmark } from "../benchmarks/new-job.js";
