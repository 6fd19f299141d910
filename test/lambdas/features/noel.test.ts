import fc from "fast-check";
import { expect, test } from "vitest";
import { SOLVER_NAMES } from "../../../core/noel/solvers/index.js";
import { useApp } from "../../support/app.js";
import { anyCode, timesAside } from "../../support/arbitraries.js";
import { answerHonestly, refusal } from "../../support/client.js";
import { naiveAnswer } from "../../support/naive.js";

const { api, logs } = await useApp();

/** The lesson's solver on 04711, with the third answer wrong. */
async function contradicted() {
  const session = await api.create("/v1/noel", { solver: "original", firstGuess: "73102" });
  for (const [tooSmall, tooLarge] of [
    [3, 2],
    [2, 2],
    [0, 2],
  ])
    await session.act("answers", { tooSmall, tooLarge });
  return session;
}

test("by default best guesses the player's code", async () => {
  const session = await api.create("/v1/noel");
  expect(session.created).toMatchObject({
    mode: "computer-guesses",
    solver: "best",
    remaining: 100_000,
    pending: { source: "book" },
  });
  expect(await answerHonestly(session, "00042")).toMatchObject({
    status: "solved",
    secret: "00042",
    remaining: 1,
    wrongTurns: [],
  });
  expect(refusal(await session.act("answers", { tooSmall: 1, tooLarge: 1 }))).toBe("409 game_over");
  expect((await session.act("undo")).body).toMatchObject({
    status: "playing",
    pending: { guess: "00042" },
    secret: null,
    seed: null,
  });
});

test.each([
  [-1, 2],
  [3, 3],
  [6, 0],
])("the answer %i, %i is against the rules", async (tooSmall, tooLarge) => {
  const session = await api.create("/v1/noel");
  expect((await session.act("answers", { tooSmall, tooLarge })).body).toMatchObject({
    code: "illegal_move",
    rules: session.created.rules,
  });
  expect((await session.view()).version).toBe(1);
});

test("a contradiction is stored, names its suspects, and can be corrected", async () => {
  const session = await contradicted();
  expect(await session.view()).toMatchObject({
    status: "contradiction",
    pending: null,
    remaining: 0,
    suspects: [1, 3],
    seed: null,
  });
  expect(refusal(await session.act("answers", { tooSmall: 1, tooLarge: 1 }))).toBe("409 wrong_phase");
  expect(refusal(await session.act("corrections", { turn: 4, tooSmall: 1, tooLarge: 1 }))).toBe("422 illegal_move");
  expect((await session.act("corrections", { turn: 3, ...naiveAnswer("04210", "04711") })).body).toMatchObject({
    status: "playing",
    suspects: [],
  });
  expect((await answerHonestly(session, "04711")).secret).toBe("04711");
});

test("undo goes back to any turn, and a correction to 0, 0 ends the game there", async () => {
  const session = await contradicted();
  const before = await session.view();
  const { guess, searchMs } = before.turns[2];
  expect((await session.act("undo", { turn: 3 })).body).toMatchObject({
    turns: before.turns.slice(0, 2),
    pending: { guess, searchMs },
  });
  expect((await session.act("corrections", { turn: 1, tooSmall: 0, tooLarge: 0 })).body).toMatchObject({
    status: "solved",
    secret: "73102",
    turns: [{}],
  });
});

test("revealing shows the wrong answers, and is final", async () => {
  const session = await contradicted();
  expect((await session.act("reveal")).body.errors[0].field).toBe("secret");
  expect((await session.act("reveal", { secret: "04711" })).body).toMatchObject({
    status: "revealed",
    wrongTurns: [{ turn: 3, tooSmall: 2, tooLarge: 0 }],
  });
  expect(refusal(await session.act("undo"))).toBe("409 game_over");
});

test("0, 0 solves the session even for a guess that was ruled out", async () => {
  const session = await api.create("/v1/noel", { solver: "entropy" });
  await session.act("answers", { tooSmall: 2, tooLarge: 2 });
  await session.act("answers", { tooSmall: 1, tooLarge: 1 });
  await session.act("corrections", { turn: 1, tooSmall: 5, tooLarge: 0 });
  const { body } = await session.act("corrections", { turn: 2, tooSmall: 0, tooLarge: 0 });
  expect(body).toMatchObject({
    status: "solved",
    secret: "47722",
    remaining: 0,
    wrongTurns: [{ turn: 1, tooSmall: 2, tooLarge: 2 }],
  });
});

test("the player's guesses are answered, with bestBits only at the end", async () => {
  const session = await api.create("/v1/noel", { mode: "player-guesses", secret: "90210" });
  const [turn] = (await session.act("guesses", { guess: 44455 })).body.turns;
  expect([turn.tooSmall, turn.tooLarge, turn.bits.toFixed(4), turn.bestBits]).toEqual([1, 4, "3.4146", undefined]);
  expect((await session.act("guesses", { guess: 4711 })).body.detail).toMatch(/leading zeros/);
  for (const action of ["undo", "answers"]) {
    expect(refusal(await session.act(action, action === "undo" ? {} : { tooSmall: 1, tooLarge: 1 }))).toBe(
      "409 wrong_phase",
    );
  }
  expect((await session.act("guesses", { guess: [9, 0, 2, 1, 0] })).body).toMatchObject({
    status: "solved",
    turns: [{ bestBits: turn.bits }, {}],
  });
});

test("a session is exhausted after 100 turns", async () => {
  const session = await api.create("/v1/noel", { mode: "player-guesses", length: 2, secret: "42" });
  for (let turn = 0; turn < 100; turn++) await session.act("guesses", { guess: "00" });
  expect(await session.view()).toMatchObject({ status: "exhausted", secret: "42" });
  expect(refusal(await session.act("guesses", { guess: "42" }))).toBe("409 game_over");
});

test("no response or log shows a secret or a seed early", async () => {
  const size = { length: 6, base: 10 };
  const property = fc.asyncProperty(
    anyCode(size),
    fc.uuid(),
    fc.array(anyCode(size), { maxLength: 2 }),
    async (secret, seed, guesses) => {
      fc.pre(!guesses.includes(secret));
      api.seen.length = 0;
      const session = await api.create("/v1/noel", { mode: "player-guesses", ...size, secret, seed });
      const others = [await api.create("/v1/noel", { seed }), await api.create("/v1/marbles", { seed })];
      for (const guess of [...guesses, "x"]) await session.act("guesses", { guess });
      for (const game of [session, ...others])
        await Promise.all([game.view(), game.view(0), game.act("undo", {}, { headers: { "If-Match": '"99"' } })]);
      const leak = new RegExp(`${seed}|(?<![\\w.-])${secret}(?![\\w-])`);
      expect(api.seen.join()).not.toMatch(leak);
      expect((await session.act("reveal")).body).toMatchObject({ secret, seed });
      expect(JSON.stringify(logs)).not.toMatch(leak);
    },
  );
  await fc.assert(property, { numRuns: 12 });
});

test("self-play is stored, timed, and repeated by its seed", async () => {
  const game = await api.create("/v1/noel/self-play");
  const { turns, searchMs, seed, secret } = await game.view();
  expect(game.created).toMatchObject({ mode: "self-play", solver: "best", status: "solved", turns });
  expect(searchMs).toBeGreaterThan(0);
  expect(searchMs).toBeCloseTo(
    turns.reduce((sum, turn) => sum + turn.searchMs, 0),
    3,
  );
  expect(timesAside((await api.create("/v1/noel/self-play", { seed })).created)).toMatchObject({
    secret,
    turns: timesAside(turns),
  });
  expect(refusal(await game.act("undo"))).toBe("409 wrong_phase");
});

test.each(SOLVER_NAMES)("%s finishes a cold 6 × 10 self-play", async (solver) => {
  const { created } = await api.create("/v1/noel/self-play", { solver, length: 6, secret: "090807", timing: "cold" });
  expect(created.turns.at(-1).guess).toBe("090807");
  expect(new Set(created.turns.map(({ source }) => source))).toEqual(new Set(["search"]));
});

test("solve takes any history", async () => {
  const solve = async (...turns) =>
    (
      await api.post("/v1/noel/solve", {
        solver: "original",
        turns: turns.map(([guess, tooSmall, tooLarge]) => ({ guess, tooSmall, tooLarge })),
      })
    ).body;
  expect(await solve(["12345", 1, 4])).toMatchObject({
    status: "playing",
    pending: { guess: "20000", possible: true },
  });
  expect(await solve(["00000", 0, 1], ["12345", 1, 4])).toEqual({
    status: "contradiction",
    pending: null,
    remaining: 0,
    suspects: [1],
  });
  expect(await solve(["12345", 0, 0])).toMatchObject({ status: "solved", pending: null });
  expect((await solve(["12345", 3, 3])).code).toBe("illegal_move");
  expect((await solve(["12345", 1, 4], ["1234", 1, 1])).errors[0].field).toBe("turns[1].guess");
});

test("solve explains the pending guess when asked to", async () => {
  const solve = async (body) => (await api.post("/v1/noel/solve", { solver: "entropy", ...body })).body;
  expect(await solve({})).not.toHaveProperty("explanation");
  const { explanation } = await solve({ explain: true });
  expect(explanation).toMatchObject({ bits: expect.closeTo(3.4146, 4), candidates: null });
  expect(explanation.classes).toContainEqual({ tooSmall: 2, tooLarge: 2, codes: 12_363 });
  expect(
    (await solve({ explain: true, turns: [{ guess: "00000", tooSmall: 0, tooLarge: 1 }] })).explanation,
  ).toBeNull();
});

test("bestGuess is hidden until the session is over", async () => {
  const session = await api.create("/v1/noel", { mode: "player-guesses", secret: "90210" });
  expect((await session.act("guesses", { guess: "00000" })).text).not.toContain("bestGuess");
  expect((await session.act("reveal")).body.turns[0].bestGuess).toBe("44455");
});

test("a guess is outdated by a correction of an earlier answer, and never by an undo", async () => {
  const session = await api.create("/v1/noel", { solver: "random", seed: "why" });
  async function answerTwice() {
    for (let turn = 0; turn < 2; turn++)
      await session.act("answers", naiveAnswer((await session.view()).pending.guess, "04711"));
  }
  const flagsIn = ({ turns }) => turns.map(({ outdated }) => outdated === true);
  await answerTwice();
  await session.act("undo");
  await answerTwice();
  const view = await session.view();
  expect(flagsIn(view)).toEqual([false, false, false]);
  const { tooSmall } = view.turns[0];
  const { body } = await session.act("corrections", { turn: 1, tooSmall: tooSmall === 1 ? 2 : 1, tooLarge: 1 });
  expect(flagsIn(body)).toEqual([false, true, true]);
});
