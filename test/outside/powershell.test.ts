import { readFileSync } from "node:fs";
import { expect, onTestFinished, test } from "vitest";
import { MAIN, run, startServer } from "../support/command.js";

import { AWKWARD_NAMES, folderOf, mark } from "../support/marking.js";
import { MIDDLE } from "../support/moodle-class.js";

test("a mark sheet's replay commands work as pasted, through a launcher such as npx has", async () => {
  const folder = folderOf(Object.fromEntries(AWKWARD_NAMES.map((name) => [`${name}/${name}.py`, MIDDLE])));
  const { rows } = await mark(folder, "--protocol function --length 3 --games 3 --first-guess 007");
  const npx = `function npx { $rest = $args[1..99]; & "${process.execPath}" "${MAIN}" $rest }`;
  expect(Object.keys(rows)).toHaveLength(AWKWARD_NAMES.length);
  for (const { replay, secret } of Object.values(rows))
    expect((await run("pwsh", ["-NoProfile", "-Command", `${npx}; ${replay}`])).stdout).toContain(`Found: ${secret}`);
});

test("the README's PowerShell lines play as written", async () => {
  const server = await startServer();
  onTestFinished(() => server.stop());
  const [, lines] = /```powershell\n([^`]*)```/.exec(readFileSync("README.md", "utf8"));
  const script = `& { ${lines.replaceAll("http://127.0.0.1:3000", server.origin)} } | ConvertTo-Json -Depth 9`;
  const { stdout } = await run("pwsh", ["-NoProfile", "-Command", script]);
  expect(JSON.parse(stdout)).toMatchObject([{ status: "solved" }, { status: "playing" }, { winner: 0 }]);
});
