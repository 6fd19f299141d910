import { once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { Worker } from "node:worker_threads";
import { printable, reasonOf, UserError } from "../../terminal.js";
import { threadFile } from "../../threads.js";
import { checkDataFolder } from "./data-folder.js";
import type { EmbeddedTable } from "./embedded-table.js";

const REOPEN_EVERY_MS = 1000;

/**
 * The embedded table on a thread of its own, where it takes no time from the app. A failed write, as on a full disk,
 * ends that thread before anything more is acknowledged. The app then answers 503 until the folder opens again.
 */
export async function startSupervisedTable(folder: string, salvage?: boolean): Promise<EmbeddedTable> {
  checkDataFolder(folder, salvage);
  let running: Worker | undefined;
  let isClosed = false;

  async function open(port: number): Promise<string> {
    const thread = new Worker(new URL(threadFile("table-thread")), { workerData: { folder, port } });
    const [endpoint]: string[] = await once(thread, "message");
    running = thread;
    thread.on("error", (error) => void reopen(Number(new URL(endpoint).port), error));
    return endpoint;
  }

  async function reopen(port: number, cause: unknown): Promise<void> {
    running = undefined;
    console.error(
      printable(`warning: the table failed, and requests get 503 until it opens again: ${reasonOf(cause)}`),
    );
    while (!running && !isClosed) await sleep(REOPEN_EVERY_MS).then(() => open(port).catch(() => undefined));
    if (running) console.error("The table is open again.");
  }

  const endpoint = await open(0).catch((error: unknown) => {
    throw new UserError(`the data folder ${folder} ${reasonOf(error)}`);
  });
  return {
    endpoint,
    async close() {
      isClosed = true;
      running?.postMessage("close");
      if (running) await once(running, "exit").catch(() => undefined);
    },
  };
}
