import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { chmodSync, readdirSync, readFileSync, readlinkSync, statSync } from "node:fs";
import { request } from "node:http";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { needsOwnKey } from "../../cli/serve/command.js";
import { ensureTable, tableAt } from "../../cli/serve/table/endpoint-table.js";
import { range } from "../../core/numbers.js";
import { NEVER } from "../../lambdas/store/format.js";
import { addTimer, timersUntil } from "../../lambdas/store/timers.js";
import { clientFor, refusal, TWO_PEOPLE } from "../support/client.js";
import { scratchFolder, startServer } from "../support/command.js";
import { startDynalite } from "../support/dynalite.js";
import { hang, startProxy } from "../support/proxy.js";

const isLinux = process.platform === "linux";

async function serve(flags) {
  const server = await startServer(flags);
  onTestFinished(() => server.stop());
  return [server, clientFor(server.origin)];
}

const pathsIn = (folder) => [folder, ...readdirSync(folder).map((name) => join(folder, name))];

test.runIf(isLinux)("the server's own port is the only one that it listens on", async () => {
  const [{ pid, port }, api] = await serve();
  await api.post("/v1/noel/self-play", {});
  const own = readdirSync(`/proc/${pid}/fd`).map((fd) => readlinkSync(`/proc/${pid}/fd/${fd}`));
  const sockets = ["tcp", "tcp6"]
    .flatMap((kind) => readFileSync(`/proc/net/${kind}`, "utf8").split("\n"))
    .map((line) => line.trim().split(/\s+/));
  const listening = sockets.filter((columns) => columns[3] === "0A" && own.includes(`socket:[${columns[9]}]`));
  expect(listening.map(([, address]) => Number.parseInt(address.split(":")[1], 16))).toEqual([Number(port)]);
  const asDynamoDb = await fetch(api.origin, {
    method: "POST",
    headers: { "X-Amz-Target": "DynamoDB_20120810.Scan" },
    body: '{"TableName": "marbles-noel"}',
  });
  expect(asDynamoDb.status).toBe(405);
});

test.runIf(process.platform !== "win32")(
  "only its owner can read the data folder, and an open one is tightened",
  async () => {
    const [server, api] = await serve();
    const { path } = await api.create("/v1/marbles");
    const openToOthers = () => pathsIn(server.data).filter((each) => statSync(each).mode & 0o077);
    await server.stop();
    expect(openToOthers()).toEqual([]);
    for (const each of pathsIn(server.data)) chmodSync(each, 0o755);
    await server.start();
    expect([openToOthers(), (await api.get(path)).status]).toEqual([[], 200]);
  },
);

// Only root may trace a process that is not its own child.
test.runIf(process.getuid?.() === 0 && spawnSync("strace", ["true"]).status === 0)(
  "a move is answered only after a sync, which moves that come together share",
  async () => {
    const [server, api] = await serve();
    const games = await Promise.all(range(0, 17).map(() => api.create("/v1/marbles", { players: TWO_PEOPLE })));
    // Each sync is made slow, so that the others must queue behind it.
    const tracer = spawn("strace", [
      "-f",
      "-p",
      server.pid,
      "-e",
      "trace=fdatasync,fsync,ftruncate,write,writev",
      "-e",
      "inject=fdatasync,fsync:delay_enter=100000",
    ]);
    let trace = "";
    tracer.stderr.on("data", (chunk) => {
      trace += chunk;
    });
    await expect.poll(() => trace).toContain("attached");
    await games.pop().act("moves", { take: 1 });
    await expect.poll(() => trace).toMatch(/ftruncate[\s\S]*sync.*= 0[\s\S]*HTTP\/1.1 200/);
    trace = "";
    await Promise.all(games.map((game) => game.act("moves", { take: 1 })));
    tracer.kill();
    await once(tracer, "close");
    // A commit ends by emptying the journal.
    expect(trace.match(/ftruncate/g).length).toBeLessThan(games.length / 2);
  },
);

test.each([["--public-url", "https://games.example"]])(
  "with %s and no key, a key is made, kept and needed",
  async (...flags) => {
    const [server, api] = await serve(flags);
    const token = readFileSync(join(server.data, "operator-key"), "utf8").trim();
    await server.restart();
    expect(refusal(await api.post("/v1/benchmarks", {}))).toBe("401 unauthorized");
    const job = await api.create("/v1/benchmarks", { games: 1 }, { token });
    expect((await api.send("DELETE", job.path, { token })).status).toBe(204);
    await expect.poll(() => server.output.match(/operator-key/g)).toHaveLength(2);
    expect(server.output).not.toContain(token);
  },
);

test.each([
  ["0.0.0.0", true],
  ["::", true],
  ["192.168.1.20", true],
  ["nas.local", true],
  ["127.0.0.1", false],
  ["localhost", false],
  ["::1", false],
])("a server on %s needs a key of its own: %s", (host, needs) => expect(needsOwnKey({ host })).toBe(needs));

test("another site's page cannot start a benchmark on a server with no key, and may still play", async () => {
  const [{ origin }] = await serve(["--allow-host", "nas.example"]);
  const statusOf = (path, headers) =>
    new Promise((resolve) => {
      const body = path === "benchmarks" ? '{"games": 1}' : "{}";
      request(`${origin}/v1/${path}`, { method: "POST", headers }, (reply) => resolve(reply.resume().statusCode)).end(
        body,
      );
    });
  for (const headers of [{ Origin: "https://other.example" }, { Origin: "null" }, { Host: "other.example" }])
    expect([await statusOf("benchmarks", headers), await statusOf("marbles", headers)]).toEqual([403, 201]);
  for (const headers of [{}, { Origin: origin }, { Host: "nas.example:3000", Origin: "http://nas.example:3000" }])
    expect(await statusOf("benchmarks", headers)).toBe(202);
});

test.runIf(isLinux)("SIGTERM to `npm start` stops the server cleanly", async () => {
  const data = scratchFolder();
  const npm = spawn("npm", ["start", "--silent", "--", "--port", "0", "--data", data]);
  await once(npm.stdout, "data");
  npm.kill("SIGTERM");
  // The server holds the pipe open for as long as it runs.
  await once(npm.stdout.resume(), "close");
  expect(readdirSync(data)).toEqual(["games.db"]);
});

test("it serves while timers that were due at its start are still to be run", async () => {
  const database = await startDynalite();
  const proxy = await startProxy(database.endpoint);
  onTestFinished(() => proxy.close().then(database.close));
  const table = tableAt(database.endpoint);
  await ensureTable(table);
  await addTimer(table, { at: Date.now() - 60_000, feature: "marbles", id: "a".repeat(25), revision: 1 }, NEVER);
  // The timer's round hangs, as one of thousands would seem to.
  let isHeld = false;
  proxy.intercept = ({ input, forward }) => {
    if (!input.Key?.pk.S.endsWith("aaaaa")) return forward();
    isHeld = true;
    return hang();
  };
  const server = await startServer(["--dynamodb-endpoint", proxy.endpoint]);
  onTestFinished(() => server.stop("SIGKILL"));
  await expect.poll(() => isHeld).toBe(true);
  await clientFor(server.origin).create("/v1/marbles");
  expect([server.output, await timersUntil(table, Date.now())]).toEqual([
    expect.not.stringContaining("timer"),
    [expect.anything()],
  ]);
});
