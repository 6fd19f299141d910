import type { Chance } from "../../chance.js";
import type { Packed } from "../code.js";
import type { Position } from "../position.js";

export const SOURCES = ["search", "book", "cache", "given"] as const;
export type Source = (typeof SOURCES)[number];

export interface Choice {
  readonly guess: Packed;
  readonly source: Source;
}

export interface Solver {
  /** When it draws on chance. Only a solver that never does can share its searches between games. */
  readonly usesChance: "never" | "to-open" | "always";
  /** The solver that chooses the guess in this position in its place, if any. */
  delegate?(position: Position): Solver | undefined;
  /** Some code must fit the position. */
  choose(position: Position, random: Chance): Choice;
}
