import fc from "fast-check";
import { expect, test } from "vitest";
import { diagnosed, SLIPS, slipsIn } from "../../core/arena/diagnosis.js";
import { chance } from "../../core/chance.js";
import { fittingCodes } from "../../core/noel/classes.js";
import { unpack } from "../../core/noel/code.js";
import { recount } from "../../core/noel/grade.js";
import { range } from "../../core/numbers.js";
import { arena, noel } from "../../dist/core/index.js";
import { anyHistory, anySize, NO_CLOCK } from "../support/arbitraries.js";
import { someOf } from "../support/depth.js";
import { allCodes, naiveAnswer, naiveCandidates, naiveFits } from "../support/naive.js";

const SIZE = noel.DEFAULT_SIZE;
const draw = (bound, turns, secret) => chance(secret, "agent").below(bound, turns.length);

/** A code that fits these turns, less the oldest ones for as long as none does. */
function fitting(believed, turns, secret) {
  const left = fittingCodes(SIZE, believed);
  return left.length > 0
    ? unpack(left[draw(left.length, turns, secret)], 5)
    : fitting(believed.slice(1), turns, secret);
}
const swapped = (turns) => turns.map((turn) => ({ ...turn, tooSmall: turn.tooLarge, tooLarge: turn.tooSmall }));
const tools = { ...NO_CLOCK, cache: new noel.PositionCache() };
const solver = (name) => (turns) => noel.solve({ ...SIZE, solver: name, seed: "" }, turns, tools).pending.guess;

test.each([
  ["swaps, and drops its oldest answers", ["swapped"], (turns, secret) => fitting(swapped(turns), turns, secret)],
  [
    "swaps, and uses only the last answer",
    ["swapped"],
    (turns, secret) => fitting(swapped(turns.slice(-1)), turns, secret),
  ],
  ["forgets", ["older"], (turns, secret) => fitting(turns.slice(-1), turns, secret)],
  ["repeats", ["repeated"], (turns, secret) => (turns.length % 2 ? turns.at(-1).guess : fitting(turns, turns, secret))],
  ["guesses blindly", [], (turns, secret) => String(draw(100_000, turns, secret)).padStart(5, "0")],
  ["plays best", [], solver("best")],
  ["plays entropy", [], solver("entropy")],
])("in 20 games at 5 × 10, an agent that %s has the habits %j", (_, habits, next) => {
  for (const seed of someOf(["habits", "1", "2", "3", "4"])) {
    const games = range(1, 21).map((number) => {
      const [secret, turns] = [arena.secretOf({ ...SIZE, seed }, number), []];
      while (turns.length < 20 && turns.at(-1)?.guess !== secret) {
        const guess = next(turns, secret);
        turns.push({ guess, ...naiveAnswer(guess, secret) });
      }
      return { given: [], turns: recount(turns, SIZE) };
    });
    expect(slipsIn(SIZE, games).habits, seed).toEqual(habits);
  }
});

test("the counts by chance are the mean of every code's diagnosis", () => {
  const property = fc.property(anyHistory(anySize(300), 5), ({ size, turns }) => {
    const codes = allCodes(size);
    const all = turns.flatMap((_, i) =>
      codes.map((guess) => diagnosed([{ guess }], turns.slice(0, i))[0].impossibleBy),
    );
    const { impossibleByChance } = slipsIn(size, [{ given: [], turns: recount(turns, size) }]);
    for (const slip of SLIPS)
      expect(impossibleByChance[slip]).toBeCloseTo(all.filter((each) => each === slip).length / codes.length, 5);
  });
  fc.assert(property, { numRuns: 60 });
});

test.each([
  [1, 2],
  [1, 10],
  [2, 3],
  [3, 4],
  [4, 6],
  [6, 3],
  [5, 10],
])("at %i digits in base %i, every puzzle is honest, and leaves just its secret", (length, base) => {
  const run = { task: "deduce", length, base, seed: "puzzles" };
  for (const number of range(1, 1 + Math.min(base ** length, length * base >= 50 ? 3 : 30))) {
    const [given, secret] = [arena.givenOf(run, number), arena.secretOf({ ...run, task: "play" }, number)];
    expect(naiveCandidates(run, given)).toEqual([secret]);
    expect(given.filter(({ guess }, i) => guess === secret || !naiveFits(guess, given.slice(0, i)))).toEqual([]);
    expect(arena.givenOf({ ...run, games: 7, maxGuesses: 3 }, number)).toEqual(given);
  }
});

test.each([0, 1.5, 9, 5000, Number.NaN])("of 8 codes, game %d has no secret", (number) =>
  expect(() => arena.secretOf({ length: 3, base: 2, seed: "" }, number)).toThrow(RangeError),
);
