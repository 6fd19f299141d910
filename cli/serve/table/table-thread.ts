import { parentPort, workerData } from "node:worker_threads";
import { Level } from "level";
import { errorCode, reasonOf } from "../../terminal.js";
import { noteCleanStop } from "./data-folder.js";
import { startEmbeddedTable } from "./embedded-table.js";

const { folder, port }: { folder: string; port: number } = workerData;

// dynalite opens its folder lazily and reports no failure, so try it first.
const database = new Level(folder);
await database.open().catch((error: Error) => {
  const isInUse = errorCode(error.cause) === "LEVEL_LOCKED";
  throw new Error(
    isInUse
      ? "is in use by another server. Stop that one, or choose another with --data"
      : `cannot be opened: ${reasonOf(error)}`,
  );
});
await database.close();

const { endpoint, close } = await startEmbeddedTable(folder, port);
parentPort
  ?.once("message", () =>
    close()
      .then(() => noteCleanStop(folder))
      .then(() => process.exit(0)),
  )
  .postMessage(endpoint);
