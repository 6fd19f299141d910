import { statSync } from "node:fs";
import { parse, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { Worker } from "node:worker_threads";
import { SolverFailure } from "../../../core/benchmark/own-solver.js";
import type { NoelPlan } from "../../../core/benchmark/plan.js";
import type { Columns } from "../../../core/benchmark/shard.js";
import { UserError } from "../../terminal.js";
import { threadFile } from "../../threads.js";
import { type Entrant, silenceFor } from "./entrant.js";
import { SharedProgress } from "./shared-progress.js";

export interface ModuleJob {
  readonly plan: NoelPlan<string>;
  readonly name: string;
  readonly url: string;
  readonly memory: SharedProgress["memory"];
}

export type ModuleMessage = { readonly columns: Columns } | { readonly failure: string };

const WATCH_EVERY_MS = 100;
/** The thread's own start is no silence of the solver's. */
const START_MS = 2000;

export const isModulePath = (text: string): boolean => /[/\\]|\.[cm]?[jt]s$/i.test(text);

/** A module runs on a thread of its own, so that even an endless loop in it can be timed out. */
export function moduleEntrant(path: string): Entrant {
  if (!statSync(path, { throwIfNoEntry: false })?.isFile()) throw new UserError(`--solvers: there is no file ${path}`);
  const { name } = parse(path);
  return {
    name,
    async play(plan, timeoutSeconds, onGames) {
      const progress = new SharedProgress();
      const workerData: ModuleJob = { plan, name, url: pathToFileURL(resolve(path)).href, memory: progress.memory };
      const thread = new Worker(new URL(threadFile("module-thread")), { workerData, stdout: true });
      // Standard output is for results.
      thread.stdout.pipe(process.stderr, { end: false });
      let watching: NodeJS.Timeout | undefined;
      try {
        return await new Promise<Columns>((succeed, fail) => {
          const failWith = (reason: string): void =>
            fail(new SolverFailure(name, reason, progress.history(plan.length)));
          let heard = { questions: 0, at: Date.now() + START_MS };
          watching = setInterval(() => {
            onGames(progress.games);
            if (progress.questions !== heard.questions) heard = { questions: progress.questions, at: Date.now() };
            else if (Date.now() - heard.at > 1000 * timeoutSeconds) failWith(silenceFor(timeoutSeconds));
          }, WATCH_EVERY_MS);
          thread
            .on("message", (message: ModuleMessage) =>
              "columns" in message ? succeed(message.columns) : fail(new UserError(message.failure)),
            )
            .on("error", (error) => failWith(`crashed with ${String(error)}`))
            .on("exit", (code) => failWith(`exited with code ${code}`));
        });
      } finally {
        clearInterval(watching);
        await thread.terminate();
      }
    },
  };
}
