import { expect, test } from "vitest";
import { rankingOf } from "../../contract/benchmarks/ranking.js";
import { SIGNIFICANCE, signFlipPValue } from "../../core/benchmark/paired-test.js";
import { chance } from "../../core/chance.js";
import { benchmark } from "../../core/index.js";
import { range } from "../../core/numbers.js";
import { sized } from "../support/depth.js";

const leadIn = async (options) => rankingOf(await benchmark.run({ solvers: ["random", "best"], ...options }))[0];

test("a lucky lead of random over best in two games is unclear, and best's in 200 is clear", async () => {
  expect(await leadIn({ games: 2, seed: "4" })).toMatchObject({ solver: "random", lead: { isClear: false } });
  expect(await leadIn({ games: 200, seed: "4" })).toMatchObject({ solver: "best", lead: { isClear: true } });
});

test("two runs of one solver get a clear lead at most 6% of the time, at every length from 2 to 200 games", async () => {
  const scores = (await benchmark.run({ solvers: ["random"], games: 2000 })).rows().map(({ guesses }) => guesses);
  const stream = chance("leads", "games");
  const pairs = range(0, 50_000).map((i) => scores[stream.below(2000, 2 * i)] - scores[stream.below(2000, 2 * i + 1)]);
  const trials = 2000;
  let state = 1;
  const anyPair = () => {
    state = (state * 48_271) % 2_147_483_647;
    return pairs[state % pairs.length];
  };
  for (const games of sized([...range(2, 21), 30, 50, 100, 200], range(2, 201))) {
    const clear = range(0, trials).filter(() => signFlipPValue(range(0, games).map(anyPair)) < SIGNIFICANCE);
    expect(clear.length / trials, `${games} games`).toBeLessThanOrEqual(0.06);
  }
});

test("the normal approximation takes over from the exact test with no jump", () => {
  const differences = range(0, 500).map((i) => (i < 272 ? 1 : -1) * (1 + (i % 3)));
  expect(signFlipPValue([...differences, 1, -1])).toBeCloseTo(signFlipPValue(differences), 2);
  expect(signFlipPValue(differences)).toBeLessThan(0.1);
});
