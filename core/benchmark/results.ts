import { gameCount, type Plan } from "./plan.js";
import { type Row, rowsOf } from "./rows.js";
import { type Columns, mergeShards, type Shard } from "./shard.js";
import { type Summary, summarise } from "./summary.js";

export interface Results<Name extends string> {
  summary(): Summary<Name>;
  /** Of games `first` to `last`, both included, from 1. */
  rows(first?: number, last?: number): Row<Name>[];
}

/**
 * Merges the shards and any games of your own solvers into results. The server, the command and the library all end
 * here.
 */
export function resultsOf<Name extends string>(
  plan: Plan<Name>,
  shards: readonly Shard[],
  own: readonly Columns[] = [],
): Results<Name> {
  const table: Columns = Object.assign(shards.length > 0 || own.length === 0 ? mergeShards(plan, shards) : {}, ...own);
  return {
    summary: () => summarise(plan, table),
    rows: (first = 1, last = gameCount(plan)) => rowsOf(plan, table, first, last),
  };
}

/** By mean, the lowest first. Equal means share a rank. */
export const ranked = <Result extends { readonly totalGuesses: number }>(
  results: readonly Result[],
): (Result & { rank: number })[] =>
  results.map((result) => ({
    ...result,
    rank: 1 + results.filter(({ totalGuesses }) => totalGuesses < result.totalGuesses).length,
  }));
