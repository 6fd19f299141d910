import { expect, test } from "vitest";
import { useApp } from "../../support/app.js";
import { TWO_PEOPLE } from "../../support/client.js";

const HOUR = 3600;
const stopped = { ms: 0 };
const { api, clock } = await useApp({ lag: () => stopped.ms });

test.each([
  ["marbles", "/v1/marbles", "moves", { take: 1 }],
  ["duel", "/v1/duels", "guesses", { guess: "11111" }],
])("a stop puts off a deadline of %s for whoever polls, and makes no action stale", async (name, route, ...action) => {
  const game = await api.create(route, { players: TWO_PEOPLE, turnSeconds: HOUR, strictClock: true });
  const deadlineIn = (view) => Date.parse(view.deadline ?? view.grids[0].deadline);
  const poll = async (version) => (await api.post("/v1/poll", { games: [{ game: name, id: game.id, version }] })).body;
  const readIfNot = (etag) => api.get(game.path, { headers: { "If-None-Match": etag } });
  const etag = (await api.get(game.path)).headers.get("etag");
  expect([(await readIfNot(etag)).status, (await poll(1)).changed]).toEqual([304, []]);

  stopped.ms += 600_000;
  const reread = await readIfNot(etag);
  for (const view of [reread.body, (await poll(1)).changed[0].view])
    expect([view.version, deadlineIn(view) - deadlineIn(game.created)]).toEqual([1, 600_000]);
  expect((await readIfNot(reread.headers.get("etag"))).status).toBe(304);
  expect((await game.act(...action, { headers: { "If-Match": etag } })).status).toBe(200);
  expect((await poll(2)).changed).toEqual([]);
});

test("a strict clock in a duel waits until both seats are taken, though the host has guessed", async () => {
  const players = [{ name: "Ana" }, { open: true }];
  const duel = await api.create("/v1/duels", { players, turnSeconds: 60, strictClock: true, seed: 1 });
  await duel.act("guesses", { guess: "11111" });
  clock.advance(HOUR);
  await duel.act("join", { name: "Bob" }, { seat: 1 });
  expect(await duel.view()).toMatchObject({
    status: "playing",
    grids: Array(2).fill({ deadline: expect.any(String) }),
  });
});
