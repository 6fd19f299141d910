import { table } from "../cli/terminal.js";

export function time(work: () => unknown): number {
  const started = performance.now();
  work();
  return performance.now() - started;
}

export async function timeAsync(work: () => Promise<unknown>): Promise<number> {
  const started = performance.now();
  await work();
  return performance.now() - started;
}

export const median = (values: number[]): number => values.toSorted((a, b) => a - b)[values.length >> 1];

export const medianTime = (runs: number, work: () => unknown): number =>
  median(Array.from({ length: runs }, () => time(work)));

/** The median of each measurement, taken in turns so that a change in the machine's pace falls on all alike. */
export async function inTurns(rounds: number, ...measurements: (() => Promise<number>)[]): Promise<number[]> {
  const samples = measurements.map((): number[] => []);
  for (let round = 0; round < rounds; round++) {
    for (const [i, measure] of measurements.entries()) samples[i].push(await measure());
  }
  return samples.map(median);
}

export const ms = (value: number): string =>
  `${value >= 100 ? Math.round(value).toLocaleString("en-US") : value.toPrecision(3)} ms`;

export interface Target {
  readonly atLeast?: number;
  readonly atMost?: number;
}

/** Figures beside their baselines and targets. A miss fails the run. */
export class Report {
  private readonly rows: string[][] = [];

  constructor(private readonly title: string) {}

  /** With `atLeast` the ratio is how many times as fast, and otherwise how many times the time. */
  compare(name: string, measured: number, baseline: number, target: Target = {}): void {
    const ratio = target.atLeast === undefined ? measured / baseline : baseline / measured;
    this.add(name, ms(measured), ms(baseline), ratio, "×", target);
  }

  limit(name: string, value: number, unit: string, target: Target = {}): void {
    this.add(name, "", "", value, ` ${unit}`, target);
  }

  print(): void {
    console.log(`${this.title}\n${table(["Measure", "Ours", "Baseline", "Result", "Target", ""], this.rows)}\n`);
  }

  private add(
    name: string,
    measured: string,
    baseline: string,
    value: number,
    unit: string,
    { atLeast, atMost }: Target,
  ): void {
    const must = atLeast ?? atMost;
    const isMet = value >= (atLeast ?? -Infinity) && value <= (atMost ?? Infinity);
    if (!isMet) process.exitCode = 1;
    const shown =
      value >= 100 || Number.isInteger(value) ? Math.round(value).toLocaleString("en-US") : value.toPrecision(3);
    this.rows.push([
      name,
      measured,
      baseline,
      shown + unit,
      must === undefined ? "" : `${atLeast === undefined ? "≤" : "≥"} ${must}`,
      must === undefined ? "" : isMet ? "met" : "MISSED",
    ]);
  }
}
