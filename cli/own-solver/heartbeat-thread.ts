import { workerData } from "node:worker_threads";
import { errorCode } from "../terminal.js";
import { SharedProgress } from "./shared-progress.js";

const EVERY_MS = 100;
const progress = new SharedProgress(workerData.memory);

setInterval(() => {
  try {
    progress.beat(workerData.length);
  } catch (error) {
    // The command was killed, and nobody else would end a module that loops.
    if (errorCode(error) === "EPIPE")
      process.kill(process.platform === "win32" ? process.pid : -process.pid, "SIGKILL");
  }
}, EVERY_MS);
