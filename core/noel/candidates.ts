import { range } from "../numbers.js";
import { ANSWER_IDS, type AnswerId, answerId, type Clue, FOUND } from "./answer.js";
import { codeAt, codeCount, DIGIT_BITS, type Packed, type Size } from "./code.js";

/** The codes that fit every answer so far, in rising order. */
export type Candidates = Int32Array;

/** Scratch space: by old group and answer, the new group. A back half has at most 1,000 codes. */
const regrouped = new Int16Array(1000 * ANSWER_IDS);

// Plain arrays, since a typed one takes longer to allocate than a clue takes to sieve.
const halves = new Map<number, Side>();

/** Front or back halves of codes that are still in the running, each with the number of its group. */
interface Side {
  readonly codes: Packed[];
  readonly groups: number[];
  count: number;
}

function wholeSide(size: Size): Side {
  const key = size.length * 16 + size.base;
  let whole = halves.get(key);
  if (!whole) {
    const codes = range(0, codeCount(size)).map((index) => codeAt(index, size));
    whole = { codes, groups: codes.map(() => 0), count: codes.length };
    halves.set(key, whole);
  }
  return { codes: whole.codes.slice(), groups: whole.groups.slice(), count: whole.count };
}

const placesByBase: Int16Array[] = [];

/** By a half's packed code, its place among all halves in rising order. A half has at most three digits. */
export function placesOfHalves(base: number): Int16Array {
  if (!placesByBase[base]) {
    placesByBase[base] = new Int16Array(2 ** (3 * DIGIT_BITS));
    for (let place = 0; place < base ** 3; place++) placesByBase[base][codeAt(place, { length: 3, base })] = place;
  }
  return placesByBase[base];
}

/**
 * The codes that fit some clues, found without visiting them. An answer is the sum of its two halves' answers, so
 * back halves are grouped by the answers they give, and each front half fits exactly one group. A clue costs about
 * the square root of the number of codes.
 */
export class CodeSieve {
  private readonly fronts: Side;
  private readonly backs: Side;
  private readonly base: number;
  private readonly backBits: number;
  private readonly backCount: number;
  private groupSizes: number[];
  private total: number;

  constructor({ length, base }: Size, clues: readonly Clue[] = []) {
    const backLength = length >> 1;
    this.fronts = wholeSide({ length: length - backLength, base });
    this.backs = wholeSide({ length: backLength, base });
    this.base = base;
    this.backBits = DIGIT_BITS * backLength;
    this.backCount = this.backs.count;
    this.groupSizes = [this.backs.count];
    this.total = this.fronts.count * this.backs.count;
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
    const wanted = sizes.map(() => false);
    let kept = 0;
    this.total = 0;
    for (let i = 0; i < fronts.count; i++) {
      const missing = answer - answerId(guess >> backBits, fronts.codes[i]);
      const group = missing < 0 ? -1 : regrouped[fronts.groups[i] * ANSWER_IDS + missing];
      if (group < 0) continue;
      fronts.codes[kept] = fronts.codes[i];
      fronts.groups[kept++] = group;
      wanted[group] = true;
      this.total += sizes[group];
    }
    fronts.count = kept;
    kept = 0;
    for (let i = 0; i < backs.count; i++) {
      if (!wanted[backs.groups[i]]) continue;
      backs.codes[kept] = backs.codes[i];
      backs.groups[kept++] = backs.groups[i];
    }
    backs.count = kept;
    this.groupSizes = sizes;
    return this;
  }

  count(): number {
    return this.total;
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

  /** The fitting codes' entries in a table that has one for every code, in rising order. */
  entriesIn<T>(table: readonly T[]): T[] {
    const { fronts, backCount } = this;
    const placeOf = placesOfHalves(this.base);
    const placesByGroup = this.backsByGroup().map((backs) => backs.map((back) => placeOf[back]));
    const entries = new Array<T>(this.total);
    for (let i = 0, next = 0; i < fronts.count; i++) {
      const first = placeOf[fronts.codes[i]] * backCount;
      const places = placesByGroup[fronts.groups[i]];
      for (let j = 0; j < places.length; j++) entries[next++] = table[first + places[j]];
    }
    return entries;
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

export interface AnswerClass {
  readonly answer: AnswerId;
  readonly candidates: Candidates;
}

const cursors = new Int32Array(ANSWER_IDS);

/** The candidates by their answer to `guess`, without the guess itself. */
export function partition(guess: Packed, candidates: Candidates): AnswerClass[] {
  classSizes(guess, candidates, cursors);
  const sorted = new Int32Array(candidates.length);
  const classes: AnswerClass[] = [];
  for (let answer = 0, start = 0; answer < ANSWER_IDS; answer++) {
    const size = cursors[answer];
    if (size > 0 && answer !== FOUND) classes.push({ answer, candidates: sorted.subarray(start, start + size) });
    cursors[answer] = start;
    start += size;
  }
  for (let i = 0; i < candidates.length; i++) sorted[cursors[answerId(guess, candidates[i])]++] = candidates[i];
  return classes;
}
