import fc from "fast-check";
import { expect, test } from "vitest";
import { chance } from "../../core/chance.js";
import { benchmark, noel } from "../../dist/core/index.js";
import { anyHistory, anySize, NO_CLOCK, timesAside } from "../support/arbitraries.js";
import { someOf } from "../support/depth.js";
import { allCodes, naiveAnswer, naiveCandidates, naiveGuess } from "../support/naive.js";

const pending = (solver, size, turns, seed = "") => noel.solve({ ...size, solver, seed }, turns, NO_CLOCK).pending;

test.each(["minimax", "most-parts", "entropy"])("%s picks what its naive definition picks", (solver) => {
  const property = fc.property(anyHistory(anySize(750), 4), ({ size, turns }) => {
    expect(pending(solver, size, turns).guess).toBe(naiveGuess(solver, size, turns));
  });
  fc.assert(property, { numRuns: 150 });
});

test("off its book, best picks what entropy picks", () => {
  const property = fc.property(anyHistory(anySize(750), 4), ({ size, turns }) => {
    const { guess, source } = pending("best", size, turns);
    fc.pre(source === "search");
    expect(guess).toBe(naiveGuess("entropy", size, turns));
  });
  fc.assert(property, { numRuns: 40 });
});

test.each([4, 60])("original picks the next code that fits, after up to %i turns of anyone's", (mostTurns) => {
  const property = fc.property(anyHistory(anySize(8000), mostTurns), ({ size, turns }) => {
    fc.pre(turns.length > 0);
    expect(pending("original", size, turns).guess).toBe(naiveGuess("original", size, turns));
  });
  fc.assert(property, { numRuns: 200 });
});

test("original heeds the turns past the thirtieth", () => {
  const turns = [...Array(35).fill("00000"), "55555", "12345"].map((guess) => ({
    guess,
    ...naiveAnswer(guess, "97865"),
  }));
  expect(pending("original", noel.DEFAULT_SIZE, turns).guess).toBe(naiveGuess("original", noel.DEFAULT_SIZE, turns));
});

test("random picks the fitting code at the rank that its seed draws", () => {
  const property = fc.property(anyHistory(anySize(8000), 3), fc.string(), ({ size, turns }, seed) => {
    const candidates = naiveCandidates(size, turns);
    expect(pending("random", size, turns, seed).guess).toBe(
      candidates[chance(seed, "solver").below(candidates.length, turns.length)],
    );
  });
  fc.assert(property);
});

test("entropy opens with 44455, and answers the reference position with 47722", () => {
  expect(pending("entropy", noel.DEFAULT_SIZE, []).guess).toBe("44455");
  const solution = noel.solve(
    { ...noel.DEFAULT_SIZE, solver: "entropy", seed: "" },
    [{ guess: "44455", tooSmall: 2, tooLarge: 2 }],
    NO_CLOCK,
  );
  expect(solution).toMatchObject({ remaining: 12_363, pending: { guess: "47722" } });
});

const REFERENCE_TOTALS = [
  ["00000", 1_068_950, 15],
  ["12345", 895_652, 15],
  ["44444", 776_104, 13],
];

test.each(someOf(REFERENCE_TOTALS))(
  "original from %s takes %i guesses in all",
  async (firstGuess, totalGuesses, max) => {
    const { results } = await benchmark.run({ solvers: ["original"], games: "all", firstGuess });
    expect(results[0]).toMatchObject({ totalGuesses, max });
  },
);

test("source says where each guess came from", () => {
  const tools = { ...NO_CLOCK, cache: new noel.PositionCache() };
  const sources = (setup) =>
    noel
      .selfPlay({ ...noel.DEFAULT_SIZE, seed: "", secret: "04711", ...setup }, tools)
      .turns.map(({ source }) => source);
  expect(sources({ solver: "entropy" }).slice(0, 3)).toEqual(["search", "search", "search"]);
  expect(sources({ solver: "entropy" }).slice(0, 3)).toEqual(["cache", "cache", "cache"]);
  expect(sources({ solver: "best" }).slice(0, 3)).toEqual(["book", "book", "book"]);
  expect(sources({ solver: "best", firstGuess: "99999" }).slice(0, 2)).toEqual(["given", "search"]);
});

test("a cache stays near its bound, and changes no guess", () => {
  const size = { length: 4, base: 6 };
  const cache = new noel.PositionCache(20_000);
  for (const [i, secret] of allCodes(size).entries()) {
    const setup = { ...size, secret, seed: "", solver: ["entropy", "minimax", "most-parts"][i % 3] };
    expect(timesAside(noel.selfPlay(setup, { ...NO_CLOCK, cache }))).toEqual(
      timesAside(noel.selfPlay(setup, NO_CLOCK)),
    );
    // It is emptied between games, so one game's positions may stand above the bound.
    expect(cache.bytes).toBeLessThan(35_000);
  }
});
