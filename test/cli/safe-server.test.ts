import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { chmodSync, readdirSync, readFileSync, readlinkSync, statSync, utimesSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { needsOwnKey } from "../../cli/serve/command.js";
import { noteCleanStop } from "../../cli/serve/table/data-folder.js";
import { openEmbeddedTable } from "../../cli/serve/table/embedded-table.js";
import { localTable } from "../../cli/serve/wiring.js";
import { range } from "../../core/numbers.js";
import { itemHeader, NEVER } from "../../lambdas/store/format.js";
import { ensureTable } from "../../lambdas/store/table-admin.js";
import { addTimer, timersUntil } from "../../lambdas/store/timers.js";
import { clientFor, refusal, TWO_PEOPLE } from "../support/client.js";
import { startServer } from "../support/command.js";
import { startDynalite } from "../support/dynalite.js";
import { hang, startProxy } from "../support/proxy.js";

const isLinux = process.platform === "linux";

async function serve(flags) {
  const server = await startServer(flags);
  onTestFinished(() => server.stop());
  return [server, clientFor(server.origin)];
}

const pathsIn = (folder) => [folder, ...readdirSync(folder).map((name) => join(folder, name))];

/** For a folder whose server is stopped. */
async function inTable(folder, change) {
  const { call, close } = await openEmbeddedTable(folder);
  await change(localTable(call));
  await close();
}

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
      "trace=fdatasync,fsync,write,writev",
      "-e",
      "inject=fdatasync,fsync:delay_enter=300000",
    ]);
    let trace = "";
    tracer.stderr.on("data", (chunk) => {
      trace += chunk;
    });
    await expect.poll(() => trace).toContain("attached");
    await games.pop().act("moves", { take: 1 });
    await expect.poll(() => trace).toMatch(/sync.*= 0[\s\S]*HTTP\/1.1 200/);
    trace = "";
    await Promise.all(games.map((game) => game.act("moves", { take: 1 })));
    tracer.kill();
    await once(tracer, "close");
    expect(trace.match(/sync.*= 0/g).length).toBeLessThan(games.length / 2);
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

test.each([
  [
    "its own note",
    (table, aliveAt) =>
      table.put(
        { ...itemHeader({ pk: "server", sk: "uptime" }, NEVER), aliveAt: { N: String(aliveAt) }, stops: { S: "[]" } },
        { expression: "attribute_exists(pk)" },
      ),
  ],
  ["the files of a release that kept none", (table) => table.delete({ pk: "server", sk: "uptime" })],
])("a server that was off overnight, going by %s, has cost nobody their clock", async (_, noteStop) => {
  const [server, api] = await serve();
  const game = await api.create("/v1/marbles", { players: TWO_PEOPLE, turnSeconds: 600, strictClock: true });
  await server.stop();
  // No test can wait for a night, so what is stored is put back by one.
  const night = 10 * 3_600_000;
  await inTable(server.data, async (table) => {
    const item = await table.get({ pk: `marbles#${game.id}`, sk: "game" });
    await table.put(
      { ...item, body: { S: item.body.S.replace(/(?<=[:[,])\d{13}\b/g, (time) => time - night) } },
      { expression: "attribute_exists(pk)" },
    );
    await noteStop(table, Date.now() - night);
  });
  noteCleanStop(server.data);
  for (const path of pathsIn(server.data)) utimesSync(path, new Date(Date.now() - night), new Date(Date.now() - night));
  await server.start();
  const { status, deadline } = await game.view();
  expect([status, Math.round((Date.parse(deadline) - Date.now()) / 60_000)]).toEqual(["playing", 10]);
});

test("it serves while timers that were due at its start are still to be run", async () => {
  const database = await startDynalite();
  const proxy = await startProxy(database.endpoint);
  onTestFinished(() => proxy.close().then(database.close));
  const table = localTable(database.endpoint);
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
