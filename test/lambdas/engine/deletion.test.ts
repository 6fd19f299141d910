import { randomUUID } from "node:crypto";
import { afterEach, expect, onTestFinished, test } from "vitest";
import { removeExpired } from "../../../lambdas/store/sweep.js";
import { IS_ABSENT } from "../../../lambdas/store/table.js";
import { startApp, useApp } from "../../support/app.js";
import { refusal } from "../../support/client.js";
import { DENIED, interruptOnce } from "../../support/proxy.js";

const { api, table, proxy, drain, queued } = await useApp({ operatorKey: "sesame" });
afterEach(proxy.heal);

const KEY = { token: "sesame" };
const remove = ({ path }, options = KEY) => api.send("DELETE", path, options);

/** All that is left of a thing, but for a tombstone that holds none of its content. */
async function itemsOf({ path }) {
  const keys = await table.keysIn(path.slice(4).replace("benchmarks", "benchmark").replace("/", "#"));
  const items = await Promise.all(keys.map((key) => table.get(key)));
  return items.filter((item) => Object.keys(item).sort().join() !== "deletion,expiresAt,formatVersion,pk,sk");
}

test.each(["marbles", "noel", "benchmarks", "arena"])(
  "only the operator's key removes one of %s, and nothing of it is left",
  async (kind) => {
    const thing = await api.create(`/v1/${kind}`, {}, KEY);
    const other = await api.create(`/v1/${kind}`, {}, KEY);
    await drain();
    if (kind === "arena") await thing.act("finish");
    expect([refusal(await remove(thing, {})), refusal(await remove(thing, { token: thing.tokens[0] }))]).toEqual([
      "401 unauthorized",
      "403 forbidden",
    ]);
    expect((await remove(thing)).status).toBe(204);
    expect([await itemsOf(thing), (await api.get(thing.path)).status, (await remove(thing)).status]).toEqual([
      [],
      404,
      404,
    ]);
    expect((await api.get(other.path)).status).toBe(200);
  },
);

test.each(["marbles", "duels", "noel", "noel/self-play", "benchmarks", "arena"])(
  "a creation of %s that is retried after its deletion, however late, makes nothing",
  async (kind) => {
    const late = await startApp({ operatorKey: "sesame" });
    onTestFinished(late.close);
    const options = { ...KEY, key: randomUUID() };
    const { path } = await late.api.create(`/v1/${kind}`, {}, options);
    await late.api.send("DELETE", path, KEY);
    for (const days of [0, 400]) {
      late.clock.advance(days * 86_400);
      await removeExpired(late.table, late.services.now());
      expect([await late.api.post(`/v1/${kind}`, {}, options), await late.api.get(path)].map(refusal)).toEqual(
        Array(2).fill("404 not_found"),
      );
    }
  },
);

test("a copy of a creation whose write lands after the deletion makes nothing", async () => {
  const options = { key: randomUUID() };
  let game: object;
  interruptOnce(proxy, "PutItem", async () => {
    game = await api.create("/v1/marbles", {}, options);
    await remove(game);
  });
  expect([refusal(await api.post("/v1/marbles", {}, options)), await itemsOf(game)]).toEqual(["404 not_found", []]);
});

test("a server with no key refuses to delete", async () => {
  const open = await startApp();
  onTestFinished(open.close);
  const { path } = await open.api.create("/v1/marbles");
  expect((await open.api.send("DELETE", path, KEY)).body).toMatchObject({
    code: "forbidden",
    detail: expect.stringContaining("no operator's key"),
  });
});

test("the key cancels any job", async () => {
  const job = await api.create("/v1/benchmarks", {}, KEY);
  expect((await job.act("cancel", {}, KEY)).body.status).toBe("cancelled");
  await drain();
});

test.each([
  ["a move", "marbles", (game) => game.act("moves", { take: 1 })],
  ["a first guess", "arena", (run) => run.act("games/1/guesses", { guess: "12345" })],
  ["a malformed guess", "arena", (run) => run.act("games/1/guesses", { guess: "x" })],
])("%s whose write lands after the deletion leaves nothing", async (_, kind, act) => {
  const thing = await api.create(`/v1/${kind}`);
  interruptOnce(proxy, "PutItem", () => remove(thing));
  expect([refusal(await act(thing)), await itemsOf(thing)]).toEqual(["404 not_found", []]);
});

test("a finish that races the deletion leaves nothing", async () => {
  const run = await api.create("/v1/arena", { games: 60 });
  proxy.intercept = async ({ input, forward }) => {
    if (input.Item?.sk.S === "game#30") await remove(run);
    return forward();
  };
  expect([refusal(await run.act("finish")), await itemsOf(run)]).toEqual(["404 not_found", []]);
});

test.each([false, true])(
  "a worker's shard that lands after the deletion is removed (the worker dies just then: %s)",
  async (dies) => {
    const job = await api.create("/v1/benchmarks", { games: 5 }, KEY);
    const [message] = queued;
    interruptOnce(proxy, "PutItem", async () => {
      await remove(job);
      if (dies) proxy.intercept = () => DENIED;
    });
    await drain();
    proxy.heal();
    if (dies) {
      expect(await itemsOf(job)).toHaveLength(1);
      queued.push(message);
      await drain();
    }
    expect(await itemsOf(job)).toEqual([]);
  },
);

test("a deletion that was cut short is finished by sending it again", async () => {
  const job = await api.create("/v1/benchmarks", { games: 300 }, KEY);
  await drain();
  proxy.intercept = ({ input, forward }) => (input.Key?.sk.S === "shard#1" ? DENIED : forward());
  expect((await remove(job)).status).toBe(503);
  proxy.heal();
  expect([(await remove(job)).status, await itemsOf(job)]).toEqual([204, []]);
});

test("what a writer added to a deleted thing just before it was killed is removed with the expired items", async () => {
  const job = await api.create("/v1/benchmarks", {}, KEY);
  await drain();
  const shard = (await itemsOf(job)).find(({ sk }) => sk.S.startsWith("shard"));
  await remove(job);
  await table.put(shard, [IS_ABSENT]);
  await removeExpired(table, 0);
  expect(await itemsOf(job)).toEqual([]);
});
