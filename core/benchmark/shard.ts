import { gameSeed } from "../chance.js";
import { start } from "../marbles/actions.js";
import { moves, outcome, seatOfMove } from "../marbles/game.js";
import { opponent, type Seat } from "../match.js";
import { playAgainst } from "../noel/guesser.js";
import { PositionCache } from "../noel/position.js";
import { SOURCES } from "../noel/solvers/solver.js";
import { range } from "../numbers.js";
import { PlayOrder } from "./order.js";
import { gameCount, isCostly, type MarblesPlan, type NoelPlan, type Plan, shardSpan, usesChance } from "./plan.js";

/** Results by column, each with one value a game. */
export type Columns = Record<string, Uint8Array | Uint16Array | Uint32Array | Float32Array>;

/**
 * Noël has `secret`, and for each solver `<solver>.guesses`, `<solver>.searchMs` and `<solver>.<source>`.
 * Marbles has `winner`, `moves`, `0.mistakes` and `1.mistakes`, where 0 and 1 are places in the plan's `players`.
 */
export interface Shard {
  /** Game numbers, from 1. */
  readonly games: Uint32Array;
  readonly columns: Columns;
}

/**
 * Room for the searches of a million codes. A cache that fills up is emptied, and the longest searches are then
 * repeated.
 */
const cacheBytes = (plan: NoelPlan): number | undefined =>
  plan.isUnstored && isCostly(plan) ? 96 * 2 ** 20 : undefined;

/** The player who moves first in a game, from 1. */
export const firstPlayer = (game: number): Seat => seatOfMove(game - 1);

function playMarbles(plan: MarblesPlan, games: readonly number[]): Columns {
  const winner = new Uint8Array(games.length);
  const [moveCounts, ...mistakes] = range(0, 3).map(() => new Uint16Array(games.length));
  games.forEach((number, row) => {
    const seated = [firstPlayer(number), opponent(firstPlayer(number))];
    const players = [{ computer: plan.players[seated[0]] }, { computer: plan.players[seated[1]] }] as const;
    const game = start({ ...plan, players, seed: gameSeed(plan.seed, number) });
    winner[row] = seated[outcome(game)?.winner === 0 ? 0 : 1];
    moveCounts[row] = game.takes.length;
    for (const { seat, mistake } of moves(game)) if (mistake) mistakes[seated[seat]][row]++;
  });
  return { winner, moves: moveCounts, "0.mistakes": mistakes[0], "1.mistakes": mistakes[1] };
}

/** Plays shards, and keeps the searches and the order of its last job for the next shard. */
export class ShardPlayer {
  private job?: { key: string; order: PlayOrder; cache: PositionCache };

  constructor(private readonly timer: () => number) {}

  play(plan: Plan, shard: number): Shard {
    const { from, to } = shardSpan(plan, shard);
    if (plan.game === "noel") return this.playNoel(plan, from, to);
    const games = range(from + 1, to + 1);
    return { games: Uint32Array.from(games), columns: playMarbles(plan, games) };
  }

  private playNoel(plan: NoelPlan, from: number, to: number): Shard {
    const key = JSON.stringify(plan);
    // The order has a cache of its own, so that the games' searches are timed where they are first needed.
    if (this.job?.key !== key)
      this.job = { key, order: new PlayOrder(plan, new PositionCache()), cache: new PositionCache(cacheBytes(plan)) };
    const { order, cache } = this.job;
    const tools = { timer: this.timer, cache: plan.timing === "cold" ? undefined : cache };
    const games = Uint32Array.from(order.slice(from, to));
    const secrets = games.map(order.secretOf);
    const { length, base, firstGuess } = plan;
    const columns: Columns = { secret: secrets };
    const needsSeeds = plan.solvers.some((solver) => usesChance(plan, solver));
    const seeds = Array.from(games, (game) => (needsSeeds ? gameSeed(plan.seed, game) : ""));
    for (const solver of plan.solvers) {
      const guesses = new Uint8Array(games.length);
      const searchMs = new Float32Array(games.length);
      const sources = Object.fromEntries(SOURCES.map((source) => [source, new Uint8Array(games.length)]));
      for (let row = 0; row < games.length; row++) {
        const choices = playAgainst(secrets[row], { length, base, firstGuess, solver, seed: seeds[row] }, tools);
        guesses[row] = choices.length;
        for (const choice of choices) {
          searchMs[row] += choice.searchMs;
          sources[choice.source][row]++;
        }
      }
      for (const [name, column] of Object.entries({ guesses, searchMs, ...sources }))
        columns[`${solver}.${name}`] = column;
    }
    return { games, columns };
  }
}

function scatter(column: Columns[string], games: Uint32Array, whole: Columns[string]): void {
  for (let row = 0; row < games.length; row++) whole[games[row] - 1] = column[row];
}

/** All shards' columns as one table, with game `n` at index `n − 1`. It throws unless every game is there exactly once. */
export function mergeShards(plan: Plan<string>, shards: readonly Shard[]): Columns {
  const played = new Uint8Array(gameCount(plan));
  const merged: Columns = {};
  for (const { games, columns } of shards) {
    for (const game of games) played[game - 1]++;
    for (const [name, column] of Object.entries(columns)) {
      merged[name] ??= new (column.constructor as new (length: number) => typeof column)(played.length);
      scatter(column, games, merged[name]);
    }
  }
  const amiss = played.findIndex((times) => times !== 1);
  if (amiss >= 0) throw new Error(`Game ${amiss + 1} was played ${played[amiss]} times`);
  return merged;
}
