import { expect, test } from "vitest";
import { useApp } from "../../support/app.js";
import { TWO_PEOPLE } from "../../support/client.js";
import { subscribe, usePushService } from "../../support/push.js";

const HOUR = 3600;
const stops = [];
const push = await usePushService();
const { api, clock, services, tick } = await useApp({ stops: () => stops, pushOrigins: [push.origin] });

function stopFor(seconds) {
  const from = services.now();
  clock.advance(seconds);
  stops.push({ from, to: services.now() });
}

test.each(["/v1/marbles", "/v1/duels"])(
  "at %s a clock stands still through each stop, and its notices wait too",
  async (route) => {
    const game = await api.create(route, { players: TWO_PEOPLE, turnSeconds: HOUR, strictClock: true });
    const phone = push.newDevice();
    await subscribe(api, game.path, game.tokens[0], phone.subscription);
    const after = async (seconds) => {
      clock.advance(seconds);
      await tick();
      return phone.notices().map(({ title }) => title);
    };
    for (const hours of [10, 2]) {
      clock.advance(HOUR / 4);
      stopFor(hours * HOUR);
      expect(await after(0)).toEqual([]);
    }
    expect(await after(HOUR / 4 + 10)).toEqual(["Your time is running out"]);
    expect(await after(HOUR / 4 - 20)).toEqual([]);
    expect((await game.view()).status).toBe("playing");
    expect(await after(20)).toEqual(["The game is over"]);
  },
);

test("a clock that ran out before a stop has lost all the same", async () => {
  const game = await api.create("/v1/marbles", { players: TWO_PEOPLE, turnSeconds: 60, strictClock: true });
  clock.advance(61);
  stopFor(HOUR);
  expect(await game.view()).toMatchObject({ status: "finished", winner: 1 });
});

test("a strict clock in a duel waits until both seats are taken, though the host has guessed", async () => {
  const duel = await api.create("/v1/duels", {
    players: [{ name: "Ana" }, { open: true }],
    turnSeconds: 60,
    strictClock: true,
    seed: 1,
  });
  await duel.act("guesses", { guess: "11111" });
  clock.advance(HOUR);
  await duel.act("join", { name: "Bob" }, { seat: 1 });
  expect(await duel.view()).toMatchObject({
    status: "playing",
    grids: Array(2).fill({ deadline: expect.any(String) }),
  });
});
