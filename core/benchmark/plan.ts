import { permutation } from "../chance.js";
import type { Level, Variant } from "../marbles/strategy.js";
import { codeAt, codeCount, type Packed, type Size } from "../noel/code.js";
import { isSolverName, type SolverName, solverNamed } from "../noel/solvers/index.js";

export interface NoelPlan<Name extends string = SolverName> extends Size {
  readonly game: "noel";
  readonly solvers: readonly Name[];
  readonly games: number | "all";
  readonly seed: string;
  readonly firstGuess?: string;
  readonly timing: "shared" | "cold";
  /** Set where no shard is stored, so shards may be larger, which lets more games share their searches. */
  readonly isUnstored?: true;
  /**  Your own solvers whose games were played one by one. */
  readonly playedInOrder?: readonly string[];
}

export interface MarblesPlan extends Variant {
  readonly game: "marbles";
  readonly players: readonly [Level, Level];
  readonly games: number;
  readonly seed: string;
  /** Absent: a random pile for each game. */
  readonly marbles?: number;
}

export type Plan<Name extends string = SolverName> = NoelPlan<Name> | MarblesPlan;

export const DEFAULT_GAMES = 1000;
export const DEFAULT_PLAYERS = ["casual", "perfect"] as const;

export function gameCount(plan: Plan<string>): number {
  if (plan.game === "marbles") return plan.games;
  return plan.games === "all" ? codeCount(plan) : plan.games;
}

export const rowsPerGame = (plan: Plan<string>): number => (plan.game === "noel" ? plan.solvers.length : 1);

export const rowCount = (plan: Plan<string>): number => gameCount(plan) * rowsPerGame(plan);

/** Whether a game may cost many long searches: it shares none, or its codes are many. */
export const isCostly = (plan: Plan): boolean =>
  plan.game === "noel" && (plan.timing === "cold" || codeCount(plan) > 100_000);

/** Such games are cut into small shards in their own order, so that none can outlast a function's time limit. */
export const needsSmallShards = (plan: Plan): boolean =>
  isCostly(plan) && plan.game === "noel" && (plan.timing === "cold" || !plan.isUnstored);

/** Whether a solver may use chance. Your own may, unless its replies were shared between games. */
export function usesChance({ firstGuess, playedInOrder = [] }: NoelPlan<string>, solver: string): boolean {
  if (!isSolverName(solver)) return playedInOrder.includes(solver);
  const when = solverNamed(solver).usesChance;
  return when === "always" || (when === "to-open" && firstGuess === undefined);
}

const USUAL_SHARDS = 32;
const GAMES_PER_SHARD = { costly: 25, least: 100, most: 4000 };

/** Depends on the plan alone, never on who plays it. Jobs in flight rely on it, so it is part of the stored format. */
function shardSize(plan: Plan): number {
  const { costly, least, most } = GAMES_PER_SHARD;
  return needsSmallShards(plan) ? costly : Math.min(most, Math.max(least, Math.ceil(gameCount(plan) / USUAL_SHARDS)));
}

export const shardCount = (plan: Plan): number => Math.ceil(gameCount(plan) / shardSize(plan));

/** Shard `shard`, from 0, holds the games from `from` up to but not including `to`, in the order of play. */
export function shardSpan(plan: Plan, shard: number): { from: number; to: number } {
  return { from: shard * shardSize(plan), to: Math.min(gameCount(plan), (shard + 1) * shardSize(plan)) };
}

export function rowsInShard(plan: Plan, shard: number): number {
  const { from, to } = shardSpan(plan, shard);
  return (to - from) * rowsPerGame(plan);
}

/** The secret of each game, from 1. No two games have the same, and the number of games plays no part. */
export function secretsOf(seed: string, size: Size): (game: number) => Packed {
  const codes = codeCount(size);
  const shuffled = permutation(seed, "secrets", codes);
  return (game) => {
    if (!(Number.isInteger(game) && game >= 1 && game <= codes))
      throw new RangeError(`At this size, games are numbered from 1 to ${codes}`);
    return codeAt(shuffled(game - 1), size);
  };
}
