import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { cpSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, onTestFinished, test } from "vitest";
import { openDataFolder } from "../../cli/serve/table/data-folder.js";
import { range } from "../../core/numbers.js";
import { itemHeader, NEVER } from "../../lambdas/store/format.js";
import { clientFor, TWO_PEOPLE } from "../support/client.js";
import { MAIN, ServerProcess, scratchFolder, startServer } from "../support/command.js";
import { sized } from "../support/depth.js";

/** Games in a database that is larger than SQLite's cache, so that reading them reaches the disk. */
async function largeFolder() {
  const server = await startServer();
  const api = clientFor(server.origin);
  const games = await Promise.all(
    range(0, 8).map(() => api.create("/v1/marbles", { marbles: 99, players: TWO_PEOPLE })),
  );
  await server.stop();
  const { database, close } = await openDataFolder(server.data);
  database.transaction(() => {
    for (const key of range(0, 1500).map((n) => ({ pk: `padding#${n}`, sk: "padding" })))
      database.store(key, JSON.stringify({ ...itemHeader(key, NEVER), body: { S: "x".repeat(3000) } }));
  });
  close();
  return { folder: server.data, games };
}

/** Makes the system calls of a running server fail on its database's files. Gives a function that ends that. */
async function injectFault({ pid, data }, call, when) {
  const paths = ["games.db", "games.db-journal"].flatMap((name) => ["-P", join(data, name)]);
  const tracer = spawn("strace", [
    "-p",
    pid,
    ...paths,
    "-e",
    `trace=${call}`,
    "-e",
    `inject=${call}:error=EIO:when=${when}`,
  ]);
  let trace = "";
  tracer.stderr.on("data", (chunk) => {
    trace += chunk;
  });
  await expect.poll(() => trace).toContain("attached");
  return async () => {
    tracer.kill();
    await once(tracer, "close");
    return trace;
  };
}

// Only root may trace a process that is not its own child.
describe.runIf(process.getuid?.() === 0 && spawnSync("strace", ["true"]).status === 0)("a failing disk", () => {
  let prepared: ReturnType<typeof largeFolder>;

  // A number fails that one call. `2+3` fails every third from the second on, and so some of SQLite's recovery too.
  const moments = sized(["1", "3+4"], ["1", "2", "3", "4", "7", "1+", "2+3", "3+4", "4+5", "9+11"]);
  const writeFaults = ["pwrite64", "fsync", "ftruncate"].flatMap((call) => moments.map((when) => [call, when]));
  const faults = [["pread64", "1"], ["pread64", "2+"], ...writeFaults];

  test.each(faults)("whose %s fails at %s gives 503, and every acknowledged move is kept", async (call, when) => {
    prepared ??= largeFolder();
    const { folder, games } = await prepared;
    const data = scratchFolder();
    cpSync(folder, data, { recursive: true });
    const server = await new ServerProcess(["--log-level", "info"], MAIN, data).start();
    onTestFinished(() => server.stop("SIGKILL"));
    // The sweep at the start reads the whole table, which leaves no game in the cache.
    await expect.poll(() => server.output).toContain("expired items removed");
    const api = clientFor(server.origin);
    const acknowledged = games.map(() => 0);
    async function move(index) {
      const { path, tokens } = games[index];
      const moves = acknowledged[index];
      const { status } = await api.post(
        `${path}/moves`,
        { take: 1 },
        { token: tokens[moves % 2], key: `move ${moves}` },
      );
      if (status === 200) acknowledged[index]++;
      return status;
    }

    const heal = await injectFault(server, call, when);
    const statuses = new Set();
    for (const turn of range(0, 3 * games.length)) statuses.add(await move(turn % games.length));
    expect(await heal()).toContain("INJECTED");
    statuses.delete(200);
    expect([...statuses]).toEqual([503]);

    // The same server goes on once the disk does, and a retry counts once whether or not its first try had landed.
    for (const index of games.keys()) expect(await move(index)).toBe(200);
    await server.stop(when === "1" ? "SIGTERM" : "SIGKILL");
    await server.start();
    const stored = await Promise.all(games.map(async ({ path }) => (await api.get(path)).body.moves.length));
    expect(stored).toEqual(acknowledged);
  });
});
