import { spawnSync } from "node:child_process";
import { cpSync, readdirSync, readFileSync, rmSync, statSync, truncateSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { Level } from "level";
import { expect, onTestFinished, test } from "vitest";
import { isWholeTable, readRecords } from "../../cli/serve/table/leveldb-files.js";
import { clientFor } from "../support/client.js";
import { MAIN, marblesNoel, ServerProcess, scratchFolder, startServer } from "../support/command.js";

/** A folder with 60 games in a table file, and 60 more in the log. */
const original = await startServer();
const paths = [];
for (const signal of ["SIGTERM", "SIGKILL"]) {
  for (let game = 0; game < 60; game++) paths.push((await clientFor(original.origin).create("/v1/marbles")).path);
  await original.stop(signal);
  if (signal === "SIGTERM") await original.start();
}

const fileIn = (folder, pattern) =>
  join(
    folder,
    readdirSync(folder).find((name) => pattern.test(name)),
  );
const contentsOf = (folder) => readdirSync(folder).map((name) => [name, readFileSync(join(folder, name), "hex")]);

function copyOfOriginal() {
  const folder = scratchFolder();
  cpSync(original.data, folder, { recursive: true });
  return folder;
}

function flipByte(file, at = statSync(file).size >> 1) {
  const bytes = readFileSync(file);
  bytes[at] ^= 0x10;
  writeFileSync(file, bytes);
}

async function gamesIn(folder, flags = []) {
  const server = await new ServerProcess(flags, MAIN, folder).start();
  onTestFinished(() => server.stop());
  const replies = await Promise.all(paths.map((path) => clientFor(server.origin).get(path)));
  return replies.filter(({ status }) => status === 200).length;
}

async function expectRefusal(folder, cause) {
  const before = contentsOf(folder);
  expect(await marblesNoel("serve", "--port", "0", "--data", folder)).toMatchObject({
    code: 1,
    stderr: expect.stringMatching(cause),
  });
  expect(contentsOf(folder)).toEqual(before);
}

test.each([[["20261224.log", "LOG"]], [["LOG"]], [["notes.txt"]]])(
  "a folder with the user's own %j is refused untouched",
  async (names) => {
    const folder = scratchFolder();
    for (const name of names) writeFileSync(join(folder, name), "mine");
    await expectRefusal(folder, /is not empty, and is not a Marbles & Noël data folder/);
  },
);

test("another program's LevelDB is refused untouched", async () => {
  const theirs = new Level(scratchFolder());
  await theirs.put("theirs", "kept");
  await theirs.close();
  await expectRefusal(theirs.location, /is not a Marbles & Noël data folder/);
});

test.each([
  ["lacks CURRENT", (folder) => rmSync(join(folder, "CURRENT")), /lacks its file CURRENT/],
  ["lacks its manifest", (folder) => rmSync(fileIn(folder, /^MANIFEST/)), /lacks its file MANIFEST/],
  ["lacks its log", (folder) => rmSync(fileIn(folder, /\.log$/)), /its file \d+\.log/],
  ["has half a table file", (folder) => truncateSync(fileIn(folder, /\.ldb$/), 100), /its file \d+\.ldb/],
  ["has a changed byte in a table file", (folder) => flipByte(fileIn(folder, /\.ldb$/)), /damaged \d+\.ldb/],
  ["has a changed byte in its manifest", (folder) => flipByte(fileIn(folder, /^MANIFEST/)), /damaged MANIFEST/],
  ["has a changed byte in its log", (folder) => flipByte(fileIn(folder, /\.log$/)), /damaged \d+\.log.*--salvage/],
  [
    "has gained the user's own log",
    (folder) => writeFileSync(join(folder, "20261224.log"), "mine"),
    /20261224.log, which is not ours/,
  ],
])("a folder that %s is refused, with every byte left", async (_, spoil, cause) => {
  const folder = copyOfOriginal();
  spoil(folder);
  await expectRefusal(folder, cause);
});

test("any changed byte of a log is noticed, and no log that was merely cut short is faulted", () => {
  const log = readFileSync(fileIn(original.data, /\.log$/));
  const anywhere = fc.oneof(
    fc.nat(log.length - 1),
    fc.nat(700).map((back) => log.length - 1 - back),
  );
  const { records } = readRecords(log);
  const property = fc.property(anywhere, fc.integer({ min: 1, max: 255 }), (at, change) => {
    const read = readRecords(Buffer.from(log.with(at, log[at] ^ change)));
    // Only the padding at the end of a block may change unnoticed, and then nothing is lost.
    if (read.damagedAt === undefined) expect(read.records.length).toBe(records.length);
    expect(readRecords(log.subarray(0, at)).damagedAt).toBeUndefined();
  });
  fc.assert(property, { numRuns: 1500 });
});

test("any changed byte of a table file is noticed, but for the padding of its footer", () => {
  const table = readFileSync(fileIn(original.data, /\.ldb$/));
  expect(isWholeTable(table)).toBe(true);
  const anywhere = fc.oneof(
    fc.nat(table.length - 44),
    fc.nat(7).map((back) => table.length - 1 - back),
    fc.nat(200).map((back) => table.length - 44 - back),
  );
  fc.assert(
    fc.property(
      anywhere,
      fc.integer({ min: 1, max: 255 }),
      (at, change) => !isWholeTable(Buffer.from(table.with(at, table[at] ^ change))),
    ),
    { numRuns: 300 },
  );
});

test("after a clean stop, a copy with half of the log is refused, and can be salvaged", async () => {
  const server = await new ServerProcess([], MAIN, copyOfOriginal()).start();
  for (let game = 0; game < 20; game++) await clientFor(server.origin).create("/v1/marbles");
  await server.stop();
  const log = fileIn(server.data, /\.log$/);
  truncateSync(log, statSync(log).size >> 1);
  await expectRefusal(server.data, /damaged \d+\.log.*--salvage/);
  expect(await gamesIn(server.data, ["--salvage"])).toBe(120);
});

test("--salvage opens what can be read, and keeps the damaged file", async () => {
  const folder = copyOfOriginal();
  flipByte(fileIn(folder, /\.log$/));
  const damaged = readFileSync(fileIn(folder, /\.log$/));
  expect(await gamesIn(folder, ["--salvage"])).toBeGreaterThan(80);
  expect(readFileSync(fileIn(folder, /\.damaged/))).toEqual(damaged);
});

test("a whole folder opens, also with a note in it and an unfinished last write", async () => {
  const folder = copyOfOriginal();
  writeFileSync(join(folder, "README.txt"), "backup of the games");
  const log = fileIn(folder, /\.log$/);
  truncateSync(log, statSync(log).size - 20);
  expect(await gamesIn(folder)).toBe(119);
});

// A limit on the size of files stands in for a full disk, since it needs no privileges. Writes fail alike under both.
test.runIf(spawnSync("prlimit").status === 0)(
  "while writes fail it answers 503, and nothing acknowledged is lost",
  async () => {
    const server = await startServer(["--log-level", "silent"]);
    onTestFinished(() => server.stop());
    const api = clientFor(server.origin);
    const limitFiles = (bytes) => spawnSync("prlimit", ["--pid", String(server.pid), `--fsize=${bytes}:`]);
    const acknowledged = [];
    async function create() {
      const { status, headers } = await api.post("/v1/marbles");
      if (status === 201) acknowledged.push(headers.get("location"));
      return status;
    }
    await Promise.all(Array.from({ length: 20 }, create));
    limitFiles(100);
    for (let attempt = 0; attempt < 3; attempt++) expect(await create()).toBe(503);
    await expect.poll(() => server.output).toMatch(/the table failed.*File too large/);

    limitFiles("unlimited");
    await expect.poll(create).toBe(201);
    await server.restart();
    for (const path of acknowledged) expect((await api.get(path)).status).toBe(200);
    expect(server.output).not.toMatch(/\n\s+at /);
  },
);
