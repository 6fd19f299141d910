import { chance } from "../chance.js";
import type { MatchReason, MatchRules } from "../match.js";
import { applyClocks, forfeit, opponent, playAgain, type Seat, setClocks, takeSeat } from "../match.js";
import { type Refusal, refuse } from "../refusal.js";
import { type Game, legalTakes, outcome, positionOf, seatOfMove, seatToMove, startingPile, status } from "./game.js";
import { computerTake, perfectTake, winningTake } from "./strategy.js";

// `now` is always in milliseconds since the epoch.

export type MarblesReason = MatchReason | "not-against-computer" | "nothing-to-undo" | "illegal-take";

export interface Setup
  extends Pick<Game, "players" | "seed" | "maxTake" | "lastMarble" | "turnSeconds" | "strictClock"> {
  /** Absent, 0 or negative: a random pile. */
  readonly marbles?: number;
}

function computersMove(game: Game): Game {
  if (status(game) !== "playing") return game;
  const random = chance(game.seed, "moves");
  const takes = [...game.takes];
  const position = { ...positionOf(game) };
  while (position.marbles > 0) {
    const player = game.players[seatOfMove(takes.length)];
    if (!("computer" in player)) break;
    const take = computerTake(player.computer, position, random, takes.length);
    takes.push(take);
    position.marbles -= take;
  }
  return { ...game, takes };
}

export const RULES: MatchRules<Game> = {
  outcome,
  awaits: (game, seat) => status(game) === "playing" && seat === seatToMove(game),
  hasBegun: ({ takes }) => takes.length >= 2,
  forfeit: (game, seat, by) => ({
    ...game,
    forfeit: { by, winner: status(game) === "waiting" ? null : opponent(seat) },
  }),
  again: (game) => start({ ...game, marbles: game.start.marbles }),
  afterJoining: computersMove,
};

const restartClock = (game: Game, now: number | undefined): Game => setClocks(RULES, game, now);

function unlessPlaying(game: Game): Refusal<MarblesReason> | undefined {
  if (status(game) === "playing") return undefined;
  return refuse(status(game) === "waiting" ? "waiting-for-players" : "game-over");
}

const unlessPlayingComputer = (game: Game): Refusal<MarblesReason> | undefined =>
  game.players.some((player) => "computer" in player) ? unlessPlaying(game) : refuse("not-against-computer");

/** Here, in `join` and in `rematch`, only a strict clock needs `now`. */
export function start(
  { marbles, players, seed, maxTake, lastMarble, turnSeconds, strictClock }: Setup,
  now?: number,
): Game {
  const rules = { maxTake, lastMarble, turnSeconds, ...(strictClock && { strictClock }) };
  return restartClock(computersMove({ players, seed, ...rules, start: startingPile(marbles, seed), takes: [] }), now);
}

export function move(game: Game, seat: Seat, take: number, now: number): Game | Refusal<MarblesReason> {
  const refusal = unlessPlaying(game);
  if (refusal) return refusal;
  if (seat !== seatToMove(game)) return refuse("not-your-turn");
  if (!legalTakes(game).includes(take)) return refuse("illegal-take");
  return restartClock(computersMove({ ...game, takes: [...game.takes, take] }), now);
}

export const join = (game: Game, seat: Seat, name: string, now?: number): Game | Refusal<MarblesReason> =>
  takeSeat(RULES, game, seat, name, now);

/** Takes back the person's last move and the computer's reply. */
export function undo(game: Game, now: number): Game | Refusal<MarblesReason> {
  const refusal = unlessPlayingComputer(game);
  if (refusal) return refusal;
  if (game.takes.length < 2) return refuse("nothing-to-undo");
  return restartClock({ ...game, takes: game.takes.slice(0, -2) }, now);
}

export function hint(game: Game): { take: number; winning: boolean } | Refusal<MarblesReason> {
  const position = positionOf(game);
  return unlessPlayingComputer(game) ?? { take: perfectTake(position), winning: winningTake(position) !== undefined };
}

export const resign = (game: Game, seat: Seat): Game | Refusal<MarblesReason> =>
  forfeit(RULES, game, seat, "resignation");

/** The game as the clock leaves it: the same object, unless the player to move has run out of time. */
export const applyClock = (game: Game, now: number): Game => applyClocks(RULES, game, now);

/** The game that follows a finished one: the same pile, with the seats swapped. */
export const rematch = (game: Game, seed: string, now?: number): Game | Refusal<MarblesReason> =>
  playAgain(RULES, game, seed, now);
