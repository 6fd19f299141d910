import { closeSync, openSync, readdirSync, readFileSync, statSync, writeSync } from "node:fs";
import { join } from "node:path";
import { DatabaseSync } from "@photostructure/sqlite";
import { expect, onTestFinished, test, vi } from "vitest";
import { Database, SQLITE, sqliteCodeOf } from "../../cli/serve/table/database.js";
import { APPLICATION_ID } from "../../cli/serve/table/database-files.js";
import { SqliteTable } from "../../cli/serve/table/sqlite-table.js";
import { range } from "../../core/numbers.js";
import { IS_ABSENT, keyAttributes } from "../../lambdas/store/table.js";
import { scratchFolder } from "../support/command.js";

const newPath = () => join(scratchFolder(), "games.db");

function opened(path = newPath()) {
  const database = new Database(path);
  database.setUp();
  return database;
}

function newTable(path = newPath()) {
  const database = opened(path);
  onTestFinished(() => database.close());
  return { database, table: new SqliteTable(database) };
}

const keyOf = (n) => ({ pk: "p", sk: `s${n}` });
const itemOf = (n, text = "") => ({ ...keyAttributes(keyOf(n)), body: { S: text } });

function codeOfOpening(path) {
  try {
    new Database(path).close();
  } catch (error) {
    return [sqliteCodeOf(error), error.message];
  }
}

test("a transaction that fails halfway leaves nothing, and the next one works", async () => {
  const { database, table } = newTable();
  const halfway = () => {
    database.store(keyOf(1), JSON.stringify(itemOf(1)));
    throw new Error("halfway");
  };
  expect(() => database.transaction(halfway)).toThrow("halfway");
  expect(await table.get(keyOf(1))).toBeUndefined();
  expect(await table.put(itemOf(2), [IS_ABSENT])).toBe(true);
});

test("on a full disk every write of a group fails as unavailable, and reads go on", async () => {
  const { database, table } = newTable();
  await table.put(itemOf(0), [IS_ABSENT]);
  database.pragma(`max_page_count = ${database.pragma("page_count")}`);
  const outcomes = await Promise.allSettled(
    [itemOf(1), itemOf(2, "x".repeat(99_999))].map((item) => table.put(item, [IS_ABSENT])),
  );
  for (const { reason } of outcomes)
    expect([reason.name, reason.message, reason.cause.message]).toEqual([
      "Unavailable",
      expect.stringContaining("store"),
      "database or disk is full",
    ]);
  expect(await table.keysIn("p")).toEqual([keyOf(0)]);
});

test("a row that cannot be read is unavailable, and not absent", async () => {
  const { database, table } = newTable();
  database.store(keyOf(1), "{");
  await expect(table.get(keyOf(1))).rejects.toMatchObject({ name: "Unavailable" });
});

test("writes that keep arriving share a commit, until the group is large", async () => {
  const { database, table } = newTable();
  const commits = vi.spyOn(database, "transaction");
  const writes = [];
  for (const n of range(0, 100)) {
    writes.push(table.put(itemOf(n), [IS_ABSENT]));
    await new Promise((resolve) => setImmediate(resolve));
    writes.push(table.put(itemOf(n + 100), [IS_ABSENT]));
  }
  await Promise.all(writes);
  const sizes = commits.mock.results.map(({ value }) => value.length);
  expect(sizes.length).toBeLessThan(6);
  expect(Math.max(...sizes)).toBeLessThan(70);
});

test("every commit is synced, and leaves nothing beside the file but an empty journal", async () => {
  const path = newPath();
  const { database, table } = newTable(path);
  await table.put(itemOf(1), [IS_ABSENT]);
  expect(["synchronous", "fullfsync", "application_id"].map((name) => database.pragma(name))).toEqual([
    2,
    1,
    APPLICATION_ID,
  ]);
  expect(readdirSync(join(path, ".."))).toEqual(["games.db", "games.db-journal"]);
  expect(statSync(`${path}-journal`).size).toBe(0);
});

test("a deleted item leaves no trace, and its space is given back, also in a file of release 3.0.0", async () => {
  const path = newPath();
  const old = new DatabaseSync(path);
  old.exec(`PRAGMA journal_mode = WAL; PRAGMA application_id = ${APPLICATION_ID}`);
  old.exec("CREATE TABLE items (pk TEXT NOT NULL, sk TEXT NOT NULL, item TEXT NOT NULL, PRIMARY KEY (pk, sk))");
  old.close();
  const database = opened(path);
  const table = new SqliteTable(database);
  await Promise.all(
    [itemOf(0), itemOf(1, "a name"), itemOf(2, "x".repeat(200_000))].map((item) => table.put(item, [IS_ABSENT])),
  );
  for (const n of [1, 2]) await table.delete(keyOf(n));
  database.close();
  expect(readFileSync(path, "latin1")).not.toContain("a name");
  expect(statSync(path).size).toBeLessThan(30_000);
});

test("a file that is open is refused to anyone else, until it is closed", () => {
  const path = newPath();
  opened(path).close();
  const first = new Database(path);
  expect(codeOfOpening(path)?.[0]).toBe(SQLITE.BUSY);
  first.close();
  expect(codeOfOpening(path)).toBeUndefined();
});

test("an index that has lost step with its table is damage, and the file is let go", async () => {
  const path = newPath();
  const database = opened(path);
  await new SqliteTable(database).put({ ...keyAttributes({ pk: "the key", sk: "s" }) }, [IS_ABSENT]);
  database.close();
  const file = openSync(path, "r+");
  writeSync(file, "K", readFileSync(path).lastIndexOf("the key") + 4);
  closeSync(file);
  for (const _ of [1, 2])
    expect(codeOfOpening(path)).toEqual([SQLITE.CORRUPT, expect.stringMatching(/^row 1 missing from index/)]);
});

test("a scan gives only the keys of the items that meet its condition", async () => {
  const { table } = newTable();
  await Promise.all([itemOf(1, "wanted"), itemOf(2, "other")].map((item) => table.put(item, [IS_ABSENT])));
  expect(await table.keysWhere([[["body", "=", "wanted"]]])).toEqual([keyOf(1)]);
});

test("an update makes an item that is absent, and the items before a key come in order", async () => {
  const { table } = newTable();
  for (const n of [3, 1, 2]) await table.update(keyOf(n), { set: { revision: n } }, [IS_ABSENT]);
  expect((await table.firstBefore(keyOf(3), 5)).map(({ revision }) => revision.N)).toEqual(["1", "2"]);
});
