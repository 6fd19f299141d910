import { spawn } from "node:child_process";
import { once } from "node:events";
import { watch } from "node:fs";
import { test } from "vitest";
import { MAIN } from "../support/command.js";
import { folderWrittenBy } from "../support/old-release-folder.js";
import { expectOpensWhole } from "../support/opens-whole.js";
import { RELEASE_COMMITS } from "../support/release.js";

test.each(Object.keys(RELEASE_COMMITS))(
  "a data folder that release %s wrote opens whole, after a clean stop, a kill, and takeovers that were killed",
  async (release) => {
    const folder = await folderWrittenBy(release);
    for (const stage of [/^takeover-/, /^games\.db/, /^before-3\.0/]) {
      const child = spawn(process.execPath, [MAIN, "serve", "--port", "0", "--data", folder.data]);
      const watcher = watch(folder.data, (_, name) => stage.test(name) && child.kill("SIGKILL"));
      child.stdout.on("data", () => child.kill("SIGKILL"));
      await once(child, "exit").finally(() => watcher.close());
    }
    await expectOpensWhole(folder);
  },
);
