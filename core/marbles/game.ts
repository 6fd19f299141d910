import { chance } from "../chance.js";
import { hasOpenSeat, type Match, type Player as MatchPlayer, opponent, type Seat } from "../match.js";
import { range, total } from "../numbers.js";
import { isMistake, type Level, largestTake, type Position, type Variant } from "./strategy.js";

export type Player = MatchPlayer<Level>;

export interface Game extends Variant, Match<Level> {
  readonly start: { readonly marbles: number; readonly random: boolean };
  /** Seat 0 moves first, and the seats alternate. */
  readonly takes: readonly number[];
  /** Set when the game ended with marbles left. */
  readonly forfeit?: { readonly by: "resignation" | "timeout"; readonly winner: Seat | null };
}

export interface Move {
  readonly seat: Seat;
  readonly take: number;
  readonly mistake: boolean;
}

export interface Outcome {
  readonly by: "last-marble" | "resignation" | "timeout";
  readonly winner: Seat | null;
}

const RANDOM_PILE = { least: 10, most: 30 };

export const seatOfMove = (move: number): Seat => (move % 2 === 0 ? 0 : 1);

export const seatToMove = (game: Game): Seat => seatOfMove(game.takes.length);

export function startingPile(marbles: number | undefined, seed: string): Game["start"] {
  if (marbles !== undefined && marbles > 0) return { marbles, random: false };
  const { least, most } = RANDOM_PILE;
  return { marbles: least + chance(seed, "pile").below(most - least + 1, 0), random: true };
}

export const positionOf = ({ start, takes, maxTake, lastMarble }: Game): Position => ({
  marbles: start.marbles - total(takes),
  maxTake,
  lastMarble,
});

export function outcome(game: Game): Outcome | undefined {
  if (game.forfeit) return game.forfeit;
  if (positionOf(game).marbles > 0) return undefined;
  return { by: "last-marble", winner: game.lastMarble === "loses" ? seatToMove(game) : opponent(seatToMove(game)) };
}

export function status(game: Game): "waiting" | "playing" | "finished" {
  if (outcome(game)) return "finished";
  return hasOpenSeat(game) ? "waiting" : "playing";
}

export const legalTakes = (game: Game): number[] =>
  status(game) === "playing" ? range(1, largestTake(positionOf(game)) + 1) : [];

export function moves({ start, takes, maxTake, lastMarble }: Game): Move[] {
  let marbles = start.marbles;
  return takes.map((take, move) => {
    const mistake = isMistake({ marbles, maxTake, lastMarble }, take);
    marbles -= take;
    return { seat: seatOfMove(move), take, mistake };
  });
}
