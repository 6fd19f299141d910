import { answerCount } from "../answer.js";
import type { Candidates } from "../candidates.js";
import { DIGIT_BITS, digitAt, type Packed } from "../code.js";
import type { Box } from "./box.js";
import { type Kernel, Rule, type ScoredGuess, type Scoring } from "./kernel.js";
import { weights } from "./weights.js";

/** A cell holds one count per answer over the positions folded so far, then a slot that stays zero. */
const cellWidth = (folded: number): number => answerCount(folded) + 1;

/**
 * Turns the leading axis of `cells` from "the secret's digit" into "the guess's digit", for one guessed digit after
 * another. Going up a digit, the candidates that have it stop being above the guess, and those that had the last one
 * fall below it.
 */
function fold(cells: Int32Array, from: number, into: Int32Array, folded: number, digits: number, inner: number): void {
  const width = cellWidth(folded);
  const intoWidth = cellWidth(folded + 1);
  const zero = width - 1;
  const step = inner * width;
  const intoStep = inner * intoWidth;
  for (let cell = 0; cell < inner; cell++) {
    const start = from + cell * width;
    const end = start + digits * step;
    let target = cell * intoWidth;
    for (let tooLarge = 0, row = 0, rowBefore = 0; tooLarge <= folded + 1; tooLarge++) {
      const rowLength = folded + 1 - tooLarge;
      for (let tooSmall = 0, above = zero, total = 0; tooSmall <= rowLength; tooSmall++) {
        const equal = tooSmall < rowLength ? row + tooSmall : zero;
        const below = tooLarge > 0 ? rowBefore + tooSmall : zero;
        let running = total;
        total = 0;
        for (let at = start, to = target++; at < end; at = (at + step) | 0, to = (to + intoStep) | 0) {
          const same = cells[(at + equal) | 0];
          running = (running - cells[(at + above) | 0]) | 0;
          into[to] = running + same;
          running = (running + cells[(at + below) | 0]) | 0;
          total = (total + same) | 0;
        }
        above = equal;
      }
      rowBefore = row;
      row += rowLength;
    }
  }
}

function scoreOf(rule: Rule, counts: Int32Array, from: number, to: number, weight: Float64Array): number {
  let score = 0;
  if (rule === Rule.entropy) for (let i = from; i < to; i++) score += weight[counts[i]];
  else if (rule === Rule.minimax) for (let i = from; i < to; i++) score = Math.max(score, 2 * counts[i]);
  else for (let i = from; i < to; i++) score += counts[i] === 0 ? 2 : 0;
  return score;
}

const levels: Int32Array[] = [];

/** Reused between calls, and at most 24 MB in all. A level's cell width is fixed, so its zero slots stay zero. */
function level(folded: number, cells: number): Int32Array {
  const needed = cells * cellWidth(folded);
  if ((levels[folded]?.length ?? 0) < needed) levels[folded] = new Int32Array(needed);
  return levels[folded];
}

function markCandidates(candidates: Candidates, box: Box, cells: number): Int32Array {
  const marks = level(0, cells).fill(0, 0, cells * cellWidth(0));
  const places = box.map((digits) => Array.from({ length: 10 }, (_, digit) => digits.indexOf(digit)));
  for (let i = 0; i < candidates.length; i++) {
    let cell = 0;
    for (let axis = 0; axis < box.length; axis++) {
      cell = cell * box[axis].length + places[axis][digitAt(candidates[i], axis, box.length)];
    }
    marks[cell * cellWidth(0)] = 1;
  }
  return marks;
}

/** The kernel in plain TypeScript: one running-sum pass per position, depth first so that it stays in cache. */
export const scalarKernel: Kernel = (candidates, box, scoring) =>
  scoreAll(candidates, box, scoring, weights(candidates.length));

/** The least that any guess makes of the sum of `cost[size]` over its answer classes. A guess that wins has no class for itself. */
export function leastSumOverClasses(candidates: Candidates, box: Box, cost: Float64Array): number {
  const [best] = scoreAll(candidates, box, { rule: Rule.entropy, winBonus: cost[1], margin: 0 }, cost);
  return best.score;
}

function scoreAll(
  candidates: Candidates,
  box: Box,
  { rule, winBonus, margin }: Scoring,
  weight: Float64Array,
): ScoredGuess[] {
  const leaders: ScoredGuess[] = [];
  let best = Number.POSITIVE_INFINITY;

  function descend(source: Int32Array, from: number, axis: number, cells: number, head: Packed): void {
    const digits = box[axis];
    const inner = cells / digits.length;
    const width = cellWidth(axis + 1);
    const counts = level(axis + 1, cells);
    fold(source, from, counts, axis, digits.length, inner);
    for (let place = 0; place < digits.length; place++) {
      const guess = (head << DIGIT_BITS) | digits[place];
      const at = place * inner * width;
      if (axis + 1 < box.length) {
        descend(counts, at, axis + 1, inner, guess);
        continue;
      }
      const score = scoreOf(rule, counts, at, at + width - 1, weight) - winBonus * counts[at];
      if (score < best || (margin > 0 && score <= best + margin)) leaders.push({ guess, score });
      if (score < best) best = score;
    }
  }

  const cells = box.reduce((product, digits) => product * digits.length, 1);
  descend(markCandidates(candidates, box, cells), 0, 0, cells, 0);
  return leaders.filter(({ score }) => score <= best + margin);
}
