import { expect, test } from "vitest";
import { useApp } from "../../support/app.js";
import { TWO_PEOPLE } from "../../support/client.js";

const { api, clock } = await useApp();
const poll = async (...games) => (await api.post("/v1/poll", { games })).body;

test("it gives what a GET with each token gives, and leaves out what has not changed", async () => {
  const marbles = await api.create("/v1/marbles", { players: TWO_PEOPLE });
  const noel = await api.create("/v1/noel");
  const gone = ["0".repeat(25), "../cut"];
  expect(
    await poll(
      { game: "marbles", id: marbles.id, token: marbles.created.access[1].link },
      { game: "Noel", id: noel.id, token: "wrong" },
      { game: "noel", id: noel.id, version: "1" },
      ...gone.map((id) => ({ game: "marbles", id })),
    ),
  ).toEqual({
    changed: [
      { game: "marbles", view: await marbles.view(1) },
      { game: "noel", view: await noel.view() },
    ],
    missing: gone,
  });
});

test("a strict clock starts when both seats are taken, and a poll settles the loss", async () => {
  const timed = { turnSeconds: 259_200, strictClock: true };
  const game = await api.create("/v1/marbles", { ...timed, players: [{ name: "Ana" }, { open: true }] });
  expect(game.created).toMatchObject({
    deadline: null,
    rules: expect.arrayContaining([expect.stringMatching(/seats are taken.*3 days/)]),
  });
  expect((await game.act("join", { name: "Bob" }, { seat: 1 })).body.deadline).not.toBeNull();
  clock.advance(259_201);
  expect((await poll({ game: "marbles", id: game.id, version: 2 })).changed).toMatchObject([
    { view: { endedBy: "timeout", winner: 1 } },
  ]);
  expect((await game.act("rematch")).body.deadline).toBeNull();
  expect((await game.act("rematch", {}, { seat: 1 })).body.deadline).not.toBeNull();
  expect((await api.create("/v1/marbles", timed)).created.deadline).not.toBeNull();
  expect((await api.post("/v1/marbles", { strictClock: true })).body.detail).toMatch(/^strictClock: Needs turnSeconds/);
});

test.each([
  [0, /at least 1 item/],
  [101, /at most 100 items/],
])("a poll of %i games is refused", async (count, limit) =>
  expect((await poll(...Array(count).fill({ game: "noel", id: "x" }))).detail).toMatch(limit),
);
