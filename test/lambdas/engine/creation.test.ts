import { randomUUID } from "node:crypto";
import { ScanCommand } from "@aws-sdk/client-dynamodb";
import { afterEach, expect, onTestFinished, test, vi } from "vitest";
import { FEATURES } from "../../../lambdas/features/index.js";
import keyed from "../../cases/keyed-ids-1.2.0.json" with { type: "json" };
import { useApp } from "../../support/app.js";
import { TWO_PEOPLE } from "../../support/client.js";
import { DROPPED, gather, interruptOnce } from "../../support/proxy.js";

const { api, table, proxy, clock, queued, drain, logs, counted, services } = await useApp();
afterEach(proxy.heal);

test.each(["/v1/marbles", "/v1/noel", "/v1/noel/self-play", "/v1/benchmarks", "/v1/arena"])(
  "copies of one POST %s that arrive at once make one thing",
  async (route) => {
    const key = randomUUID();
    counted.length = 0;
    gather(proxy, "PutItem", 4);
    const replies = await Promise.all(
      [key, key, `"${key}"`, key.toUpperCase()].map((key) => api.post(route, {}, { key })),
    );
    for (const { status, body } of replies) expect([status, body]).toEqual([replies[0].status, replies[0].body]);
    expect(counted).toEqual(["Created"]);
    const { Items } = await table.client.send(new ScanCommand({ TableName: table.name }));
    expect(JSON.stringify([Items, logs, replies[0].body])).not.toContain(key);
  },
);

test("a retry gives the game as it now stands, and the same access", async () => {
  const start = () =>
    api.create("/v1/marbles", { players: TWO_PEOPLE }, { key: "01943a7e-5b2c-7d41-9f3e-8c6b1a2d4e5f" });
  const game = await start();
  await game.act("moves", { take: 1 });
  expect((await start()).created).toMatchObject({ id: game.id, version: 2, access: game.created.access });
});

test.each([
  ["a key that could be guessed", "1", {}],
  ["a UUID of version 1", "c232ab00-9414-11ec-b3c8-9f6bdeced846", {}],
  ["a key over the limit of an action's", "k".repeat(200), {}],
  ["another body", randomUUID(), { marbles: 9 }],
])("%s makes a new game", async (_, key, body) => {
  const first = await api.create("/v1/marbles", {}, { key });
  expect((await api.create("/v1/marbles", body, { key })).id).not.toBe(first.id);
});

test("a retry queues a job that was stored and never queued", async () => {
  await drain();
  const key = randomUUID();
  interruptOnce(proxy, "PutItem", () => Object.assign(proxy, { intercept: () => DROPPED }), { afterEffect: true });
  expect([(await api.post("/v1/benchmarks", { games: 5 }, { key })).status, queued]).toEqual([503, []]);
  proxy.heal();
  const job = await api.create("/v1/benchmarks", { games: 5 }, { key });
  await drain();
  expect((await job.view()).status).toBe("done");
});

test("a key whose game has expired makes one new game", async () => {
  const key = randomUUID();
  const start = async () => (await api.create("/v1/marbles", {}, { key })).id;
  const expired = await start();
  clock.advance(91 * 86_400);
  const fresh = await start();
  expect(fresh).not.toBe(expired);
  expect(await start()).toBe(fresh);
});

test("a retry while the queue is failing leaves a running job to run on", async () => {
  const key = randomUUID();
  const job = await api.create("/v1/benchmarks", { games: 300 }, { key });
  await drain(1);
  const { send } = services.queue;
  services.queue.send = () => Promise.reject(new Error("The queue is down"));
  await api.post("/v1/benchmarks", { games: 300 }, { key });
  services.queue.send = send;
  expect((await job.view()).status).toBe("running");
  await drain();
  expect((await job.view()).status).toBe("done");
});

test.each(keyed.creations)(
  "a key gives the id and the token that 1.2.0 gave: $route $body",
  async ({ route, body, id, token }) => {
    const { created } = await api.create(route, body, { key: keyed.key });
    expect([created.id, created.access[0]?.token]).toEqual([id, token]);
  },
);

test("a field that a later release adds with a default makes no second game of a retry", async () => {
  const key = randomUUID();
  const { id } = await api.create("/v1/marbles", { marbles: 9 }, { key });
  const route = FEATURES.flatMap(({ routes }) => routes).find(
    ({ method, path }) => method === "POST" && path === "/v1/marbles",
  );
  const parse = route.body.safeParse.bind(route.body);
  const later = vi.spyOn(route.body, "safeParse").mockImplementation((...input) => {
    const parsed = parse(...input);
    return { ...parsed, data: { colour: "blue", ...parsed.data } };
  });
  onTestFinished(() => later.mockRestore());
  expect((await api.create("/v1/marbles", { marbles: 9 }, { key })).id).toBe(id);
  expect(later).toHaveBeenCalled();
});
