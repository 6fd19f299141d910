import { ANSWER_IDS, answerId } from "../../core/noel/answer.js";
import { type Candidates, classSizes } from "../../core/noel/candidates.js";
import { DIGIT_BITS, digitAt, type Packed, type Size } from "../../core/noel/code.js";
import { shrinkBox, tightBox } from "../../core/noel/kernel/box.js";
import { Rule } from "../../core/noel/kernel/kernel.js";
import { rankGuesses } from "../../core/noel/kernel/ranking.js";
import { ONE_BIT } from "../../core/noel/kernel/weights.js";

/**
 * A class of n codes costs about n·(1 + 0.465·ln n) guesses. Summed over a guess's classes that ranks like entropy,
 * except that the winning class is free: in the units of entropy's score, a bonus of 1 / (0.465·ln 2).
 */
const WIN_BONUS = Math.round(ONE_BIT / (0.465 * Math.LN2));

/** Above this, two guesses with the same class sizes are taken to be mirror images. */
const COMPARED_BY_SIZES = 400;

/** Short lists come from the tight box, which is several times as quick to score. */
const TIGHT_UP_TO = 60;

const scratch = new Int32Array(ANSWER_IDS);

/** A 53-bit hash. A collision can only make the search miss a guess or misplay, and the finished book is replayed. */
export function fingerprint(values: Int32Array): number {
  let low = 0x2545f491;
  let high = values.length;
  for (let i = 0; i < values.length; i++) {
    low = Math.imul(low ^ values[i], 0x9e3779b1);
    low ^= low >>> 15;
    high = Math.imul(high ^ low, 0x85ebca6b) + values[i];
    high ^= high >>> 13;
  }
  return (high >>> 11) * 2 ** 32 + (low >>> 0);
}

const labels = new Int32Array(COMPARED_BY_SIZES);

/** The same for guesses that split the candidates alike, whatever the answers are called. */
export function splitFingerprint(guess: Packed, candidates: Candidates): number {
  if (candidates.length > COMPARED_BY_SIZES) return fingerprint(classSizes(guess, candidates, scratch).sort());
  scratch.fill(0)[0] = -1;
  for (let i = 0, classes = 0; i < candidates.length; i++) {
    const answer = answerId(guess, candidates[i]);
    scratch[answer] ||= ++classes;
    labels[i] = scratch[answer];
  }
  return fingerprint(labels.subarray(0, candidates.length));
}

/** Up to `count` guesses that split the candidates differently, the most promising first. */
export function shortlist(candidates: Candidates, size: Size, count: number): Packed[] {
  const box = (count > TIGHT_UP_TO ? shrinkBox : tightBox)(candidates, size);
  const rank = (margin: number): Packed[] =>
    rankGuesses(candidates, box, { rule: Rule.entropy, winBonus: WIN_BONUS, margin }).map(({ guess }) => guess);
  if (count === 1) return rank(0);
  const codes = candidates.length;
  // A wide margin has many guesses scored exactly and sorted, so start with one that fills the list as a rule.
  for (let bits = 1 + (0.15 + 0.01 * count) * Math.sqrt(codes) + 0.0001 * codes * count; ; bits *= 2.5) {
    const bySplit = new Map<number, Packed>();
    for (const guess of rank(bits * ONE_BIT)) {
      const split = splitFingerprint(guess, candidates);
      if (!bySplit.has(split)) bySplit.set(split, guess);
      if (bySplit.size === count) break;
    }
    if (bySplit.size === count || bits > codes) return [...bySplit.values()];
  }
}

/** The codes that differ from `guess` by one or two in one digit. */
export function neighbours(guess: Packed, { length, base }: Size): Packed[] {
  return Array.from({ length }, (_, position) => position).flatMap((position) =>
    [-2, -1, 1, 2]
      .filter((change) => digitAt(guess, position, length) + change >= 0)
      .filter((change) => digitAt(guess, position, length) + change < base)
      .map((change) => guess + change * (1 << (DIGIT_BITS * (length - 1 - position)))),
  );
}
