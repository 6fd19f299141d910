import { SIGNIFICANCE, signFlipPValue } from "../benchmark/paired-test.js";
import { total } from "../numbers.js";

export const VERDICTS = ["better", "worse", "unclear"] as const;
export type Verdict = (typeof VERDICTS)[number];

/** One player against another, secret by secret. A lower score wins. */
export interface HeadToHead {
  readonly wins: number;
  readonly ties: number;
  readonly losses: number;
  /** Null, as is `verdict`, until every game has ended: a test that is repeated as games come in is no longer fair. */
  readonly pValue: number | null;
  readonly verdict: Verdict | null;
}

export function headToHead(differences: readonly number[], isDone: boolean): HeadToHead {
  const wins = differences.filter((difference) => difference < 0).length;
  const losses = differences.filter((difference) => difference > 0).length;
  const ties = differences.length - wins - losses;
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
