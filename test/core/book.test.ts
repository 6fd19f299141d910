import { createHash } from "node:crypto";
import { readFileSync, statSync } from "node:fs";
import { expect, test } from "vitest";
import { baselinePlayer } from "../../core/arena/run.js";
import { benchmark } from "../../core/index.js";
import book from "../../core/noel/book/book.json" with { type: "json" };
import smallBooks from "../../core/noel/book/small-books.json" with { type: "json" };
import { CodeSieve } from "../../core/noel/candidates.js";
import { unpack } from "../../core/noel/code.js";
import { bookHashFor } from "../../core/noel/solvers/best.js";
import { range, sumOf } from "../../core/numbers.js";
import { noel } from "../../dist/core/index.js";
import { distinctOpenings } from "../../scripts/book/openings.js";
import { MAX_EFFORT, StrategySearch } from "../../scripts/book/search.js";
import { NO_CLOCK } from "../support/arbitraries.js";
import { releaseTest } from "../support/depth.js";
import { LEAST_TOTALS } from "../support/least-totals.js";
import { allCodes, naiveAnswer } from "../support/naive.js";

/** Plays every secret with the naive answer, those that have had the same answers together. */
function replay(secrets, nextGuess, turns = []) {
  const guess = nextGuess(turns, secrets);
  const classes = new Map();
  for (const secret of secrets.filter((code) => code !== guess)) {
    const answer = JSON.stringify(naiveAnswer(guess, secret));
    if (classes.has(answer)) classes.get(answer).push(secret);
    else classes.set(answer, [secret]);
  }
  const deeper = [...classes].map(([answer, left]) =>
    replay(left, nextGuess, [...turns, { guess, ...JSON.parse(answer) }]),
  );
  return {
    total: deeper.reduce((sum, { total }) => sum + total, secrets.length),
    worst: Math.max(turns.length + 1, ...deeper.map(({ worst }) => worst)),
  };
}

test("best takes the total and the worst case that the book states", async () => {
  const { results } = await benchmark.run({ solvers: ["best"], games: "all" });
  expect(results).toMatchObject([{ totalGuesses: book.totalGuesses, max: 8 }]);
  expect(book.totalGuesses).toBeLessThanOrEqual(622_866);
});

releaseTest(
  "with a naive answer function too, best finds all 100,000 secrets in the total and the worst case that the book states",
  () => {
    const { total, worst } = replay(allCodes(noel.DEFAULT_SIZE), (turns, secrets) => {
      const { pending } = noel.solve({ ...noel.DEFAULT_SIZE, solver: "best", seed: "" }, turns, NO_CLOCK);
      if (pending.source !== (secrets.length > 1 ? "book" : "search"))
        throw new Error(`${pending.source} after ${JSON.stringify(turns)}`);
      return pending.guess;
    });
    expect([total, worst]).toEqual([book.totalGuesses, 8]);
  },
);

test("the book is under 300 KB, and its hash is its own", () => {
  expect(statSync("core/noel/book/book.json").size).toBeLessThan(300_000);
  expect(noel.BOOK_HASH).toBe(createHash("sha256").update(book.pages).digest("hex").slice(0, 16));
});

/** Off the strategy, at most one code is left. */
const following = (strategy, length) => (turns, secrets) => {
  const node = turns.reduce(
    (at, turn) => at?.branches.find(({ answer }) => answer === 8 * turn.tooSmall + turn.tooLarge)?.strategy,
    strategy,
  );
  return node ? unpack(node.guess, length) : secrets[0];
};

test.each(LEAST_TOTALS)("the widest search finds the least total at %i × %i: %i", (length, base, least) => {
  const size = { length, base };
  const strategy = new StrategySearch(size).solve(new CodeSieve(size).list(), MAX_EFFORT);
  expect(strategy.cost).toBe(least);
  expect(smallBooks).toContainEqual(expect.objectContaining({ ...size, totalGuesses: least }));
  expect(replay(allCodes(size), following(strategy, length))).toEqual({ total: least, worst: strategy.worst });
});

const totalsAt = async (length, base) =>
  (await benchmark.run({ length, base, games: "all", solvers: ["best", "entropy"] })).results;

test("at every size of up to 10,000 codes, best plays its book's total, and is no worse than entropy", async () => {
  const sizes = range(1, 7).flatMap((length) =>
    range(2, 11).flatMap((base) => (base ** length <= 10_000 ? [[length, base]] : [])),
  );
  for (const [length, base] of sizes) {
    const [best, entropy] = await totalsAt(length, base);
    const { totalGuesses, worst, hash, pages } = smallBooks.find(
      (each) => each.length === length && each.base === base,
    );
    expect([best.totalGuesses, best.max, hash]).toEqual([
      totalGuesses,
      worst,
      createHash("sha256").update(pages).digest("hex").slice(0, 16),
    ]);
    expect(best.totalGuesses).toBeLessThanOrEqual(entropy.totalGuesses);
  }
});

test("the totals in docs/solvers.md are those that best and entropy play", async () => {
  const rows = [
    ...readFileSync("docs/solvers.md", "utf8")
      .replaceAll(",", "")
      .matchAll(/^\| (\d) × (\d+) +\| +(\d+) +\| +(\d+) /gm),
  ];
  expect(rows.length).toBeGreaterThan(10);
  for (const [, length, base, ...totals] of rows)
    expect((await totalsAt(Number(length), Number(base))).map(({ totalGuesses }) => String(totalGuesses))).toEqual(
      totals,
    );
});

test("a run that began before its size had a book keeps the best that it began with", () => {
  const run = { length: 4, base: 3, games: 81, seed: "", maxGuesses: 20 };
  const totalOf = (bookHash) => sumOf(range(1, 82), (game) => baselinePlayer({ ...run, bookHash })(game).best);
  expect([totalOf(noel.BOOK_HASH), totalOf(bookHashFor(run))]).toEqual([269, 253]);
});

test("a guess that trails in one round can win the next", () => {
  // Racing only the guesses that lead when they are played out gives 2,257.
  const size = { length: 3, base: 8 };
  expect(new StrategySearch(size).solve(new CodeSieve(size).list(), 2).cost).toBeLessThanOrEqual(2256);
});

test("a strategy can be brought within a limit", () => {
  const size = { length: 4, base: 8 };
  const search = new StrategySearch(size);
  const codes = new CodeSieve(size).list();
  const free = search.solve(codes, 0);
  const confined = search.confine(free, codes, 2, free.worst - 1);
  expect(replay(allCodes(size), following(confined, 4))).toEqual({ total: confined.cost, worst: free.worst - 1 });
});

test("openings that differ only by order or mirroring are raced once", () => {
  expect(distinctOpenings({ length: 2, base: 3 }).map((code) => unpack(code, 2))).toEqual(["00", "01", "02", "11"]);
});
