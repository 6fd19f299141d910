import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { marblesNoelIn, scratchFolder } from "../support/command.js";
import { sized } from "../support/depth.js";
import { handIn, hasTools } from "../support/hand-ins.js";

const sections = readFileSync("docs/lesson.md", "utf8").split(/^## /m).slice(1);
const commandsIn = (text) => [...text.matchAll(/^npx marbles-noel (.*)/gm)].map(([, line]) => line);
const programIn = (text) => /```python\n# (\S+)\n([\s\S]*?)```/.exec(text).slice(1);

test.runIf(hasTools).each(sized([0], [0, 1, 2]))(
  "step %# of the lesson prints the means that it gives",
  async (step) => {
    const [cwd, text] = [scratchFolder(), sections[step]];
    handIn(cwd, ...programIn(text));
    const [command, replay = ""] = commandsIn(text);
    const { stdout } = await marblesNoelIn(cwd, ...command.split(" "));
    for (const expected of [...text.match(/\d+\.\d{4}/g), replay]) expect(stdout).toContain(expected);
  },
);

test.runIf(hasTools)("the lesson's last command gives a pupil the mean that their own run did", async () => {
  const cwd = scratchFolder();
  handIn(cwd, "check/Ana/solver.py", programIn(sections[1])[1]);
  const { code, stdout } = await marblesNoelIn(cwd, ...commandsIn(sections.at(-1))[0].split(" "));
  expect([code, stdout]).toEqual([0, expect.stringMatching(`Ana +│ ${sections[1].match(/\d+\.\d{4}/)}`)]);
});
