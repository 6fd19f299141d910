import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { pairedDifference } from "../../core/arena/report.js";
import { headToHead, withHolm } from "../../core/arena/verdict.js";
import { signFlipPValue } from "../../core/benchmark/paired-test.js";
import { secretsOf } from "../../core/benchmark/plan.js";
import { DEFAULT_SIZE } from "../../core/noel/code.js";
import { playAgainst } from "../../core/noel/guesser.js";
import { range, total } from "../../core/numbers.js";

test("the p-value is the share that a count of every flip of the signs gives", () =>
  fc.assert(
    fc.property(fc.array(fc.integer({ min: -20, max: 20 }), { maxLength: 11 }), (differences) => {
      const sums = differences.reduce((all, each) => all.flatMap((sum) => [sum + each, sum - each]), [0]);
      expect(signFlipPValue(differences)).toBe(
        sums.filter((sum) => Math.abs(sum) >= Math.abs(total(differences))).length / sums.length,
      );
    }),
    { numRuns: 300 },
  ));

test("ten wins by one guess give 2/1024, and no verdict before the run is done", () => {
  expect(headToHead(Array(10).fill(-1), true)).toEqual({
    wins: 10,
    ties: 0,
    losses: 0,
    pValue: 2 / 1024,
    verdict: "better",
  });
  expect(headToHead([1, 0], false)).toEqual({ wins: 0, ties: 1, losses: 1, pValue: null, verdict: null });
});

test.each([
  [
    [0.04, 0.01, 0.02],
    ["better", "better", "better"],
  ],
  [
    [0.04, 0.01, 0.03],
    ["unclear", "better", "unclear"],
  ],
  [
    [0.02, 0.02, 0.02],
    ["unclear", "unclear", "unclear"],
  ],
])("Holm's correction of %j leaves %j", (pValues, verdicts) =>
  expect(withHolm(pValues.map((pValue) => ({ pValue, verdict: "better" }))).map(({ verdict }) => verdict)).toEqual(
    verdicts,
  ),
);

describe("over 1,000 runs of 10 games", () => {
  const secretOf = secretsOf("verdicts", DEFAULT_SIZE);
  const scoresOf = (solver, seed) =>
    range(1, 10_001).map(
      (game) =>
        playAgainst(secretOf(game), { ...DEFAULT_SIZE, solver, seed: `${seed}${game}` }, { timer: () => 0 }).length,
    );
  const verdicts = (a, b, maxGuesses = 20) =>
    range(0, 1000).map(
      (run) => pairedDifference(a.slice(10 * run, 10 * run + 10), b.slice(10 * run), maxGuesses).verdict,
    );
  const best = scoresOf("best", "");
  const original = scoresOf("original", "a");

  test("two runs of one agent get a verdict at most 6% of the time", () =>
    expect(
      verdicts(original, scoresOf("original", "b")).filter((verdict) => verdict !== "unclear").length,
    ).toBeLessThanOrEqual(60));

  test("best beats original at least 90% of the time, whatever limit no game reached", () => {
    expect(verdicts(best, original).filter((verdict) => verdict === "better").length).toBeGreaterThanOrEqual(900);
    expect(verdicts(best, original, 100)).toEqual(verdicts(best, original));
  });
});
