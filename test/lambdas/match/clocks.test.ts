import { expect, test } from "vitest";
import { useApp } from "../../support/app.js";
import { TWO_PEOPLE } from "../../support/client.js";

const HOUR = 3600;
const stopped = { ms: 0 };
const { api, clock } = await useApp({ lag: () => stopped.ms });

test.each(["marbles", "duel"])("a stop puts off the deadline that %s shows, which is one new version", async (name) => {
  const timed = { players: TWO_PEOPLE, turnSeconds: HOUR, strictClock: true };
  const game = await api.create(name === "duel" ? "/v1/duels" : "/v1/marbles", timed);
  const deadlineIn = (view) => Date.parse(view.deadline ?? view.grids[0].deadline);
  expect((await game.view()).version).toBe(1);
  stopped.ms += 600_000;
  const { changed } = (await api.post("/v1/poll", { games: [{ game: name, id: game.id, version: 1 }] })).body;
  expect(deadlineIn(changed[0].view) - deadlineIn(game.created)).toBe(600_000);
  expect((await game.view()).version).toBe(2);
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
