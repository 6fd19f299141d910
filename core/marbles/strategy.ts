import type { Chance } from "../chance.js";

export const LEVELS = ["random", "casual", "perfect"] as const;
export type Level = (typeof LEVELS)[number];

export const MAX_MARBLES = 1000;
export const MAX_TAKE = 10;

export interface Variant {
  readonly maxTake: number;
  readonly lastMarble: "loses" | "wins";
}

export const DEFAULT_VARIANT: Variant = { maxTake: 3, lastMarble: "loses" };

export interface Position extends Variant {
  readonly marbles: number;
}

export const largestTake = ({ marbles, maxTake }: Position): number => Math.min(marbles, maxTake);

/**
 * Whatever one player takes, the other can round it up to `maxTake + 1`. So a won position is won by leaving a
 * multiple of that, plus the one marble that loses, and in no other way.
 */
export function winningTake({ marbles, maxTake, lastMarble }: Position): number | undefined {
  const marblesToLeave = lastMarble === "loses" ? 1 : 0;
  return (marbles - marblesToLeave) % (maxTake + 1) || undefined;
}

/** From a lost position it takes one, which leaves the opponent the most chances to slip. */
export const perfectTake = (position: Position): number => winningTake(position) ?? 1;

export const isMistake = (position: Position, take: number): boolean => (winningTake(position) ?? take) !== take;

/** Whether a level plays perfectly from this position to the end. */
export const isFlawless = (level: Level, { marbles, maxTake }: Position): boolean =>
  level === "perfect" || (level === "casual" && marbles <= 2 * (maxTake + 1));

/** `move` counts from 0, so a seed gives the same reply when a move is undone and played again. */
export function computerTake(level: Level, position: Position, random: Chance, move: number): number {
  if (isFlawless(level, position)) return perfectTake(position);
  return 1 + random.below(largestTake(position), move);
}
