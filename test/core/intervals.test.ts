import { describe, expect, test } from "vitest";
import { meanScore, pairedDifference } from "../../core/arena/report.js";
import { estimate } from "../../core/benchmark/statistics.js";
import { chance } from "../../core/chance.js";
import { someOf } from "../support/depth.js";

const MAX_GUESSES = 20;
const TRIALS = 2000;
const RATES = [0.01, 0.05, 0.2, 0.5, 0.8, 0.95, 0.99, 1];

const draws = chance("intervals", "scores");
const POOL = Array.from({ length: 100_003 }, (_, i) => draws.below(1e6, i) / 1e6);
let state = 1;
/** Draws from the pool in an order that does not repeat with its length. */
function random() {
  state = (state * 48_271) % 2_147_483_647;
  return POOL[state % POOL.length];
}

/** An agent that solves a share of its games, evenly in `least` to `most` guesses. */
const agent = (rate, least = 6, most = 14) => ({
  truth: (rate * (least + most)) / 2 + (1 - rate) * (MAX_GUESSES + 1),
  scores: (games) =>
    Array.from({ length: games }, () =>
      random() < rate ? least + Math.floor(random() * (most - least + 1)) : MAX_GUESSES + 1,
    ),
});

function coverage(truth, interval) {
  const hits = Array.from({ length: TRIALS }, interval).filter(([low, high]) => low <= truth && truth <= high);
  return hits.length / TRIALS;
}

describe.each(someOf([10, 20, 200]))("at %i games", (games) => {
  test.each(RATES)("intervals hold their 95%% at a solve rate of %f", (rate) => {
    const own = agent(rate);
    const covered = [
      coverage(own.truth, () => meanScore(own.scores(games), MAX_GUESSES).ci95),
      ...[agent(1, 5, 8), agent(rate), agent(0.01)].map((other) =>
        coverage(
          own.truth - other.truth,
          () => pairedDifference(own.scores(games), other.scores(games), MAX_GUESSES).ci95,
        ),
      ),
    ];
    expect(Math.min(...covered)).toBeGreaterThanOrEqual(0.94);
  });
});

test("the plain t interval does not, so the simulation can fail", () => {
  const weak = agent(0.05);
  expect(coverage(weak.truth, () => estimate(weak.scores(20)).ci95)).toBeLessThan(0.7);
});

test("at 200 games and 50%, an interval is at most 1.1 times as wide as the t interval", () => {
  const width = ({ ci95: [low, high] }) => high - low;
  for (let trial = 0; trial < 200; trial++) {
    const a = agent(0.5).scores(200);
    const b = agent(1, 5, 8).scores(200);
    expect(width(meanScore(a, MAX_GUESSES)) / width(estimate(a))).toBeLessThanOrEqual(1.1);
    expect(
      width(pairedDifference(a, b, MAX_GUESSES)) / width(estimate(a.map((score, i) => score - b[i]))),
    ).toBeLessThanOrEqual(1.1);
  }
});

test("ten unsolved games give no single point", () =>
  expect(meanScore(Array(10).fill(21), MAX_GUESSES)).toEqual({
    mean: 21,
    ci95: [expect.closeTo(16.9, 1), 21],
    standardError: 0,
  }));
