import { ScanCommand } from "@aws-sdk/client-dynamodb";
import { afterEach, describe, expect, onTestFinished, test } from "vitest";
import { tableAt } from "../../../cli/serve/table/endpoint-table.js";
import { removeExpired } from "../../../lambdas/store/sweep.js";
import { useApp } from "../../support/app.js";
import { refusal, TWO_PEOPLE } from "../../support/client.js";
import { DROPPED, gather, hang, interruptOnce, SERVER_ERROR, THROTTLED } from "../../support/proxy.js";

const { api, clock, proxy, table, logs, services } = await useApp();
afterEach(proxy.heal);

const DAY = 86_400;
const start = (players = TWO_PEOPLE) => api.create("/v1/marbles", { marbles: 500, players });
const VERSUS_COMPUTER = [{ name: "Ana" }, { computer: "perfect" }];
const times = (count, send) => Promise.all(Array.from({ length: count }, (_, i) => send(i)));

test("checks run in the contract's order", async () => {
  const game = await start();
  await game.act("moves", { take: 1 }, { key: "used" });
  const stale = { "If-Match": '"1"' };
  const replies = [
    await api.post(`/v1/marbles/${"0".repeat(25)}/moves`, { take: "x" }),
    await api.post(`${game.path}/moves`, { take: "x" }),
    await game.act("moves", { take: "x" }, { token: "wrong" }),
    await game.act("moves", { take: "x" }, { key: "used", headers: stale }),
    await game.act("moves", { take: 9 }, { key: "used", headers: stale }),
    await game.act("moves", { take: 9 }, { headers: stale }),
    await game.act("moves", { take: 9 }),
    await game.act("moves", { take: 9 }, { seat: 1 }),
  ];
  expect(replies.map(refusal)).toEqual([
    "404 not_found",
    "401 unauthorized",
    "403 forbidden",
    "400 invalid_request",
    "422 idempotency_mismatch",
    "412 stale_version",
    "409 not_your_turn",
    "422 illegal_move",
  ]);
  expect(await game.view()).toMatchObject({ version: 2, you: null });
});

test("tokens are stored only as hashes, are never logged, and a wrong one only watches", async () => {
  const game = await start();
  await game.act("moves", { take: 1 });
  const stored = JSON.stringify((await table.client.send(new ScanCommand({ TableName: table.name }))).Items);
  expect(stored).toContain(game.id);
  for (const token of Object.values(game.tokens)) expect(stored + JSON.stringify(logs)).not.toContain(token);
  expect(JSON.stringify(logs)).not.toContain(game.id);
  expect((await api.get(game.path, { token: "wrong" })).body.you).toBeNull();
  expect(game.created.access[1].link).toBe(`${api.origin}/play/marbles/${game.id}#${game.tokens[1]}`);
});

test("a tag is known again after a compressing proxy has rewritten it", async () => {
  const game = await start();
  const unchanged = await api.get(game.path, { headers: { "If-None-Match": '"0", W/"1"' } });
  expect([unchanged.status, ...["etag", "vary", "cache-control"].map((name) => unchanged.headers.get(name))]).toEqual([
    304,
    '"1"',
    "Authorization, Accept-Language",
    "private, no-cache",
  ]);
  for (const tag of ['W/"1"', '"1-gzip"', 'W/"1-br"']) {
    expect((await api.get(game.path, { headers: { "If-None-Match": tag } })).status).toBe(304);
    expect(refusal(await game.act("moves", { take: 9 }, { headers: { "If-Match": tag } }))).toBe("422 illegal_move");
  }
  expect(refusal(await game.act("moves", { take: 1 }, { headers: { "If-Match": 'W/"2"' } }))).toBe("412 stale_version");
  expect((await game.act("moves", { take: 1 }, { headers: { "If-Match": '"1"' } })).headers.get("etag")).toBe(
    '"2.seat0"',
  );
});

test("a tag stands for one seat's view in one language, and any of them serves If-Match", async () => {
  const game = await start();
  const viewers = [undefined, game.tokens[0], game.tokens[1]].flatMap((token) =>
    ["en", "fr"].map((language) => ({ token, language })),
  );
  const read = ({ token, language }, tag = '"0"') =>
    api.get(game.path, { token, headers: { "Accept-Language": language, "If-None-Match": tag } });
  for (const owner of viewers) {
    const tag = (await read(owner)).headers.get("etag");
    for (const viewer of viewers) expect((await read(viewer, tag)).status).toBe(viewer === owner ? 304 : 200);
    expect(refusal(await game.act("moves", { take: 9 }, { headers: { "If-Match": tag } }))).toBe("422 illegal_move");
  }
});

describe("races and retries", () => {
  test("of 20 moves at once on one turn, exactly one is accepted", async () => {
    const game = await start();
    gather(proxy, "PutItem", 20);
    const replies = await times(20, (i) => game.act("moves", { take: 1 + (i % 3) }));
    expect(replies.map(({ status }) => status).sort()).toEqual([200, ...Array(19).fill(409)]);
    expect((await game.view()).moves).toEqual(replies.find(({ status }) => status === 200).body.moves);
  });

  test("one key is applied once, however it is quoted and however many copies arrive at once", async () => {
    const game = await start(VERSUS_COMPUTER);
    gather(proxy, "PutItem", 10);
    const replies = await times(10, (i) =>
      game.act("moves", { take: i % 2 ? 1 : "1" }, { key: i % 3 ? "k" : '"k"', headers: { "If-Match": '"1"' } }),
    );
    expect(replies.map(({ status, body }) => [status, body.version])).toEqual(Array(10).fill([200, 2]));
    expect(refusal(await game.act("resign", {}, { key: "k" }))).toBe("422 idempotency_mismatch");
  });

  test("the last 16 keys are remembered, whatever comes between them", async () => {
    const game = await start(VERSUS_COMPUTER);
    for (let i = 0; i < 16; i++)
      for (const key of [`key ${i}`, undefined, undefined]) await game.act("moves", { take: 1 }, { key });
    expect((await game.act("moves", { take: 1 }, { key: "key 0" })).body.version).toBe(49);
  });

  test("two seats may use the same key", async () => {
    const game = await start();
    for (const seat of [0, 1]) await game.act("moves", { take: 1 }, { seat, key: "1" });
    expect((await game.view()).moves.length).toBe(2);
  });

  test("a write that loses a race is never applied to the newer state", async () => {
    const game = await start(VERSUS_COMPUTER);
    interruptOnce(proxy, "PutItem", () => game.act("moves", { take: 3 }));
    expect((await game.act("moves", { take: 1 })).body).toMatchObject({
      code: "conflict",
      current: { version: 2, moves: [{ take: 3 }, {}] },
    });
  });

  test("a write whose reply is lost is a success, even if the opponent has moved since", async () => {
    const game = await start();
    interruptOnce(proxy, "PutItem", () => game.act("moves", { take: 3 }, { seat: 1 }), { afterEffect: true });
    expect((await game.act("moves", { take: 1 })).body).toMatchObject({
      version: 3,
      moves: [{ take: 1 }, { take: 3 }],
    });
  });

  test("a rematch that was left half made is finished by the next to ask", async () => {
    const game = await start();
    await game.act("resign");
    proxy.intercept = ({ input, forward }) => (input.Item?.pk.S.endsWith(game.id) ? SERVER_ERROR : forward());
    expect(refusal(await game.act("rematch"))).toBe("503 unavailable");
    proxy.heal();
    expect((await game.act("rematch", {}, { seat: 1 })).body.id).toBe((await game.view()).rematch);
  });
});

test.each([
  ["down", () => DROPPED],
  ["failing", () => SERVER_ERROR],
  ["throttling", () => THROTTLED],
  ["hanging", hang],
])("with the store %s a call gets a bare 503, and works again once the store does", async (_, fault) => {
  const game = await start();
  const patient = services.table;
  onTestFinished(() => Object.assign(services, { table: patient }));
  // With the product's own time-outs.
  services.table = tableAt(proxy.endpoint);
  proxy.intercept = fault;
  const reply = await game.act("moves", { take: 1 }, { key: "k" });
  expect([refusal(reply), reply.headers.get("retry-after")]).toEqual(["503 unavailable", "1"]);
  expect(reply.text).not.toMatch(/Injected|127\.0|dynamo/i);
  expect(logs.at(-1)).toMatchObject({
    level: "error",
    requestId: reply.headers.get("x-request-id"),
    cause: expect.any(String),
  });
  proxy.heal();
  expect((await game.act("moves", { take: 1 }, { key: "k" })).body.version).toBe(2);
});

test("a game expires 90 days after its last change, and is then swept away", async () => {
  const game = await start();
  const run = await api.create("/v1/arena");
  clock.advance(89 * DAY);
  await Promise.all([game.act("moves", { take: 1 }), run.act("games/1/guesses", { guess: "00000" })]);
  clock.advance(2 * DAY);
  expect([
    (await api.get(game.path)).status,
    (await api.get(run.path)).status,
    (await api.get(`${run.path}/games/1`)).status,
  ]).toEqual([200, 404, 404]);
  await removeExpired(table, services.now());
  const { Items } = await table.client.send(new ScanCommand({ TableName: table.name }));
  // The first game of a series, from a test above, is kept longer.
  expect(Items.filter(({ body }) => !body.S.includes('"latest"')).map(({ pk }) => pk.S)).toEqual([
    `marbles#${game.id}`,
  ]);
  clock.advance(89 * DAY);
  expect(refusal(await game.act("moves", { take: 1 }, { seat: 1 }))).toBe("404 not_found");
});
