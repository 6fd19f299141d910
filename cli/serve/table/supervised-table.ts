import { once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { Worker } from "node:worker_threads";
import { note, reasonOf, UserError } from "../../terminal.js";
import { threadFile } from "../../threads.js";
import type { TableCall } from "./calls.js";
import { callerOn, TABLE_IS_DOWN } from "./calls.js";
import { checkDataFolder, lastWriteTo } from "./data-folder.js";
import { keepPrivate } from "./privacy.js";

const REOPEN_EVERY_MS = 1000;

/**
 * The embedded table on a thread of its own, where it takes no time from the app. A failed write, as on a full disk,
 * ends that thread before anything more is acknowledged. The app then answers 503 until the folder opens again.
 */
export async function startSupervisedTable(
  folder: string,
  salvage?: boolean,
): Promise<{ call: TableCall; lastWrite?: number; close(): Promise<void> }> {
  checkDataFolder(folder, salvage);
  // A folder of an earlier release has no note of when its server stopped, and opening it writes to it.
  const lastWrite = lastWriteTo(folder);
  keepPrivate(folder);
  let running: { thread: Worker; call: TableCall } | undefined;
  let isClosed = false;

  async function open(): Promise<void> {
    const thread = new Worker(new URL(threadFile("table-thread")), { workerData: folder });
    await once(thread, "message");
    const { call, abandon } = callerOn(thread);
    running = { thread, call };
    thread.on("error", (error) => void reopen(error)).on("exit", abandon);
  }

  async function reopen(cause: unknown): Promise<void> {
    running = undefined;
    note(`warning: the table failed, and requests get 503 until it opens again: ${reasonOf(cause)}`);
    while (!running && !isClosed) await sleep(REOPEN_EVERY_MS).then(() => open().catch(() => undefined));
    if (running) console.error("The table is open again.");
  }

  await open().catch((error: unknown) => {
    throw new UserError(`the data folder ${folder} ${reasonOf(error)}`);
  });
  return {
    lastWrite,
    call: async (request) => running?.call(request) ?? TABLE_IS_DOWN,
    async close() {
      isClosed = true;
      running?.thread.postMessage("close");
      if (running) await once(running.thread, "exit").catch(() => undefined);
    },
  };
}
