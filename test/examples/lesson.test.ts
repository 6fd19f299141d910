import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { MAIN, run, scratchFolder } from "../support/command.js";

const steps = readFileSync("docs/lesson.md", "utf8")
  .split(/^## /m)
  .filter((section) => /^\d/.test(section));

test.each([0, 1, 2])("step %# of the lesson prints the means that it gives", async (step) => {
  const [cwd, text] = [scratchFolder(), steps[step]];
  const [, name, source] = /```js\n\/\/ (\S+)\n([\s\S]*?)```/.exec(text);
  writeFileSync(join(cwd, name), source);
  const [command, replay = ""] = [...text.matchAll(/^npx marbles-noel (.*)/gm)].map(([, line]) => line);
  const { stdout } = await run(process.execPath, [MAIN, ...command.split(" ")], { cwd });
  for (const expected of [...text.match(/\d+\.\d{4}/g), replay]) expect(stdout).toContain(expected);
});
