import { ANSWER_IDS, answerId, type Clue } from "./answer.js";
import { codeAt, codeCount, DIGIT_BITS, type Packed, type Size } from "./code.js";

/** The codes that fit every answer so far, in rising order. */
export type Candidates = Int32Array;

/** Scratch space: by old group and answer, the new group. A back half has at most 1,000 codes. */
const regrouped = new Int16Array(1000 * ANSWER_IDS);

const halves = new Map<number, Int32Array>();

function allCodes(size: Size): Int32Array {
  const key = size.length * 16 + size.base;
  const codes = halves.get(key) ?? Int32Array.from({ length: codeCount(size) }, (_, index) => codeAt(index, size));
  halves.set(key, codes);
  return codes;
}

/** Front or back halves of codes that are still in the running, each with the number of its group. */
interface Side {
  readonly codes: Int32Array;
  readonly groups: Int32Array;
  count: number;
}

function wholeSide(size: Size): Side {
  const codes = allCodes(size).slice();
  return { codes, groups: new Int32Array(codes.length), count: codes.length };
}

/**
 * The codes that fit some clues, found without visiting them. An answer is the sum of its two halves' answers, so
 * back halves are grouped by the answers they give, and each front half fits exactly one group. A clue costs about
 * the square root of the number of codes.
 */
export class CodeSieve {
  private readonly fronts: Side;
  private readonly backs: Side;
  private readonly backBits: number;
  private groupSizes: number[];

  constructor({ length, base }: Size, clues: readonly Clue[] = []) {
    const backLength = length >> 1;
    this.fronts = wholeSide({ length: length - backLength, base });
    this.backs = wholeSide({ length: backLength, base });
    this.backBits = DIGIT_BITS * backLength;
    this.groupSizes = [this.backs.count];
    for (const clue of clues) this.narrow(clue);
  }

  narrow({ guess, answer }: Clue): this {
    const { fronts, backs, backBits } = this;
    const backGuess = guess & ((1 << backBits) - 1);
    const sizes: number[] = [];
    regrouped.fill(-1, 0, this.groupSizes.length * ANSWER_IDS);
    for (let i = 0; i < backs.count; i++) {
      const key = backs.groups[i] * ANSWER_IDS + answerId(backGuess, backs.codes[i]);
      if (regrouped[key] < 0) regrouped[key] = sizes.push(0) - 1;
      backs.groups[i] = regrouped[key];
      sizes[regrouped[key]]++;
    }
    let kept = 0;
    for (let i = 0; i < fronts.count; i++) {
      const missing = answer - answerId(guess >> backBits, fronts.codes[i]);
      const group = missing < 0 ? -1 : regrouped[fronts.groups[i] * ANSWER_IDS + missing];
      if (group < 0) continue;
      fronts.codes[kept] = fronts.codes[i];
      fronts.groups[kept++] = group;
    }
    fronts.count = kept;
    this.groupSizes = sizes;
    return this;
  }

  count(): number {
    let total = 0;
    for (let i = 0; i < this.fronts.count; i++) total += this.groupSizes[this.fronts.groups[i]];
    return total;
  }

  /** The fitting code at `rank`, from 0, in rising order. */
  at(rank: number): Packed {
    const { fronts, backs, groupSizes } = this;
    let front = 0;
    let rest = rank;
    while (rest >= groupSizes[fronts.groups[front]]) rest -= groupSizes[fronts.groups[front++]];
    let back = 0;
    while (backs.groups[back] !== fronts.groups[front] || rest-- > 0) back++;
    return (fronts.codes[front] << this.backBits) | backs.codes[back];
  }

  list(): Candidates {
    const { fronts } = this;
    const backsByGroup = this.backsByGroup();
    const codes = new Int32Array(this.count());
    for (let i = 0, next = 0; i < fronts.count; i++) {
      const front = fronts.codes[i] << this.backBits;
      const backs = backsByGroup[fronts.groups[i]];
      for (let j = 0; j < backs.length; j++) codes[next++] = front | backs[j];
    }
    return codes;
  }

  private backsByGroup(): Packed[][] {
    const lists = this.groupSizes.map((): Packed[] => []);
    for (let i = 0; i < this.backs.count; i++) lists[this.backs.groups[i]].push(this.backs.codes[i]);
    return lists;
  }
}

/** Fills `sizes` with how many candidates would give each answer to `guess`. */
export function classSizes(guess: Packed, candidates: Candidates, sizes: Int32Array): Int32Array {
  sizes.fill(0);
  for (let i = 0; i < candidates.length; i++) sizes[answerId(guess, candidates[i])]++;
  return sizes;
}
