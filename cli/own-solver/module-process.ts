import { spawnSync } from "node:child_process";
import { once } from "node:events";
import { unescape as unescapeUrl } from "node:querystring";
import { pathToFileURL } from "node:url";
import { Worker } from "node:worker_threads";
import { playOwnSolver } from "../../core/benchmark/own-games.js";
import type { OwnSolver } from "../../core/benchmark/own-solver.js";
import { functionAsker, SolverFailure } from "../../core/benchmark/own-solver.js";
import type { Turn } from "../../core/noel/answer.js";
import { threadFile } from "../threads.js";
import type { ModuleJob, ModuleMessage } from "./module.js";
import { SharedProgress } from "./shared-progress.js";

const [{ assignment, name, path }]: ModuleJob[] = await once(process, "message");
const progress = new SharedProgress();
// It also keeps this process alive: a promise that never settles is silence.
new Worker(new URL(threadFile("heartbeat-thread")), {
  workerData: { memory: progress.memory, length: assignment.length },
});
process.on("exit", () => progress.beat(assignment.length));

/** This process is ended once it has told, so what the solver printed must first have left it. */
async function tell(message: ModuleMessage): Promise<void> {
  for (const stream of [process.stdout, process.stderr]) await new Promise((flushed) => stream.write("", flushed));
  process.send?.(message);
}

/** The innermost place in the user's own code, such as " at mine.mjs:3". */
function placeOf(error: unknown): string {
  if (!(error instanceof Error)) return "";
  const ours = new URL(".", import.meta.url).href;
  const frames = (error.stack ?? "")
    .split("\n")
    .filter((line) => !line.includes(ours) && !/node_modules|\bnode:/.test(line));
  // A syntax error's stack does not say where it is, but Node's checker does.
  if (error instanceof SyntaxError)
    frames.push(spawnSync(process.execPath, ["--check", path], { encoding: "utf8" }).stderr);
  const place = /[/\\]([^/\\\n]+\.[cm]?[jt]s:\d+)/.exec(frames.join("\n"))?.[1];
  return place ? ` at ${unescapeUrl(place)}` : "";
}

let asked: readonly Turn[] = [];
const fail = (error: unknown): Promise<void> =>
  tell(
    error instanceof SolverFailure
      ? { reason: error.reason + placeOf(error.cause), turns: error.turns }
      : { reason: `crashed with ${String(error)}${placeOf(error)}`, turns: asked },
  );
process.on("uncaughtException", fail);

try {
  const { default: solve }: { default: OwnSolver } = await import(pathToFileURL(path).href).catch((error: unknown) => {
    throw new SolverFailure(name, `could not be loaded: ${String(error)}`, [], error);
  });
  if (typeof solve !== "function") throw new SolverFailure(name, "has no function as its default export", []);
  const { ask } = functionAsker(name, solve, () => performance.now());
  const watched: typeof ask = (question) => {
    asked = question.turns;
    progress.noteQuestion(asked);
    return ask(question);
  };
  await tell(await playOwnSolver(assignment, name, { ask: watched }, () => progress.noteGame()));
} catch (error) {
  await fail(error);
}
