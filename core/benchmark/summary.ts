import type { Level } from "../marbles/strategy.js";
import { codeCount, unpack } from "../noel/code.js";
import { MAX_TURNS } from "../noel/guesser.js";
import type { SolverName } from "../noel/solvers/index.js";
import { SOURCES, type Source } from "../noel/solvers/solver.js";
import { roundTo, total } from "../numbers.js";
import { signFlipPValue } from "./paired-test.js";
import { gameCount, type MarblesPlan, type NoelPlan, type Plan, usesChance } from "./plan.js";
import { type Columns, firstPlayer } from "./shard.js";
import { type Estimate, estimate, type Interval, percentile, wilson } from "./statistics.js";

export interface SolverResult<Name extends string = SolverName> extends Estimate {
  readonly solver: Name;
  readonly games: number;
  readonly totalGuesses: number;
  readonly max: number;
  /** Games by their number of guesses. */
  readonly histogram: Record<string, number>;
  /** The lowest secrets that took `max` guesses. */
  readonly hardest: string[];
  /** Percentiles are of whole games. */
  readonly searchMs: { readonly total: number; readonly p50: number; readonly p99: number };
  readonly sources: Record<Source, number>;
}

export interface Comparison<Name extends string = SolverName> {
  readonly a: Name;
  readonly b: Name;
  /** `a`'s guesses minus `b`'s, secret by secret. */
  readonly meanDifference: number;
  readonly ci95: Interval | null;
  /** Of a paired permutation test. The jobs of releases before 4.0 have none. */
  readonly pValue?: number;
}

export interface PlayerResult {
  readonly player: Level;
  readonly games: number;
  readonly wins: number;
  readonly winsMovingFirst: number;
  readonly winRate: number;
  readonly ci95: Interval;
  readonly mistakes: number;
}

export interface Summary<Name extends string = SolverName> {
  readonly results: SolverResult<Name>[] | PlayerResult[];
  readonly comparisons: Comparison<Name>[];
}

const HARDEST_LISTED = 10;

const isExact = (plan: NoelPlan<string>, solver: string): boolean =>
  gameCount(plan) === codeCount(plan) && !usesChance(plan, solver);

function solverResult<Name extends string>(plan: NoelPlan<Name>, solver: Name, table: Columns): SolverResult<Name> {
  const guesses = table[`${solver}.guesses`];
  const times = table[`${solver}.searchMs`].toSorted();
  const games = new Uint32Array(MAX_TURNS + 1);
  for (let row = 0; row < guesses.length; row++) games[guesses[row]]++;
  const histogram = Object.fromEntries([...games.entries()].filter(([, count]) => count > 0));
  const max = games.findLastIndex((count) => count > 0);
  const hardest = table.secret.filter((_, row) => guesses[row] === max).sort();
  const sources = Object.fromEntries(SOURCES.map((source) => [source, total(table[`${solver}.${source}`])]));
  return {
    solver,
    games: guesses.length,
    totalGuesses: total(guesses),
    ...estimate(guesses, isExact(plan, solver), [1, MAX_TURNS]),
    max,
    histogram,
    hardest: [...hardest.slice(0, HARDEST_LISTED)].map((secret) => unpack(secret, plan.length)),
    searchMs: {
      total: roundTo(4, total(times)),
      p50: roundTo(4, percentile(times, 0.5)),
      p99: roundTo(4, percentile(times, 0.99)),
    },
    sources: sources as Record<Source, number>,
  };
}

function compare<Name extends string>(plan: NoelPlan<Name>, a: Name, b: Name, table: Columns): Comparison<Name> {
  const subtracted = table[`${b}.guesses`];
  const differences = Int8Array.from(table[`${a}.guesses`]).map((count, row) => count - subtracted[row]);
  const { mean, ci95 } = estimate(differences, isExact(plan, a) && isExact(plan, b), [1 - MAX_TURNS, MAX_TURNS - 1]);
  return { a, b, meanDifference: mean, ci95, pValue: signFlipPValue(differences) };
}

function playerResult({ players, games }: MarblesPlan, place: number, table: Columns): PlayerResult {
  const wins = table.winner.filter((winner) => winner === place).length;
  return {
    player: players[place],
    games,
    wins,
    winsMovingFirst: table.winner.filter((winner, row) => winner === place && firstPlayer(row + 1) === place).length,
    winRate: roundTo(6, wins / games),
    ci95: wilson(wins, games),
    mistakes: total(table[`${place}.mistakes`]),
  };
}

/** `table` holds every game of the plan, as `mergeShards` gives it. */
export function summarise<Name extends string = SolverName>(plan: Plan<Name>, table: Columns): Summary<Name> {
  if (plan.game === "marbles")
    return { results: [0, 1].map((place) => playerResult(plan, place, table)), comparisons: [] };
  return {
    results: plan.solvers.map((solver) => solverResult(plan, solver, table)),
    comparisons: plan.solvers.flatMap((a, i) => plan.solvers.slice(i + 1).map((b) => compare(plan, a, b, table))),
  };
}
