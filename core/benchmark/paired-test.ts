import { errorFunction } from "simple-statistics";
import { sumOf, total } from "../numbers.js";

/** A lead whose p-value is under this is one that luck alone would seldom give. */
export const SIGNIFICANCE = 0.05;

/** With more games than this that are not ties, the exact test is slow and its normal approximation is close. */
const MOST_TESTED_EXACTLY = 500;

function exactPValue(sizes: readonly number[], lead: number): number {
  const lesserSide = (total(sizes) - lead) / 2;
  // By sum, the chance that the differences which fall on one side add up to it. The other side is its mirror image.
  const chances = new Float64Array(lesserSide + 1);
  chances[0] = 1;
  for (const size of sizes)
    for (let sum = lesserSide; sum >= 0; sum--)
      chances[sum] = (chances[sum] + (sum >= size ? chances[sum - size] : 0)) / 2;
  return Math.min(1, 2 * total(chances));
}

function approximatePValue(sizes: readonly number[], lead: number): number {
  // Flipping a sign moves the sum by 2 or more, so the correction for continuity is 1.
  const z = Math.max(0, lead - 1) / Math.sqrt(sumOf(sizes, (size) => size ** 2));
  return Math.min(1, 1 - errorFunction(z / Math.SQRT2));
}

/** The p-value of a two-sided paired permutation test, from whole differences in score, game by game. */
export function signFlipPValue(differences: ArrayLike<number>): number {
  const sizes = Array.from(differences, Math.abs).filter(Boolean);
  const lead = Math.abs(total(differences));
  return sizes.length > MOST_TESTED_EXACTLY ? approximatePValue(sizes, lead) : exactPValue(sizes, lead);
}
