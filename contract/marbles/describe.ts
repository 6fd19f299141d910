import type { Language } from "../../core/language.js";
import { type Game, outcome, positionOf, seatOfMove, seatToMove, status } from "../../core/marbles/game.js";
import { opponent, type Seat } from "../../core/match.js";
import { matchMessages, playerNamed } from "../match/messages.js";
import { messages } from "./messages.js";

// A game in words, for its view, its notices and the terminal.

const MOST_DOTS = 30;

export const nameOf = (game: Game, seat: Seat, language: Language): string =>
  playerNamed(game.players[seat], language, messages[language].computer);

export function standing(game: Game, language: Language): string {
  const texts = messages[language];
  const ending = outcome(game);
  const { marbles } = positionOf(game);
  if (status(game) === "waiting") return texts.waiting(marbles);
  if (!ending) return texts.turn(nameOf(game, seatToMove(game), language), marbles);
  if (ending.winner === null) return matchMessages[language].calledOff;
  return texts.ended[ending.by](nameOf(game, ending.winner, language), nameOf(game, opponent(ending.winner), language));
}

export function newsOf(game: Game, language: Language): string {
  const texts = messages[language];
  const byComputer = (move: number): boolean => "computer" in game.players[seatOfMove(move)];
  const last = game.takes.length - 1;
  const isNews = game.start.random && game.takes.every((_, move) => byComputer(move));
  const hasReplied = last >= 0 && byComputer(last) && !game.forfeit;
  return [
    ...(isNews ? [texts.randomPile(game.start.marbles)] : []),
    ...(hasReplied ? [texts.took(nameOf(game, seatOfMove(last), language), game.takes[last])] : []),
    standing(game, language),
  ].join(" ");
}

/** A dot for each marble, while they are few enough to count. */
export const drawPile = (marbles: number): string | null => (marbles > MOST_DOTS ? null : ".".repeat(marbles));
