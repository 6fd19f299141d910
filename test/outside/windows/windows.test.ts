import { readFileSync } from "node:fs";
import { join } from "node:path";
import { ClassicLevel } from "classic-level";
import { expect, onTestFinished, test } from "vitest";
import { clientFor, untilEnded } from "../../support/client.js";
import { marblesNoel, startServer } from "../../support/command.js";
import { oldFolderWith } from "../../support/old-folder.js";
import { expectOpensWhole } from "../../support/opens-whole.js";
import { RELEASE_COMMITS } from "../../support/release.js";

test("this is Windows", () => expect(process.platform).toBe("win32"));

test.each(Object.keys(RELEASE_COMMITS))("the folder of release %s opens whole at the first start", (release) => {
  const data = join("old-folders", release);
  return expectOpensWhole({ data, seen: JSON.parse(readFileSync(`${data}.json`, "utf8")) });
});

test("a game and a job run, and outlive a kill", async () => {
  const server = await startServer();
  onTestFinished(() => server.stop());
  const api = clientFor(server.origin);
  const game = await api.create("/v1/marbles", { marbles: 6, players: [{ name: "Ana" }, { computer: "perfect" }] });
  await game.act("moves", { take: 1 });
  const job = await api.create("/v1/benchmarks", { games: 300 });
  await server.restart();
  expect([(await game.act("moves", { take: 3 })).body.winner, (await untilEnded(job)).status]).toEqual([0, "done"]);
});

test("a folder is refused while today's server or an earlier release's holds it", async () => {
  const server = await startServer();
  const earlier = new ClassicLevel(await oldFolderWith([]));
  await earlier.open();
  onTestFinished(() => Promise.all([server.stop(), earlier.close()]));
  for (const folder of [server.data, earlier.location])
    expect((await marblesNoel("serve", "--port", "0", "--data", folder)).stderr).toMatch(/in use by another server/);
});

test("the sample class is marked", async () => {
  const flags = ["--folder", "examples/hand-ins", "--protocol", "function", "--games", "20", "--json"];
  const { results, failures } = JSON.parse((await marblesNoel("bench", ...flags)).stdout);
  expect(results.map(({ solver }) => solver)).toEqual(expect.arrayContaining(["lowest", "middle"]));
  expect(failures).toHaveLength(1);
});
