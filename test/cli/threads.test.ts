import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { Piscina } from "piscina";
import { expect, onTestFinished, test } from "vitest";
import { BENCH_THREAD, SERVER_THREAD } from "../../cli/threads.js";
import { scratchFolder } from "../support/command.js";

// A stop meets the few milliseconds in which Node aborts about once in a hundred times, so this looks for the cause.
test.each([
  ["server", SERVER_THREAD],
  ["benchmark", BENCH_THREAD],
])("a %s's thread is not loaded by require(), during which a stop aborts the process", async (_, options) => {
  const filename = join(scratchFolder(), "thread.mjs");
  writeFileSync(filename, "const { stack } = new Error(); export default () => stack;");
  const pool = new Piscina({ ...options, filename, minThreads: 0 });
  onTestFinished(() => pool.destroy());
  const stackAtLoad = await pool.run(undefined);
  expect([stackAtLoad.includes("thread.mjs"), /require/i.test(stackAtLoad)]).toEqual([true, false]);
});
