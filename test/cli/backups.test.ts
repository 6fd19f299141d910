import { copyFileSync, cpSync, readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { DatabaseSync } from "@photostructure/sqlite";
import { expect, onTestFinished, test } from "vitest";
import { range } from "../../core/numbers.js";
import { clientFor } from "../support/client.js";
import { MAIN, ServerProcess, scratchFolder } from "../support/command.js";

const KEY = "operator";

async function serve(folder = scratchFolder()) {
  const server = await new ServerProcess(["--operator-key", KEY], MAIN, folder).shiftDate(0).start();
  onTestFinished(() => server.stop("SIGKILL"));
  const api = clientFor(server.origin);
  const statusesOf = (...games) => Promise.all(games.map(async ({ path }) => (await api.get(path)).status));
  return { server, api, statusesOf, file: join(folder, "games.db") };
}

function copyOf(file) {
  const copy = join(scratchFolder(), "games.db");
  copyFileSync(file, copy);
  return copy;
}

/** A backup that has one game, and a server that has gone on to make a second. */
async function serveAfterBackup() {
  const running = await serve();
  const earlier = await running.api.create("/v1/marbles");
  await running.server.stop();
  const backup = copyOf(running.file);
  await running.server.start();
  return { ...running, backup, earlier, later: await running.api.create("/v1/marbles") };
}

/** The files as a kill would leave them, after `work` has been done to a copy of the database. */
function filesDuring(file, work) {
  const copy = copyOf(file);
  const database = new DatabaseSync(copy);
  database.exec(`PRAGMA locking_mode = EXCLUSIVE; ${work}`);
  const folder = scratchFolder();
  cpSync(join(copy, ".."), folder, { recursive: true });
  database.close();
  return folder;
}

test("after a kill, a backup that is copied over games.db gives the backup's games", async () => {
  const { server, statusesOf, file, backup, earlier, later } = await serveAfterBackup();
  await server.stop("SIGKILL");
  copyFileSync(backup, file);
  await server.start();
  expect(await statusesOf(earlier, later)).toEqual([200, 404]);
});

test("after the terminal is closed, games.db alone has the latest games", async () => {
  const { server, file, earlier, later } = await serveAfterBackup();
  await server.stop("SIGHUP");
  const { statusesOf } = await serve(join(copyOf(file), ".."));
  expect(await statusesOf(earlier, later)).toEqual([200, 200]);
});

test("a deleted game's names are in no file", async () => {
  const { server, api } = await serve();
  const filesWithName = () =>
    readdirSync(server.data).filter((name) => readFileSync(join(server.data, name)).includes("Zebulon"));
  const game = await api.create("/v1/marbles", { players: [{ name: "Zebulon" }, { name: "Bob" }] });
  await game.act("moves", { take: 1 });
  expect(filesWithName()).toEqual(["games.db"]);
  await api.send("DELETE", game.path, { token: KEY });
  expect(filesWithName()).toEqual([]);
});

test("a write that a kill cut short is undone, and the journal is named", async () => {
  const { server, file, earlier, later } = await serveAfterBackup();
  await server.stop();
  // With so small a cache, the changed pages reach the file before any commit.
  const cutShort = "PRAGMA cache_size = 1; BEGIN; UPDATE items SET item = hex(randomblob(50000))";
  const reopened = await serve(filesDuring(file, cutShort));
  expect(await reopened.statusesOf(earlier, later)).toEqual([200, 200]);
  expect(reopened.server.output).toMatch(/Undid a write .* games\.db-journal.*restored a backup/);
});

test("the log that release 3.0.0 left at a kill is folded in, and is not replayed onto a backup", async () => {
  const { server, file, backup, earlier, later } = await serveAfterBackup();
  await server.stop();
  const withLog = `PRAGMA journal_mode = WAL; ATTACH '${file}' AS later; REPLACE INTO items SELECT * FROM later.items`;

  const killed = await serve(filesDuring(backup, withLog));
  expect(await killed.statusesOf(earlier, later)).toEqual([200, 200]);
  expect(readdirSync(killed.server.data)).not.toContain("games.db-wal");

  const folder = filesDuring(backup, withLog);
  copyFileSync(backup, join(folder, "games.db"));
  expect(await (await serve(folder)).statusesOf(earlier, later)).toEqual([200, 404]);
});

test("the space of expired games is given back, also in a database that release 3.0.0 made", async () => {
  const { server, api, file } = await serve(join(copyOf("test/fixtures/3.0.0/data/games.db"), ".."));
  await Promise.all(range(0, 300).map(() => api.create("/v1/marbles")));
  await server.stop();
  const full = statSync(file).size;
  const database = new DatabaseSync(file);
  database.exec("UPDATE items SET item = json_set(item, '$.expiresAt.N', '1') WHERE sk = 'game'");
  database.close();
  await server.start();
  await expect.poll(() => statSync(file).size).toBeLessThan(full / 5);
});
