import assert from "node:assert/strict";
import { grouped, table } from "../cli/terminal.js";
import { type NoelOptions, run as runBenchmark } from "../core/benchmark/run.js";
import type { SolverResult } from "../core/benchmark/summary.js";
import { toClue } from "../core/noel/answer.js";
import { CodeSieve } from "../core/noel/candidates.js";
import { type Packed, DEFAULT_SIZE as SIZE, unpack } from "../core/noel/code.js";
import { shrinkBox } from "../core/noel/kernel/box.js";
import { Rule } from "../core/noel/kernel/kernel.js";
import { bestGuess } from "../core/noel/kernel/ranking.js";
import { scalarKernel } from "../core/noel/kernel/scalar.js";
import { SOLVER_NAMES, type SolverName } from "../core/noel/solvers/index.js";
import { range } from "../core/numbers.js";
import { inTurns, medianTime, ms, Report, time } from "./measure.js";
import { plainBestGuess } from "./plain.js";

const asNumber = (code: Packed): number => Number(unpack(code, SIZE.length));

async function playAll(
  solver: SolverName,
  changes: Partial<NoelOptions> = {},
): Promise<SolverResult<string> & { wallMs: number }> {
  const started = performance.now();
  const { results } = await runBenchmark({
    solvers: [solver],
    games: "all",
    seed: "bench",
    timer: () => performance.now(),
    ...changes,
  });
  return { ...results[0], wallMs: performance.now() - started };
}

export async function benchSolvers(): Promise<void> {
  const report = new Report("Solvers");
  const reference = new CodeSieve(SIZE, [toClue({ guess: "44455", tooSmall: 2, tooLarge: 2 })]).list();
  const tuned = (): Packed => bestGuess(reference, SIZE, Rule.entropy);
  const scalar = (): Packed =>
    scalarKernel(reference, shrinkBox(reference, SIZE), { rule: Rule.entropy, winBonus: 1, margin: 0 })[0].guess;
  const plainMs = time(() => assert.equal(plainBestGuess(reference.map(asNumber)), 47722));
  assert.deepEqual([tuned(), scalar()].map(asNumber), [47722, 47722]);
  const [tunedMs, scalarMs] = await inTurns(
    31,
    async () => medianTime(5, tuned),
    async () => time(scalar),
  );
  report.compare("Scoring the reference position, against the plain baseline", tunedMs, plainMs, {
    atLeast: 400,
  });
  report.compare("The TypeScript path, against the plain baseline", scalarMs, plainMs, { atLeast: 400 });
  report.compare("SIMD, against the TypeScript path", tunedMs, scalarMs, { atLeast: 2 });

  const results: (Awaited<ReturnType<typeof playAll>> & { coldMs: number })[] = [];
  for (const solver of SOLVER_NAMES)
    results.push({
      ...(await playAll(solver)),
      coldMs: (await playAll(solver, { games: 200, timing: "cold" })).searchMs.p50,
    });

  report.print();

  const rows = results.map(({ solver, totalGuesses, mean, max, wallMs, coldMs }) => [
    solver,
    grouped(totalGuesses),
    mean.toFixed(4),
    max,
    ms(wallMs),
    ms(coldMs),
  ]);
  console.log(table(["Solver", "Guesses", "Mean", "Worst", "All secrets", "One cold game"], rows));
  const counts = range(1, Math.max(...results.map(({ max }) => max)) + 1);
  console.log(
    table(
      ["Guesses", ...SOLVER_NAMES],
      counts.map((count) => [count, ...results.map(({ histogram }) => grouped(histogram[count] ?? 0))]),
    ),
    "\n",
  );
}
