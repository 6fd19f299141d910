import { describe, expect, test } from "vitest";
import { describeHabits } from "../../contract/arena/findings.js";
import { countSlips, habitsIn } from "../../core/arena/diagnosis.js";
import { chance } from "../../core/chance.js";
import { toClue } from "../../core/noel/answer.js";
import { CodeSieve } from "../../core/noel/candidates.js";
import { unpack } from "../../core/noel/code.js";
import { range, total } from "../../core/numbers.js";
import { arena, noel } from "../../dist/core/index.js";
import { NO_CLOCK } from "../support/arbitraries.js";
import { naiveAnswer } from "../support/naive.js";

/** A code that fits these turns, less the oldest ones for as long as none does. */
function fitting(believed, { size, draw }) {
  const left = new CodeSieve(size, believed.map(toClue));
  return left.count() > 0
    ? unpack(left.at(draw(left.count())), size.length)
    : fitting(believed.slice(1), { size, draw });
}

const swapped = (turns) => turns.map((turn) => ({ ...turn, tooSmall: turn.tooLarge, tooLarge: turn.tooSmall }));

function mistyped(turns, game) {
  const code = fitting(turns, game);
  const place = game.draw(code.length);
  return code.slice(0, place) + game.draw(game.size.base) + code.slice(place + 1);
}

const tools = { ...NO_CLOCK, cache: new noel.PositionCache() };
const solver =
  (name) =>
  (turns, { size }) =>
    noel.solve({ ...size, solver: name, seed: "" }, turns, tools).pending.guess;

/** An agent that makes its slip on one guess in `oneIn`, and otherwise guesses a code that fits. */
function slipsOf(slip, size, games, oneIn = 1) {
  const stream = chance("habits", "agent");
  let draws = 0;
  const game = { size, draw: (bound) => stream.below(bound, draws++) };
  return countSlips(
    range(1, games + 1).map((number) => {
      const secret = arena.secretOf({ ...size, seed: "habits" }, number);
      const turns = [];
      while (turns.length < 20 && turns.at(-1)?.guess !== secret) {
        const guess = (game.draw(oneIn) === 0 ? slip : fitting)(turns, game);
        turns.push({ guess, ...naiveAnswer(guess, secret) });
      }
      return { given: [], turns };
    }),
  );
}

describe.each([
  [5, 10],
  [4, 6],
  [3, 10],
])("at %i digits in base %i, an agent", (length, base) => {
  const size = { length, base };

  describe.each([
    ["swaps the counts of every answer", "swapped", (turns, game) => fitting(swapped(turns), game)],
    [
      "swaps those of the last, and reads no other",
      "swapped",
      (turns, game) => fitting(swapped(turns.slice(-1)), game),
    ],
    ["forgets", "older", (turns, game) => fitting(turns.slice(-1), game)],
    ["repeats", "repeated", (turns, game) => turns.at(-1)?.guess ?? fitting(turns, game)],
  ])("that %s has just that habit", (_, habit, slip) => {
    test("in 30 games", () => expect(habitsIn(slipsOf(slip, size, 30))).toEqual([habit]));
    test("in 100 games, if it slips on one guess in ten", () =>
      expect(habitsIn(slipsOf(slip, size, 100, 10))).toEqual([habit]));
  });

  test.each([
    ["mistypes a digit", mistyped, 500, 3],
    ["guesses blindly", (_, game) => fitting([], game), 100, 1],
    ["plays best", solver("best"), 500, 1],
    ["plays entropy", solver("entropy"), 30, 1],
  ])("that %s has none", (_, slip, games, oneIn) => {
    const slips = slipsOf(slip, size, games, oneIn);
    expect([habitsIn(slips), total(Object.values(slips)) > 5]).toEqual([[], true]);
  });
});

test.each([
  [
    { older: 288 },
    "m forgets older answers: 288 of its 288 impossible guesses fit the latest answer and contradict an older one.",
  ],
  [{ older: 1, latest: 1 }, "m made 2 impossible guesses, too few to tell whether it has a habit."],
  [{ older: 20, latest: 180 }, expect.stringMatching(/^m shows no habit.* its 200 impossible guesses/)],
])("the counts %j are put as %s", (counts, sentence) =>
  expect(describeHabits("m", { repeated: 0, swapped: 0, older: 0, latest: 0, ...counts }, "en")).toEqual(sentence),
);
