import { readFileSync } from "node:fs";
import { join } from "node:path";
import { ClassicLevel } from "classic-level";
import { expect, onTestFinished, test } from "vitest";
import { clientFor, untilEnded } from "../../support/client.js";
import { MAIN, marblesNoel, run, scratchFolder, startServer } from "../../support/command.js";
import { AWKWARD_NAMES, folderOf } from "../../support/marking.js";
import { BROKEN, CORRECT, defining, handInClass, MIDDLE } from "../../support/moodle-class.js";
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

async function marksOf(folder, ...flags) {
  const { stdout, stderr } = await marblesNoel(
    "bench",
    "--folder",
    folder,
    "--protocol",
    "function",
    "--json",
    ...flags,
  );
  expect(stdout, stderr).not.toBe("");
  return JSON.parse(stdout).marks;
}

test("the made-up class gets its true rows", async () => {
  const folder = scratchFolder();
  // Only Linux limits a hand-in's memory.
  const { Greedy: _, ...broken } = BROKEN;
  handInClass(folder, { ...CORRECT, ...broken });
  const marks = await marksOf(folder, "--length", "3", "--games", "40", "--seed", "1");
  const statuses = Object.fromEntries(marks.map(({ solver, status }) => [solver, status]));
  expect(statuses).toEqual(
    Object.fromEntries([
      ...Object.keys(CORRECT).map((pupil) => [pupil, "ok"]),
      ...Object.entries(broken).map(([pupil, [status]]) => [pupil, status]),
    ]),
  );
});

test("an endless loop is named with its line, and a replay works as pasted in cmd", async () => {
  const names = AWKWARD_NAMES.filter((name) => !/["*:<>?\\|]/.test(name));
  const folder = folderOf({
    ...Object.fromEntries(names.map((name) => [`${name}/${name}.py`, MIDDLE])),
    "loops.py": defining("while turns: pass", "return '555'"),
  });
  const marks = await marksOf(folder, "--length", "3", "--games", "3", "--solver-timeout", "1");
  expect(marks.find(({ solver }) => solver === "loops").message).toMatch(/endless loop at line 2 of loops\.py/);
  const solved = marks.filter(({ status }) => status === "ok");
  expect(solved).toHaveLength(names.length);
  for (const { replay, secret } of solved) {
    const { stdout } = await run(replay.replace("npx marbles-noel", `node ${MAIN}`), [], { shell: true });
    expect(stdout).toContain(`Found: ${secret}`);
  }
});

test("the sample class is marked", async () => {
  const flags = ["--folder", "examples/hand-ins", "--protocol", "function", "--games", "20", "--json"];
  const { results, failures } = JSON.parse((await marblesNoel("bench", ...flags)).stdout);
  expect(results.map(({ solver }) => solver)).toEqual(expect.arrayContaining(["lowest", "middle"]));
  expect(failures).toHaveLength(1);
});
