import { parentPort, workerData } from "node:worker_threads";
import { functionAsker, type OwnSolver, playOwnSolver, SolverFailure } from "../../../core/benchmark/own-solver.js";
import type { ModuleJob, ModuleMessage } from "./module.js";
import { SharedProgress } from "./shared-progress.js";

const { plan, name, url, memory }: ModuleJob = workerData;
const progress = new SharedProgress(memory);
/** This thread is ended once it has told, so what the solver printed must first have left it. */
async function tell(message: ModuleMessage): Promise<void> {
  for (const stream of [process.stdout, process.stderr]) await new Promise((flushed) => stream.write("", flushed));
  parentPort?.postMessage(message);
}

// A promise that never settles is silence, and must not end the thread.
setInterval(() => undefined, 60_000);

try {
  const { default: solve }: { default: OwnSolver } = await import(url).catch((error: unknown) => {
    throw new SolverFailure(name, `could not be loaded: ${String(error)}`, []);
  });
  if (typeof solve !== "function") throw new SolverFailure(name, "has no function as its default export", []);
  const { ask } = functionAsker(name, solve, () => performance.now());
  const watched: typeof ask = (question) => {
    progress.noteQuestion(question.turns);
    return ask(question);
  };
  await tell({ columns: await playOwnSolver(plan, name, { ask: watched }, () => progress.noteGame()) });
} catch (error) {
  if (!(error instanceof SolverFailure)) throw error;
  await tell({ failure: error.message });
}
