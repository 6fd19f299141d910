import { grouped } from "../../cli/terminal.js";
import { CodeSieve } from "../../core/noel/candidates.js";
import { codeCount, type Size } from "../../core/noel/code.js";
import { Rule } from "../../core/noel/kernel/kernel.js";
import { bestGuess } from "../../core/noel/kernel/ranking.js";
import { boundAfter, countingBounds } from "./bound.js";
import { distinctOpenings } from "./openings.js";
import { runAll } from "./pool.js";
import type { BoundTask } from "./worker.js";

/** Those of the table in docs/solvers.md, as length and base. */
const SIZES = [
  [1, 10],
  [2, 4],
  [2, 6],
  [2, 10],
  [3, 3],
  [3, 4],
  [3, 5],
  [4, 3],
  [3, 10],
  [4, 10],
  [5, 10],
];

async function boundAfterTwoGuesses(size: Size, label: string): Promise<number> {
  // A good opening's bound lets most others be given up early.
  const toBeat = boundAfter(bestGuess(new CodeSieve(size).list(), size, Rule.entropy), size);
  const tasks = distinctOpenings(size).map((opening): [BoundTask, number] => [{ size, opening, toBeat }, 1]);
  return Math.min(toBeat, ...(await runAll<BoundTask, number>("boundOfOpening", label, tasks)));
}

export async function printBounds(): Promise<void> {
  for (const [length, base] of SIZES) {
    const size = { length, base };
    const name = `${length} × ${base}`;
    const byCounting = countingBounds(size)[codeCount(size)];
    const bound = await boundAfterTwoGuesses(size, `Openings of ${name}`);
    // Rounded down, so that it is still a bound.
    const mean = (Math.floor((1000 * bound) / codeCount(size)) / 1000).toFixed(3);
    console.log(
      `${name}: at least ${grouped(bound)} guesses in all, or ${mean} a game. Counting alone gives ${grouped(byCounting)}`,
    );
  }
}
