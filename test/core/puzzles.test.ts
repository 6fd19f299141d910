import { describe, expect, test } from "vitest";
import { chance } from "../../core/chance.js";
import { arena, noel } from "../../core/index.js";
import { range, sumOf } from "../../core/numbers.js";
import { allCodes, naiveCandidates } from "../support/naive.js";

test.each([
  [1, 2],
  [1, 10],
  [2, 3],
  [3, 4],
  [4, 6],
  [6, 3],
  [5, 10],
])("at %i digits in base %i, every puzzle leaves just its secret, and needs every clue", (length, base) => {
  const run = { task: "deduce", length, base, seed: "puzzles" };
  for (const number of range(1, 1 + Math.min(base ** length, length * base >= 50 ? 1 : 20))) {
    const given = arena.givenOf(run, number);
    const secret = arena.secretOf({ ...run, task: "play" }, number);
    expect(naiveCandidates(run, given)).toEqual([secret]);
    expect(given.map(({ guess }) => guess)).not.toContain(secret);
    for (const left of given.keys()) expect(naiveCandidates(run, given.toSpliced(left, 1)).length).toBeGreaterThan(1);
    expect(arena.givenOf({ ...run, games: 7, maxGuesses: 3 }, number)).toEqual(given);
  }
});

const finished = (run) => range(0, run.games).map(() => arena.close(run, arena.UNTOUCHED));

describe("of 200 puzzles at 5 × 10", () => {
  const run = { task: "deduce", ...noel.DEFAULT_SIZE, games: 200, maxGuesses: 1, seed: "controls" };
  const oneOf = (codes, number) => codes[chance("skimmer", "pick").below(codes.length, number)];

  function neighbourOf(code, number) {
    const place = number % code.length;
    const digit = (Number(code[place]) + (number % 2 ? 1 : 9)) % 10;
    return code.slice(0, place) + digit + code.slice(place + 1);
  }

  function solveRate(guessFor, taskVersion) {
    const isSolved = (number) =>
      guessFor(arena.givenOf({ ...run, taskVersion }, number), number) === arena.secretOf(run, number);
    return range(1, run.games + 1).filter(isSolved).length / run.games;
  }

  const reading = (lines) => (given, number) => oneOf(noel.candidates(run, given.slice(-lines)), number);
  const readingNoAnswer = (given, number) => neighbourOf(given.at(-1).guess, number);

  test.each([
    ["no answer, and changes a digit of the last guess", readingNoAnswer],
    ["the last line", reading(1)],
    ["the last two lines", reading(2)],
  ])("a player who reads %s solves under 3 in 100", (_, guessFor) => expect(solveRate(guessFor, 2)).toBeLessThan(0.03));

  test("those shortcuts did pay under version 1", () => {
    expect(solveRate(readingNoAnswer, 1)).toBeGreaterThan(0.03);
    expect(solveRate(reading(2), 1)).toBeGreaterThan(0.25);
  });

  test("the report's controls say as much", () => {
    const { controls, habits } = arena.score(run, finished(run));
    expect([controls.chance, controls.lastTwo < 0.03, controls.allButFirst < 0.3, habits]).toEqual([
      1e-5,
      true,
      true,
      [],
    ]);
  });
});

test("the controls agree with a naive count over the games that have ended, and play has none", () => {
  const run = { task: "deduce", length: 4, base: 5, games: 30, maxGuesses: 1, seed: "naive" };
  const puzzles = range(1, 21).map((number) => arena.givenOf(run, number));
  const rateOf = (read) =>
    expect.closeTo(sumOf(puzzles, (given) => 1 / naiveCandidates(run, read(given)).length) / 20, 6);
  expect(arena.score(run, finished(run).slice(0, 20)).controls).toEqual({
    chance: 1 / allCodes(run).length,
    lastTwo: rateOf((given) => given.slice(-2)),
    allButFirst: rateOf((given) => given.slice(1)),
  });
  expect(arena.score({ ...run, task: "play" }, finished(run)).controls).toBeNull();
});

test.each([0, 1.5, 9, 5000, Number.NaN])("of 8 codes, game %d has no secret", (number) =>
  expect(() => arena.secretOf({ length: 3, base: 2, seed: "" }, number)).toThrow(RangeError),
);
