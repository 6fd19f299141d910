import { randomUUID } from "node:crypto";
import { ScanCommand } from "@aws-sdk/client-dynamodb";
import { beforeEach, expect, onTestFinished, test } from "vitest";
import { useApp } from "../../support/app.js";
import { metered } from "../../support/capacity.js";
import { clientFor, refusal, TWO_PEOPLE } from "../../support/client.js";
import { startServer } from "../../support/command.js";
import { DENIED, gather } from "../../support/proxy.js";

const { api, clock, table, proxy, logs, counted, services, drain } = await useApp({
  operatorKey: "sesame",
  allowances: { caller: 10, total: 25 },
});
beforeEach(() => clock.advance(3600 - ((services.now() / 1000) % 3600) + 1));

const from = (address, token) => ({ token, headers: { "X-Forwarded-For": address } });
const create = (address, token) => api.post("/v1/marbles", {}, from(address, token));
const accepted = async (count, send) =>
  (await Promise.all(Array.from({ length: count }, (_, i) => send(i)))).filter(({ status }) => status < 300).length;

test("racing requests cannot overspend, one caller's 429 leaves others alone, and the next hour starts afresh", async () => {
  expect(await accepted(40, () => create("192.0.2.1"))).toBe(10);
  const refused = await create("192.0.2.1");
  expect([refusal(refused), refused.body.detail]).toEqual([
    "429 rate_limited",
    expect.stringMatching(/Your network.*60 minutes/),
  ]);
  expect(await accepted(10, () => create("192.0.2.2"))).toBe(10);
  clock.advance(Number(refused.headers.get("retry-after")));
  expect((await create("192.0.2.1")).status).toBe(201);
});

test("all callers together cannot pass the total, which the operator's key is exempt from", async () => {
  expect(await accepted(60, (i) => create(`192.0.2.${i}`))).toBe(25);
  expect((await create("192.0.2.99")).body.detail).toMatch(/^This server/);
  expect([(await create("192.0.2.99", "guess")).status, (await create("192.0.2.99", "sesame")).status]).toEqual([
    429, 201,
  ]);
});

test.each([
  ["one IPv6 /64", (i) => `2001:db8:0:1:${i}::1`, 10],
  ["two IPv6 /64s", (i) => `2001:DB8:0:${i % 2}::1`, 20],
  ["one IPv4 address, however it is written", (i) => ["192.0.2.1", "::ffff:192.0.2.1", "192.0.2.1:443"][i % 3], 10],
  ["one last address, whatever comes before it", (i) => `10.0.0.${i}, 192.0.2.1`, 10],
])("a caller is %s", async (_, address, count) => expect(await accepted(24, (i) => create(address(i)))).toBe(count));

test("games in progress go on past the allowance, and a move is still one read and one write", async () => {
  const game = await api.create("/v1/marbles", { players: TWO_PEOPLE });
  const run = await api.create("/v1/arena", { games: 9 });
  expect((await api.post("/v1/noel")).status).toBe(429);
  expect(
    (await metered(proxy, async () => expect((await game.act("moves", { take: 1 })).status).toBe(200))).calls,
  ).toBe("Get Put");
  const free = [
    run.act("games/1/guesses", { guess: "12345" }),
    api.get(run.path),
    api.get(game.path),
    api.post("/v1/poll", { games: [{ game: "marbles", id: game.id }] }),
    api.post("/v1/noel/solve"),
    api.get(/src="(.*?)"/.exec((await api.get("/")).text)[1]),
  ];
  expect((await Promise.all(free)).map(({ status }) => status)).toEqual(Array(6).fill(200));
});

test("every expensive request has a price", async () => {
  const asOperator = { token: "sesame" };
  const job = await api.create("/v1/benchmarks", { length: 4, games: "all" }, asOperator);
  const run = await api.create("/v1/arena", { games: 500 }, asOperator);
  const game = await api.create("/v1/marbles", {}, asOperator);
  await Promise.all([drain(), game.act("resign"), accepted(10, () => api.post("/v1/marbles"))]);
  const swagger = /src="(\S*swagger.*?)"/.exec((await api.get("/docs")).text)[1];
  const requests = {
    report: api.get(run.path),
    "a refused finish": run.act("finish", {}, { headers: { "If-Match": '"9"' } }),
    transcripts: api.get(`${run.path}/games`),
    rows: api.get(`${job.path}/games`),
    poll: api.post("/v1/poll", { games: Array(100).fill({ game: "marbles", id: game.id }) }),
    search: api.post("/v1/noel/solve", { length: 6 }),
    rematch: game.act("rematch"),
    asset: api.get(swagger),
    document: api.get("/openapi.json"),
  };
  for (const [name, reply] of Object.entries(requests)) expect((await reply).status, name).toBe(429);
  expect((await api.post("/v1/arena", { games: 11 })).body).toMatchObject({
    exceedsAllowance: true,
    detail: expect.stringMatching(/costs 11 points.* is 10/),
  });
});

test("a finish that is refused leaves the run open, and one that is paid for is not refused afterwards", async () => {
  const run = await api.create("/v1/arena", { games: 10 });
  expect([refusal(await run.act("finish")), (await run.view()).status]).toEqual(["429 rate_limited", "running"]);
  clock.advance(3600);
  expect((await run.act("finish")).body.status).toBe("done");
});

test("racing finishes each pay for the games that they try to close", async () => {
  const run = await api.create("/v1/arena", { games: 10 }, { token: "sesame" });
  gather(proxy, "UpdateItem", 20);
  expect([await accepted(20, () => run.act("finish")), (await run.view()).status]).toEqual([3, "done"]);
});

test.each([
  ["/v1/marbles", {}, 9],
  ["/v1/arena", { games: 10 }, 0],
])(
  "a retried creation at %s is charged once, and is answered when the allowance is spent",
  async (route, body, left) => {
    const key = randomUUID();
    const { id } = (await api.post(route, body, { key })).body;
    for (let retry = 0; retry < 3; retry++) await api.post(route, body, { key });
    expect(await accepted(12, () => api.post("/v1/noel"))).toBe(left);
    expect(await api.post(route, body, { key })).toMatchObject({ status: 201, body: { id } });
  },
);

test("copies of a creation that race are charged once, and a refused creation or rematch not at all", async () => {
  const key = randomUUID();
  const game = await api.create("/v1/marbles", {}, { token: "sesame" });
  await game.act("resign");
  gather(proxy, "PutItem", 5);
  expect(await accepted(5, () => api.post("/v1/marbles", {}, { key }))).toBe(5);
  expect(refusal(await api.post("/v1/noel", { firstGuess: "12" }))).toBe("400 invalid_request");
  expect(refusal(await game.act("rematch", {}, { headers: { "If-Match": '"9"' } }))).toBe("412 stale_version");
  expect(await accepted(12, () => api.post("/v1/noel"))).toBe(9);
});

test("a creation that fails in the store, and is sent again at once, is charged once", async () => {
  const key = randomUUID();
  proxy.intercept = ({ input, forward }) => (input.Item?.pk.S.startsWith("marbles") ? DENIED : forward());
  expect((await api.post("/v1/marbles", {}, { key })).status).toBe(503);
  proxy.heal();
  await api.create("/v1/marbles", {}, { key });
  expect(await accepted(12, () => api.post("/v1/noel"))).toBe(9);
});

test("two players who ask for a rematch at once pay for one", async () => {
  const game = await api.create("/v1/marbles", { players: TWO_PEOPLE }, { token: "sesame" });
  await game.act("resign");
  gather(proxy, "PutItem", 2);
  expect(await accepted(2, (seat) => game.act("rematch", {}, { seat }))).toBe(2);
  expect(await accepted(12, () => api.post("/v1/noel"))).toBe(9);
});

test("each caller's first refusal in an hour is logged at warn, and every one is counted", async () => {
  [logs.length, counted.length] = [0, 0];
  const refuseTwice = (address) => accepted(2, () => api.post("/v1/arena", { games: 11 }, from(address)));
  await Promise.all(["192.0.2.1", "192.0.2.2"].map(refuseTwice));
  clock.advance(3600);
  await refuseTwice("192.0.2.1");
  expect(logs.filter(({ level }) => level === "warn")).toEqual(
    Array(3).fill({
      level: "warn",
      message: "caller refused",
      code: "rate_limited",
      allowance: "caller",
      operation: "createRun",
      points: 11,
      limit: 10,
    }),
  );
  expect(counted).toEqual(Array(6).fill("RateLimited"));
});

test("an MCP batch costs a point for each message, and each call pays its route's price", async () => {
  const start = (id) => ({ jsonrpc: "2.0", id, method: "tools/call", params: { name: "marbles_start" } });
  const batch = async (token) =>
    (
      await api.post("/mcp", [1, 2, 3, 4, 5, 6].map(start), { token, headers: { "Content-Type": "application/json" } })
    ).body.map(({ result }) => result.structuredContent?.status ?? result.content[0].text.split(":")[0]);
  expect(await batch()).toEqual([...Array(4).fill("playing"), "rate_limited", "rate_limited"]);
  expect(refusal(await api.post("/mcp", [start(1)]))).toBe("429 rate_limited");
  expect(await batch("sesame")).toEqual(Array(6).fill("playing"));
});

test("an address is stored only as a keyed hash, which expires within the hour", async () => {
  await create("198.51.100.77");
  const { Items } = await table.client.send(new ScanCommand({ TableName: table.name }));
  expect(JSON.stringify([Items, logs])).not.toContain("198.51.100");
  const expiries = Items.filter(({ pk }) => pk.S.startsWith("allowance")).map(({ expiresAt }) => Number(expiresAt.N));
  expect(Math.max(...expiries) - services.now() / 1000).toBeLessThanOrEqual(3600);
});

test.each([
  [[], 429],
  [["--trust-proxy"], 201],
])("with the flags %j, a second forwarded address gets %i", async (flags, status) => {
  const server = await startServer(["--caller-allowance", "1", ...flags]);
  onTestFinished(() => server.stop());
  const { post } = clientFor(server.origin);
  // Its clock is the real one, and the turn of an hour can renew the allowance once.
  const statuses = [];
  for (const last of [1, 2, 3]) statuses.push((await post("/v1/noel", {}, from(`192.0.2.${last}`))).status);
  expect(Math.max(...statuses)).toBe(status);
});
