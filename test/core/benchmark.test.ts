import fc from "fast-check";
import { expect, test } from "vitest";
import { gameCount, shardCount } from "../../core/benchmark/plan.js";
import { rowsOf } from "../../core/benchmark/rows.js";
import { mergeShards, ShardPlayer } from "../../core/benchmark/shard.js";
import { estimate, percentile, studentT975, wilson } from "../../core/benchmark/statistics.js";
import { permutation } from "../../core/chance.js";
import { benchmark, noel } from "../../core/index.js";
import { range } from "../../core/numbers.js";
import { anySize, NO_CLOCK, timesAside } from "../support/arbitraries.js";
import { releaseTest } from "../support/depth.js";
import { naiveCandidates } from "../support/naive.js";

test.each([
  [1, 12.7062],
  [2, 4.3027],
  [5, 2.5706],
  [19, 2.093],
  [120, 1.9799],
  [1000, 1.9623],
  [1001, 1.9623],
  [1e6, 1.96],
])("Student's t for %i degrees of freedom is the tables' %f", (freedom, expected) =>
  expect(studentT975(freedom)).toBeCloseTo(expected, 4),
);

test("intervals and percentiles match worked examples", () => {
  expect(estimate([2, 4, 4, 4, 5, 5, 7, 9])).toEqual({
    mean: 5,
    ci95: [expect.closeTo(3.2125, 4), expect.closeTo(6.7875, 4)],
  });
  expect([estimate([3]), estimate([3, 4], true)]).toEqual([
    { mean: 3, ci95: null },
    { mean: 3.5, ci95: [3.5, 3.5] },
  ]);
  expect(wilson(81, 263)).toEqual([expect.closeTo(0.2553, 4), expect.closeTo(0.3662, 4)]);
  expect(wilson(0, 20)).toEqual([0, expect.closeTo(0.1611, 4)]);
  expect([0.5, 0.99].map((share) => percentile(range(1, 201), share))).toEqual([100, 198]);
});

test("a permutation gives every number once", () => {
  const property = fc.property(fc.string(), fc.integer({ min: 1, max: 3000 }), (seed, count) => {
    expect(
      range(0, count)
        .map(permutation(seed, "test", count))
        .sort((a, b) => a - b),
    ).toEqual(range(0, count));
  });
  fc.assert(property, { numRuns: 40 });
});

test("shards played apart and in any order hold each game once, and its row's seed repeats it", () => {
  const plans = anySize(1500).chain((size) =>
    fc.record({
      game: fc.constant("noel"),
      length: fc.constant(size.length),
      base: fc.constant(size.base),
      seed: fc.string(),
      games: fc.oneof(fc.constant("all"), fc.integer({ min: 1, max: size.base ** size.length })),
      solvers: fc.shuffledSubarray([...noel.SOLVER_NAMES], { minLength: 1, maxLength: 3 }),
      firstGuess: fc.constantFrom(undefined, "1".repeat(size.length)),
      timing: fc.constantFrom("shared", "shared", "cold"),
    }),
  );
  const property = fc.property(plans, (plan) => {
    const shards = range(0, shardCount(plan))
      .reverse()
      .map((shard) => new ShardPlayer(NO_CLOCK.timer).play(plan, shard));
    const rows = rowsOf(plan, mergeShards(plan, shards), 1, gameCount(plan));
    expect(new Set(rows.map(({ secret }) => secret)).size).toBe(gameCount(plan));
    for (const { solver, secret, seed, guesses } of rows.slice(-12))
      expect(noel.selfPlay({ ...plan, solver, secret, seed }, NO_CLOCK).turns.length).toBe(guesses);
    expect(() => mergeShards(plan, [...shards, shards[0]])).toThrow(/played 2 times/);
  });
  fc.assert(property, { numRuns: 40 });
});

test("a function of one's own gets the rows of the built-in solver that it copies, and on all secrets is asked once for each history", async () => {
  const plans = anySize(1500).chain((size) =>
    fc.record({
      ...{ length: fc.constant(size.length), base: fc.constant(size.base), seed: fc.string() },
      games: fc.oneof(fc.constant("all"), fc.integer({ min: 1, max: size.base ** size.length })),
      firstGuess: fc.constantFrom(undefined, "1".repeat(size.length)),
      timing: fc.constantFrom("shared", "cold"),
    }),
  );
  const property = fc.asyncProperty(plans, async (plan) => {
    const asked = [];
    async function copy({ length, base, turns, candidates }) {
      asked.push(JSON.stringify(turns));
      if (asked.length < 5) expect(candidates).toEqual(naiveCandidates(plan, turns));
      return noel.solve({ length, base, solver: "entropy", seed: "" }, turns, NO_CLOCK).pending.guess;
    }
    const { results, comparisons, rows } = await benchmark.run({ ...plan, solvers: [copy, "entropy"] });
    expect(timesAside(results[0])).toEqual(timesAside({ ...results[1], solver: "copy" }));
    expect(comparisons).toMatchObject([{ a: "copy", b: "entropy", meanDifference: 0 }]);
    const guessesOf = (name) => rows().flatMap(({ solver, guesses }) => (solver === name ? guesses : []));
    expect(guessesOf("copy")).toEqual(guessesOf("entropy"));
    expect(Object.values(results[0].sources).reduce((sum, count) => sum + count)).toBe(results[0].totalGuesses);
    if (plan.games !== "all") return;
    const histories = new Set(asked).size;
    expect(new Set(asked.slice(-histories)).size).toBe(histories);
    if (plan.timing === "shared") expect(results[0].sources.search).toBe(histories);
  });
  await fc.assert(property, { numRuns: 25 });
});

test("a function where a solver's name belongs gets a clear error", () => {
  const solver = () => "00000";
  const plan = { ...noel.DEFAULT_SIZE, game: "noel", solvers: [solver], games: 1, seed: "", timing: "shared" };
  expect(() => noel.selfPlay({ ...plan, solver }, NO_CLOCK)).toThrow(/pass it to benchmark.run/);
  expect(() => new ShardPlayer(NO_CLOCK.timer).play(plan, 0)).toThrow(/pass it to benchmark.run/);
  expect(() => noel.selfPlay({ ...plan, solver: "constructor" }, NO_CLOCK)).toThrow(/one of original, /);
});

test("the interval of a mean never passes below one guess", async () => {
  const { results } = await benchmark.run({ solvers: ["original"], games: 2, seed: "bdgdus8r63bztut1t5pttbj6a" });
  expect(results[0].ci95[0]).toBe(1);
});

releaseTest("at six digits, games that share searches in large shards go as they do one by one", async () => {
  const { rows } = await benchmark.run({ solvers: ["entropy"], length: 6, games: 220, seed: "six" });
  for (const { secret, guesses } of rows().slice(-6))
    expect(noel.selfPlay({ length: 6, base: 10, solver: "entropy", seed: "", secret }, NO_CLOCK).turns.length).toBe(
      guesses,
    );
});
