import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { sumOf } from "../../core/numbers.js";
import { boundAfter, countingBounds } from "../../scripts/book/bound.js";
import { distinctOpenings } from "../../scripts/book/openings.js";
import { sized } from "../support/depth.js";
import { LEAST_TOTALS } from "../support/least-totals.js";
import { allCodes, naiveAnswer } from "../support/naive.js";

const boundAt = (size) =>
  distinctOpenings(size).reduce((least, opening) => Math.min(least, boundAfter(opening, size, least)), Infinity);

/** Tries every code as the first guess and as the second, with no symmetry and no kernel. */
function naiveBound(size, secrets = allCodes(size), guessesTried = 2) {
  if (guessesTried === 0) return countingBounds(size)[secrets.length];
  const totals = allCodes(size).map((guess) => {
    const classes = new Map();
    for (const secret of secrets.filter((code) => code !== guess)) {
      const answer = JSON.stringify(naiveAnswer(guess, secret));
      classes.set(answer, [...(classes.get(answer) ?? []), secret]);
    }
    return secrets.length + sumOf([...classes.values()], (left) => naiveBound(size, left, guessesTried - 1));
  });
  return Math.min(...totals);
}

test.each(LEAST_TOTALS)("the bound at %i × %i does not exceed the least total, %i", (length, base, least) => {
  expect(boundAt({ length, base })).toBeLessThanOrEqual(least);
  expect(boundAt({ length, base })).toBeGreaterThanOrEqual(countingBounds({ length, base }).at(-1));
});

test.each([
  [1, 7],
  [2, 5],
  [3, 3],
  [4, 2],
])("the bound at %i × %i is that of a naive count", (length, base) =>
  expect(boundAt({ length, base })).toBe(naiveBound({ length, base })),
);

test("the bounds are those that an independent program gave", () => {
  const counted = [1, 2, 3, 4, 5].map((length) => countingBounds({ length, base: 10 }).at(-1));
  expect(counted).toEqual([29, 362, 4078, 46_818, 491_136]);
  expect([1, 2, 3].map((length) => boundAt({ length, base: 10 }))).toEqual([29, 382, 4440]);
});

test("the bounds in docs/solvers.md are those that are worked out", () => {
  const manual = readFileSync("docs/solvers.md", "utf8").replaceAll(",", "");
  const rows = [...manual.matchAll(/^\| (\d) × (\d+) +\| +\d+ +\| +\d+ +\| +(\d+) /gm)].map((row) =>
    row.slice(1).map(Number),
  );
  expect(rows).toHaveLength(11);
  // That of 5 × 10 takes minutes, and is left to `npm run book -- --bound`.
  for (const [length, base, bound] of rows.filter(([length, base]) => base ** length <= sized(1000, 10_000)))
    expect(boundAt({ length, base })).toBe(bound);
});
