import { readFileSync } from "node:fs";
import { expect, onTestFinished, test } from "vitest";
import { run, startServer } from "../support/command.js";

test("the README's PowerShell lines play as written", async () => {
  const server = await startServer();
  onTestFinished(() => server.stop());
  const [, lines] = /```powershell\n([^`]*)```/.exec(readFileSync("README.md", "utf8"));
  const script = `& { ${lines.replaceAll("http://127.0.0.1:3000", server.origin)} } | ConvertTo-Json -Depth 9`;
  const { stdout } = await run("pwsh", ["-NoProfile", "-Command", script]);
  expect(JSON.parse(stdout)).toMatchObject([{ status: "solved" }, { status: "playing" }, { winner: 0 }]);
});
