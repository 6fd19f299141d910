import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { chance } from "../../core/chance.js";
import { marbles } from "../../core/index.js";
import { computerTake } from "../../core/marbles/strategy.js";
import { range } from "../../core/numbers.js";

const VARIANTS = range(2, 11).flatMap((maxTake) => ["loses", "wins"].map((lastMarble) => ({ maxTake, lastMarble })));

/** By pile: whether the player to move can force a win, found by trying every take. */
function bruteForce({ maxTake, lastMarble }) {
  const wins = [lastMarble === "loses"];
  for (let pile = 1; pile <= 1000; pile++)
    wins[pile] = range(1, Math.min(pile, maxTake) + 1).some((take) => !wins[pile - take]);
  return wins;
}

describe.each(VARIANTS)("taking up to $maxTake, where the last marble $lastMarble", (variant) => {
  const wins = bruteForce(variant);

  test("perfect leaves a lost position from every won one", () => {
    const slips = range(1, 1001).filter(
      (pile) => wins[pile] && wins[pile - computerTake("perfect", { ...variant, marbles: pile }, chance("", ""), 0)],
    );
    expect(slips).toEqual([]);
  });

  test("perfect wins whole games, and mistakes are exactly the moves that throw a win away", () => {
    const property = fc.property(
      fc.integer({ min: 1, max: 1000 }),
      fc.string(),
      fc.constantFrom(...marbles.LEVELS),
      (pile, seed, rival) => {
        const game = marbles.start({
          ...variant,
          seed,
          marbles: pile,
          players: [{ computer: "perfect" }, { computer: rival }],
        });
        if (wins[pile]) expect(marbles.outcome(game).winner).toBe(0);
        let left = pile;
        const thrownAway = game.takes.map((take) => {
          left -= take;
          return wins[left + take] && wins[left];
        });
        expect(marbles.moves(game).map(({ mistake }) => mistake)).toEqual(thrownAway);
        expect(left).toBe(0);
      },
    );
    fc.assert(property, { numRuns: 30 });
  });
});

test("casual plays perfectly from eight marbles down, and at random above", () => {
  const takesFrom = (pile) =>
    new Set(
      range(0, 60).map((seed) =>
        computerTake("casual", { marbles: pile, maxTake: 3, lastMarble: "loses" }, chance(`${seed}`, ""), 0),
      ),
    );
  expect(takesFrom(8)).toEqual(new Set([3]));
  expect(takesFrom(9)).toEqual(new Set([1, 2, 3]));
});

test("random plays at random to the end, even where it could win", () => {
  const position = { marbles: 4, maxTake: 3, lastMarble: "loses" };
  const takes = range(0, 60).map((seed) => computerTake("random", position, chance(`${seed}`, ""), 0));
  expect(new Set(takes)).toEqual(new Set([1, 2, 3]));
});

test("random piles run from 10 to 30, both included", () => {
  const setup = { maxTake: 3, lastMarble: "loses", players: [{ name: "A" }, { name: "B" }] };
  const piles = range(0, 400).map((seed) => marbles.start({ ...setup, seed: `${seed}` }).start.marbles);
  expect(new Set(piles)).toEqual(new Set(range(10, 31)));
});
