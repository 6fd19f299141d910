import {
  cpSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  statSync,
  truncateSync,
  utimesSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
import { ScanCommand } from "@aws-sdk/client-dynamodb";
import { DatabaseSync } from "@photostructure/sqlite";
import { ClassicLevel } from "classic-level";
import { expect, onTestFinished, test } from "vitest";
import { range } from "../../core/numbers.js";
import { itemHeader, NEVER } from "../../lambdas/store/format.js";
import { useApp } from "../support/app.js";
import { clientFor, TWO_PEOPLE } from "../support/client.js";
import { MAIN, marblesNoel, ServerProcess, scratchFolder, startServer } from "../support/command.js";
import { oldFolderWith } from "../support/old-folder.js";

const ours = await startServer();
await Promise.all(range(0, 60).map(() => clientFor(ours.origin).create("/v1/marbles")));
await ours.stop();

/** What an earlier release stored ten hours ago: games, of which one has a clock that runs. */
const NIGHT = 10 * 3_600_000;
const app = await useApp({ now: () => Date.now() - NIGHT });
const games = await Promise.all(range(0, 20).map(() => app.api.create("/v1/marbles")));
const timed = await app.api.create("/v1/marbles", { players: TWO_PEOPLE, turnSeconds: 600, strictClock: true });
const { Items: items } = await app.table.client.send(new ScanCommand({ TableName: app.table.name }));

const fileIn = (folder, pattern) =>
  join(
    folder,
    readdirSync(folder).find((name) => pattern.test(name)),
  );
const contentsOf = (folder) => readdirSync(folder).map((name) => [name, readFileSync(join(folder, name), "hex")]);

async function expectRefusal(folder, cause) {
  const before = contentsOf(folder);
  const { code, stderr } = await marblesNoel("serve", "--port", "0", "--data", folder);
  expect([code, stderr.trim().split("\n")]).toEqual([1, [expect.stringMatching(cause)]]);
  expect(contentsOf(folder)).toEqual(before);
}

async function serve(folder) {
  const server = await new ServerProcess([], MAIN, folder).start();
  onTestFinished(() => server.stop());
  const api = clientFor(server.origin);
  const replies = await Promise.all(games.map(({ path }) => api.get(path)));
  return { server, api, opened: replies.filter(({ status }) => status === 200).length };
}

test("after a clean stop, the games are one file", () => expect(readdirSync(ours.data)).toEqual(["games.db"]));

test("a folder with the user's own files is refused untouched", async () => {
  const folder = scratchFolder();
  for (const name of ["20261224.log", "LOG"]) writeFileSync(join(folder, name), "mine");
  await expectRefusal(folder, /is not empty, and is not a Marbles & Noël data folder/);
});

test("another program's LevelDB or SQLite is refused untouched", async () => {
  const level = new ClassicLevel(scratchFolder());
  const folder = scratchFolder();
  await level.put("theirs", "kept");
  await level.close();
  await expectRefusal(level.location, /is not a Marbles & Noël data folder/);
  const theirs = new DatabaseSync(join(folder, "games.db"));
  theirs.exec("CREATE TABLE theirs (kept)");
  theirs.close();
  await expectRefusal(folder, /is another program's/);
});

test.each([
  ["is cut short", (file) => truncateSync(file, statSync(file).size >> 1)],
  ["has a page of zeros", (file) => writeFileSync(file, readFileSync(file).fill(0, 4 * 4096, 5 * 4096))],
])("a database that %s is refused untouched", async (_, spoil) => {
  const folder = scratchFolder();
  cpSync(ours.data, folder, { recursive: true });
  spoil(join(folder, "games.db"));
  await expectRefusal(folder, /is damaged .*Restore it from a backup/);
});

test("a database of no bytes is refused untouched", async () => {
  const folder = scratchFolder();
  writeFileSync(join(folder, "games.db"), "");
  await expectRefusal(folder, /has a games.db that is empty/);
});

test("an earlier release's folder is taken over once, and its files are kept as they were", async () => {
  const folder = await oldFolderWith(items);
  const before = contentsOf(folder);
  const { server, opened } = await serve(folder);
  await server.restart();
  await server.stop();
  expect([opened, server.output.match(/Took over 21 items.*before-3.0/g).length]).toEqual([20, 1]);
  expect([readdirSync(folder), contentsOf(join(folder, "before-3.0"))]).toEqual([["before-3.0", "games.db"], before]);
  cpSync(join(folder, "before-3.0"), folder, { recursive: true });
  expect((await marblesNoel("serve", "--port", "0", "--data", folder)).stderr).toMatch(/holds both games.db and/);
});

test("a takeover that was killed while it moved the old files is finished", async () => {
  const folder = await oldFolderWith(items);
  await (await serve(folder)).server.stop();
  renameSync(fileIn(join(folder, "before-3.0"), /\.log$/), join(folder, "000003.log"));
  mkdirSync(join(folder, "takeover-killed"));
  const database = readFileSync(join(folder, "games.db"));
  // SQLite keeps `user_version` here.
  writeFileSync(join(folder, "games.db"), database.fill(0, 60, 64));
  const { server, opened } = await serve(folder);
  await server.stop();
  expect([opened, readdirSync(folder)]).toEqual([20, ["before-3.0", "games.db"]]);
});

test("an earlier release's folder opens with a half-written last record, and says so if more is damaged", async () => {
  const torn = await oldFolderWith([...items, itemHeader({ pk: "z", sk: "z" }, NEVER)]);
  const damaged = await oldFolderWith(items);
  truncateSync(fileIn(torn, /\.log$/), statSync(fileIn(torn, /\.log$/)).size - 20);
  expect((await serve(torn)).opened).toBe(20);
  writeFileSync(fileIn(damaged, /\.log$/), readFileSync(fileIn(damaged, /\.log$/)).fill(1, 5000, 5010));
  expect((await serve(damaged)).server.output).toMatch(/warning: part of that release's log was damaged/);
});

test("an earlier release's folder is refused untouched while its server runs, or if it lacks its log", async () => {
  const folder = await oldFolderWith(items);
  const running = new ClassicLevel(folder);
  await running.open();
  const names = readdirSync(folder);
  expect((await marblesNoel("serve", "--port", "0", "--data", folder)).stderr).toMatch(/in use by another server/);
  expect(readdirSync(folder)).toEqual(names);
  await running.close();
  rmSync(fileIn(folder, /\.log$/));
  await expectRefusal(folder, /lacks its log/);
});

const noteOf = (aliveAt, stops) => ({
  ...itemHeader({ pk: "server", sk: "uptime" }, NEVER),
  aliveAt: { N: String(aliveAt) },
  stops: { S: JSON.stringify(stops) },
});
const lastNight = Date.parse(timed.created.deadline) - 600_000;

test.each([
  ["the time of its files", [], 10],
  ["its note", [noteOf(lastNight + 120_000, [])], 8],
  [
    "the stops that it listed",
    [noteOf(lastNight + 7_380_000, [{ from: lastNight + 60_000, to: lastNight + 7_260_000 }])],
    7,
  ],
])("an earlier release's stops cost nobody their clock, going by %s", async (_, notes, minutesLeft) => {
  const folder = await oldFolderWith([...items, ...notes]);
  utimesSync(fileIn(folder, /\.log$/), new Date(lastNight), new Date(lastNight));
  const { status, deadline } = (await (await serve(folder)).api.get(timed.path)).body;
  expect([status, Math.round((Date.parse(deadline) - Date.now()) / 60_000)]).toEqual(["playing", minutesLeft]);
});
