import { bisect } from "simple-statistics";
import { roundTo, sumOf, total } from "../numbers.js";

export type Interval = [low: number, high: number];

const Z_975 = 1.959963984540054;

/** P(|T| ≤ t), by the finite series that Student's distribution has for whole degrees of freedom. */
function centralProbability(t: number, freedom: number): number {
  const angle = Math.atan(t / Math.sqrt(freedom));
  const isOdd = freedom % 2 === 1;
  let sum = 0;
  for (let power = isOdd ? 1 : 0, term = Math.cos(angle) ** power; power <= freedom - 2; power += 2) {
    sum += term;
    term *= (Math.cos(angle) ** 2 * (power + 1)) / (power + 2);
  }
  return isOdd ? (2 / Math.PI) * (angle + Math.sin(angle) * sum) : Math.sin(angle) * sum;
}

/** The 97.5% point of Student's t. Past 1,000 degrees of freedom, one correction to the normal is good to 3e-6. */
export function studentT975(freedom: number): number {
  if (freedom > 1000) return Z_975 + (Z_975 ** 3 + Z_975) / (4 * freedom);
  return bisect((t) => centralProbability(t, freedom) - 0.95, 1, 13, 100, 1e-10);
}

export interface Estimate {
  readonly mean: number;
  /** Null for a single value, whose spread is unknown. */
  readonly ci95: Interval | null;
}

/**
 * The mean of one value or more, with its 95% interval. `isExact` says that they are all there is, not a sample. The
 * interval stops at the least and the most that are `possible`.
 */
export function estimate(
  values: ArrayLike<number>,
  isExact = false,
  possible: Interval = [-Infinity, Infinity],
): Estimate {
  const mean = total(values) / values.length;
  const within = (margin: number): Interval => [
    roundTo(6, Math.max(possible[0], mean - margin)),
    roundTo(6, Math.min(possible[1], mean + margin)),
  ];
  if (isExact || values.length < 2) return { mean: roundTo(6, mean), ci95: isExact ? within(0) : null };
  const variance = sumOf(values, (value) => (value - mean) ** 2) / (values.length - 1);
  return { mean: roundTo(6, mean), ci95: within(studentT975(values.length - 1) * Math.sqrt(variance / values.length)) };
}

/** The plain one. Null for a single value. */
export function standardError(values: readonly number[]): number | null {
  if (values.length < 2) return null;
  const mean = total(values) / values.length;
  return roundTo(6, Math.sqrt(sumOf(values, (value) => (value - mean) ** 2) / (values.length - 1) / values.length));
}

/**
 * A 95% interval for the mean of values that lie within known bounds. A small sample may miss a rare extreme, such as
 * a weak agent's one win, and a t interval then claims too much. So each end is that of the t interval of the values
 * plus half a value at the bound on that side.
 */
export function boundedInterval(values: readonly number[], [least, most]: Interval): Interval | null {
  if (values.length < 2) return null;
  const count = values.length + 0.5;
  const t = studentT975(values.length - 1);
  function end(bound: number, direction: -1 | 1): number {
    const mean = (total(values) + bound / 2) / count;
    const squares = sumOf(values, (value) => (value - mean) ** 2) + (bound - mean) ** 2 / 2;
    return roundTo(6, mean + direction * t * Math.sqrt(squares / (count - 1) / count));
  }
  return [Math.max(least, end(least, -1)), Math.min(most, end(most, 1))];
}

/** Wilson's 95% interval for a rate, which stays honest near 0 and 1. */
export function wilson(wins: number, games: number): Interval {
  const z2 = Z_975 ** 2;
  const centre = (wins + z2 / 2) / (games + z2);
  const margin = (Z_975 * Math.sqrt((wins * (games - wins)) / games + z2 / 4)) / (games + z2);
  return [roundTo(6, centre - margin), roundTo(6, centre + margin)];
}

/** By nearest rank: the least value that at least `share` of the sorted values do not exceed. */
export const percentile = (sorted: ArrayLike<number>, share: number): number =>
  sorted[Math.ceil(share * sorted.length) - 1];
