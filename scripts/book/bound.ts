import { answerCount } from "../../core/noel/answer.js";
import { CodeSieve, partition } from "../../core/noel/candidates.js";
import { codeCount, type Packed, type Size } from "../../core/noel/code.js";
import { shrinkBox } from "../../core/noel/kernel/box.js";
import { leastSumOverClasses } from "../../core/noel/kernel/scalar.js";
import { sumOf } from "../../core/numbers.js";

// Lower bounds on the guesses that any strategy needs, in all, to find every secret. docs/solvers.md has the method.

/**
 * By the number of codes, the bound from counting alone. A guess finds one code and splits the rest among the other
 * answers, so at most one code is found by the first guess, `k` by the second, `k²` by the third, and so on.
 */
export function countingBounds(size: Size): Float64Array {
  const otherAnswers = answerCount(size.length) - 1;
  const bounds = new Float64Array(codeCount(size) + 1);
  let depth = 1;
  let placesLeft = 1;
  for (let codes = 1; codes < bounds.length; codes++) {
    if (placesLeft === 0) {
      placesLeft = otherAnswers ** depth;
      depth++;
    }
    placesLeft--;
    bounds[codes] = bounds[codes - 1] + depth;
  }
  return bounds;
}

/**
 * The bound for strategies with this opening: every second guess is tried in each of its classes, and counting does the
 * rest. Once the bound reaches `toBeat` it is given as it stands, which is still a bound.
 */
export function boundAfter(opening: Packed, size: Size, toBeat = Number.POSITIVE_INFINITY): number {
  const byCounting = countingBounds(size);
  const classes = partition(opening, new CodeSieve(size).list()).map(({ candidates }) => candidates);
  let bound = codeCount(size) + sumOf(classes, ({ length }) => byCounting[length]);
  // The largest classes raise it most.
  for (const candidates of classes.sort((a, b) => b.length - a.length)) {
    if (bound >= toBeat) break;
    const afterSecondGuess = leastSumOverClasses(candidates, shrinkBox(candidates, size), byCounting);
    bound += candidates.length + afterSecondGuess - byCounting[candidates.length];
  }
  return bound;
}
