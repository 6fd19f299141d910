import { describe, expect, test } from "vitest";
import { useApp } from "../../support/app.js";
import { refusal, TWO_PEOPLE } from "../../support/client.js";
import { gather } from "../../support/proxy.js";

const { api, clock, proxy } = await useApp();

const start = (body) => api.create("/v1/marbles", { marbles: 12, players: TWO_PEOPLE, ...body });
const VERSUS_PERFECT = [{ name: "Ana" }, { computer: "perfect" }];
const LONG_KEY = "a-key-of-22-characters";

test("the view names whose turn it is, and draws the pile up to 30", async () => {
  const game = await start({ marbles: 32 });
  expect((await game.act("moves", { take: 1 })).body).toMatchObject({
    version: 2,
    you: 0,
    turn: 1,
    pile: null,
    message: "Bob's turn. 31 marbles left.",
  });
  expect((await game.act("moves", { take: 1 }, { seat: 1 })).body).toMatchObject({
    pile: ".".repeat(30),
    legalTakes: [1, 2, 3],
    seed: null,
  });
  expect((await game.view()).moves).toEqual([
    { seat: 0, take: 1 },
    { seat: 1, take: 1 },
  ]);
  expect(refusal(await game.act("moves", { take: 1 }, { seat: 1 }))).toBe("409 not_your_turn");
});

test.each([undefined, null, 0, -4])("with marbles %s the pile is random, and announced", async (marbles) => {
  const { created } = await api.create("/v1/marbles", { marbles });
  expect(created).toMatchObject({
    start: { random: true },
    players: [{ name: "Player" }, { computer: "casual" }],
    access: [{ seat: 0 }],
  });
  expect(created.message).toContain(`random: ${created.marbles} marbles`);
});

test("two computers return a finished game, which its seed repeats", async () => {
  const players = [{ computer: "random" }, { computer: "casual" }];
  const { created } = await api.create("/v1/marbles", { players });
  expect(created).toMatchObject({ status: "finished", access: [], endedBy: "last-marble" });
  expect((await api.create("/v1/marbles", { players, seed: created.seed })).created.moves).toEqual(created.moves);
});

test("hint and undo work against a computer, and mistakes show at the end", async () => {
  const game = await start({ marbles: 7, players: VERSUS_PERFECT });
  expect((await api.get(`${game.path}/hint`)).body).toEqual({ take: 2, winning: true });
  expect(refusal(await game.act("undo"))).toBe("409 wrong_phase");
  expect((await game.act("moves", { take: 1 })).body.marbles).toBe(5);
  expect((await api.get(`${game.path}/hint`)).body.winning).toBe(false);
  expect((await game.act("undo")).body).toMatchObject({ marbles: 7, version: 3, moves: [] });
  for (const take of [1, 1, 1]) await game.act("moves", { take });
  const { winner, moves } = await game.view();
  expect([winner, moves.map(({ mistake }) => mistake)]).toEqual([1, [true, false, false, false, false]]);
  expect(refusal(await game.act("moves", { take: 1 }))).toBe("409 game_over");
});

test("a computer's opening move cannot be undone", async () => {
  const game = await start({ players: VERSUS_PERFECT.toReversed() });
  expect(game.created).toMatchObject({ marbles: 9, turn: 1, access: [{ seat: 1 }] });
  expect(refusal(await game.act("undo"))).toBe("409 wrong_phase");
});

test("between people there is no hint or undo, and either may resign", async () => {
  const game = await start();
  expect([refusal(await api.get(`${game.path}/hint`)), refusal(await game.act("undo"))]).toEqual([
    "409 wrong_phase",
    "409 wrong_phase",
  ]);
  expect((await game.act("resign", {}, { seat: 1 })).body).toMatchObject({
    winner: 0,
    endedBy: "resignation",
    turn: null,
    legalTakes: [],
  });
});

describe("open seats", () => {
  const invite = (seat = {}) => start({ players: [{ name: "Ana" }, { open: true, ...seat }] });

  test("an invitation survives previews, names the seat once, and stays its token", async () => {
    const game = await invite();
    for (const method of ["GET", "HEAD"]) await api.send(method, game.path, { token: game.tokens[1] });
    expect(refusal(await game.act("moves", { take: 1 }))).toBe("409 wrong_phase");
    const joined = await game.act("join", { name: " Zoe\u0308 " }, { seat: 1 });
    expect(joined.body).toMatchObject({
      status: "playing",
      you: 1,
      players: [{}, { name: "Zoë" }],
      access: [{ seat: 1, token: game.tokens[1] }],
    });
    expect(refusal(await game.act("join", { name: "Eve" }, { seat: 1 }))).toBe("409 seat_taken");
  });

  test("an exclusive invitation is spent, and only its key gets the new token again", async () => {
    const game = await invite({ exclusive: true });
    expect(refusal(await game.act("join", { name: "Bob" }, { seat: 1, key: "short" }))).toBe("400 invalid_request");
    const join = (key) => game.act("join", { name: "Bob" }, { seat: 1, key });
    const [{ token }] = (await join(LONG_KEY)).body.access;
    expect(token).not.toBe(game.tokens[1]);
    expect((await join(LONG_KEY)).body.access[0].token).toBe(token);
    expect((await join(`${LONG_KEY}!`)).body).toMatchObject({ code: "seat_taken", current: { you: null } });
    await game.act("moves", { take: 1 });
    expect(refusal(await game.act("moves", { take: 1 }, { seat: 1 }))).toBe("403 forbidden");
    expect((await game.act("moves", { take: 1 }, { token })).body.you).toBe(1);
  });

  test("of ten who join at once, one is seated", async () => {
    const game = await invite({ exclusive: true });
    const replies = await Promise.all(
      Array.from({ length: 10 }, (_, i) => game.act("join", { name: `Guest ${i}` }, { seat: 1 })),
    );
    expect(replies.map(({ body }) => body.code ?? "seated").sort()).toEqual([...Array(9).fill("seat_taken"), "seated"]);
  });

  test("resigning while waiting ends the game with no winner", async () => {
    const game = await invite();
    expect((await game.act("resign")).body).toMatchObject({ status: "finished", winner: null });
    expect(refusal(await game.act("join", { name: "Bob" }, { seat: 1 }))).toBe("409 game_over");
  });
});

describe("the clock", () => {
  async function running() {
    const game = await start({ turnSeconds: 60 });
    expect((await game.act("moves", { take: 1 })).body.deadline).toBeNull();
    clock.advance(3600);
    const { body, headers } = await game.act("moves", { take: 1 }, { seat: 1 });
    expect(Date.parse(body.deadline) - Date.now() - clock.offset).toBeGreaterThan(50_000);
    return { game, etag: headers.get("etag") };
  }
  const LOST = { version: 4, winner: 1, endedBy: "timeout", deadline: null };

  test("a late move loses on time", async () => {
    const { game } = await running();
    clock.advance(61);
    expect((await game.act("moves", { take: 1 })).body).toMatchObject({ code: "game_over", current: LOST });
    expect(await game.view(1)).toMatchObject(LOST);
  });

  test("those who only poll see the loss, which is stored once", async () => {
    const { game, etag } = await running();
    const poll = () => api.get(game.path, { token: game.tokens[1], headers: { "If-None-Match": etag } });
    expect((await poll()).status).toBe(304);
    clock.advance(61);
    for (const { body } of await Promise.all([poll(), poll(), poll()])) expect(body).toMatchObject(LOST);
  });
});

test("both players get the same rematch, with the seats swapped and the same tokens", async () => {
  const game = await start({ marbles: 0, maxTake: 4, turnSeconds: 90 });
  expect(refusal(await game.act("rematch"))).toBe("409 wrong_phase");
  const ended = (await game.act("resign")).body;
  gather(proxy, "PutItem", 2);
  const [ana, bob] = await Promise.all([0, 1].map((seat) => game.act("rematch", {}, { seat })));
  expect(ana.body).toMatchObject({
    you: 1,
    players: TWO_PEOPLE.toReversed(),
    marbles: ended.start.marbles,
    maxTake: 4,
    turnSeconds: 90,
  });
  expect(bob.body).toMatchObject({ you: 0, id: ana.body.id });
  expect(await game.view()).toMatchObject({ rematch: ana.body.id, version: 3 });
  const resigned = await api.post(`${ana.headers.get("location")}/resign`, {}, { token: game.tokens[1] });
  expect([resigned.body.winner, resigned.body.seed === ended.seed]).toEqual([1, false]);
});
