import { total } from "../numbers.js";

export const VERDICTS = ["better", "worse", "unclear"] as const;
export type Verdict = (typeof VERDICTS)[number];

const SIGNIFICANCE = 0.05;

/** One player against another, secret by secret. A lower score wins. */
export interface HeadToHead {
  readonly wins: number;
  readonly ties: number;
  readonly losses: number;
  /** Null, as is `verdict`, until every game has ended: a test that is repeated as games come in is no longer fair. */
  readonly pValue: number | null;
  readonly verdict: Verdict | null;
}

/** The exact, two-sided paired permutation test: the share of all flips of these signs whose sum is as far from zero. */
export function signFlipPValue(differences: readonly number[]): number {
  const sizes = differences
    .map(Math.abs)
    .filter(Boolean)
    .sort((a, b) => a - b);
  const lesserSide = (total(sizes) - Math.abs(total(differences))) / 2;
  // By sum, the chance that the differences which fall on one side add up to it. The other side is its mirror image.
  const chances = new Float64Array(lesserSide + 1);
  chances[0] = 1;
  for (const size of sizes)
    for (let sum = lesserSide; sum >= 0; sum--)
      chances[sum] = (chances[sum] + (sum >= size ? chances[sum - size] : 0)) / 2;
  return Math.min(1, 2 * total(chances));
}

export function headToHead(differences: readonly number[], isDone: boolean): HeadToHead {
  const [wins, ties, losses] = [-1, 0, 1].map((sign) => differences.filter((each) => Math.sign(each) === sign).length);
  if (!isDone) return { wins, ties, losses, pValue: null, verdict: null };
  const pValue = signFlipPValue(differences);
  const leaning = total(differences) < 0 ? "better" : "worse";
  return { wins, ties, losses, pValue, verdict: pValue < SIGNIFICANCE ? leaning : "unclear" };
}

/** Holm's method: among many pairs, the chance of any false verdict stays at 5%. */
export function withHolm<Pair extends HeadToHead>(pairs: readonly Pair[]): (Pair & { adjustedPValue: number })[] {
  const ascending = pairs.map(({ pValue }) => pValue ?? 1).sort((a, b) => a - b);
  return pairs.map((pair) => {
    const upToOwn = ascending.filter((pValue) => pValue <= (pair.pValue ?? 1));
    const adjustedPValue = Math.min(1, Math.max(...upToOwn.map((pValue, rank) => pValue * (pairs.length - rank))));
    return { ...pair, adjustedPValue, verdict: adjustedPValue < SIGNIFICANCE ? pair.verdict : "unclear" };
  });
}
