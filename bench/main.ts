import { availableParallelism, cpus } from "node:os";
import { describeEnvironment } from "../contract/benchmarks/job.js";
import { benchArena } from "./arena.js";
import { benchCommands } from "./commands.js";
import { benchLambda } from "./lambda.js";
import { benchSolvers } from "./solvers.js";
import { benchThroughput } from "./throughput.js";

const PARTS = {
  solvers: benchSolvers,
  commands: benchCommands,
  arena: benchArena,
  lambda: benchLambda,
  throughput: benchThroughput,
};

const asked = process.argv.slice(2);
if (!asked.every((name) => Object.hasOwn(PARTS, name))) {
  console.error(`Usage: npm run bench -- [${Object.keys(PARTS).join("] [")}]`);
  process.exit(1);
}

const { cpu, node, kernel, threads } = describeEnvironment(cpus(), availableParallelism());
console.log(`${cpu}, ${threads} cores, Node ${node}, ${kernel} kernel\n`);
for (const [name, measure] of Object.entries(PARTS)) if (asked.length === 0 || asked.includes(name)) await measure();
process.exit();
