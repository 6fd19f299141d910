import { type MessagePort, parentPort, workerData } from "node:worker_threads";
import { errorCode, reasonOf } from "../../terminal.js";
import { answerOn } from "./calls.js";
import { noteCleanStop } from "./data-folder.js";
import { openEmbeddedTable } from "./embedded-table.js";

const [folder, parent] = [workerData as string, parentPort as MessagePort];

const { call, close } = await openEmbeddedTable(folder).catch((error: Error) => {
  const isInUse = errorCode(error.cause) === "LEVEL_LOCKED";
  throw new Error(
    isInUse
      ? "is in use by another server. Stop that one, or choose another with --data"
      : `cannot be opened: ${reasonOf(error)}`,
  );
});

// A call that rejects is left unhandled, and so ends this thread.
answerOn(parent, call);
parent.on("message", async (message) => {
  if (message !== "close") return;
  await close();
  noteCleanStop(folder);
  process.exit(0);
});
parent.postMessage("open");
