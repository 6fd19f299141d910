import { isRefusal, type Refusal, refuse } from "./refusal.js";

// What any two-player game has beside its own rules: seats, clocks and rematches. Times are in ms since the epoch.

export type Seat = 0 | 1;
export const SEATS = [0, 1] as const;

export const asSeat = (seat: number): Seat => (seat === 0 ? 0 : 1);
export const opponent = (seat: Seat): Seat => (seat === 0 ? 1 : 0);

export const LONGEST_NAME = 40;

export type Player<Computer extends string = string> =
  { readonly name: string } | { readonly computer: Computer } | { readonly open: true; readonly exclusive?: boolean };

export interface MatchSetup<Computer extends string = string> {
  readonly players: readonly [Player<Computer>, Player<Computer>];
  readonly seed: string;
  readonly turnSeconds?: number;
  /** The clock runs as soon as both seats are taken. */
  readonly strictClock?: boolean;
}

export interface Match<Computer extends string = string> extends MatchSetup<Computer> {
  /** Of the one seat that is awaited. While both are, `deadlines` has each seat's. */
  readonly deadline?: number;
  readonly deadlines?: readonly (number | null)[];
  /** In a rematch with a strict clock: the seat that has yet to ask for it or play in it. */
  readonly undecided?: Seat;
  /** The ids of the game that follows this one, and of the one before. */
  readonly rematch?: string;
  readonly rematchOf?: string;
  /** In a rematch: the series' first game, whose link is the invitation, and the second until which that is kept. */
  readonly series?: { readonly first: string; readonly keptUntil: number };
  /** In the first game of a series: the newest one, to which the games between may no longer lead. */
  readonly latest?: string;
}

export type Forfeit = "resignation" | "timeout";
export type MatchReason = "game-over" | "not-your-turn" | "seat-taken" | "waiting-for-players" | "not-finished";

/** All that the match layer asks of a game. */
export interface MatchRules<Game extends Match> {
  /** Undefined until the game is over. */
  outcome(game: Game): { readonly winner: Seat | null } | undefined;
  /** Whether the seat may act now. */
  awaits(game: Game, seat: Seat): boolean;
  /** Whether the seat has surely seen the game. Only a strict clock runs before that. */
  hasBegun(game: Game, seat: Seat): boolean;
  forfeit(game: Game, seat: Seat, by: Forfeit): Game | Refusal<"game-over">;
  /** A new game with the same settings, for these players and this seed. */
  again(game: Game): Game;
  /** What follows at once when a seat is taken, such as a computer's move. */
  afterJoining?(game: Game): Game;
}

export const hasOpenSeat = ({ players }: Match): boolean => players.some((player) => "open" in player);

export function statusOf<Game extends Match>(rules: MatchRules<Game>, game: Game): "waiting" | "playing" | "finished" {
  if (rules.outcome(game)) return "finished";
  return hasOpenSeat(game) ? "waiting" : "playing";
}

export const deadlineOf = <Game extends Match>(rules: MatchRules<Game>, game: Game, seat: Seat): number | undefined =>
  rules.awaits(game, seat) && !(game.strictClock && hasOpenSeat(game))
    ? (game.deadlines?.[seat] ?? game.deadline)
    : undefined;

/** Sets the clocks after a change. One that ran in `before` runs on, unless its seat is the one that acted. */
export function windClocks<Game extends Match>(
  rules: MatchRules<Game>,
  game: Game,
  now: number | undefined,
  change?: { readonly before: Game; readonly by?: Seat },
): Game {
  const { deadline: _deadline, deadlines: _deadlines, undecided, ...bare } = game;
  const isAgreed = undecided === undefined || undecided === change?.by;
  const unwound = isAgreed ? bare : { ...bare, undecided };
  const { turnSeconds, strictClock } = game;
  const awaited = SEATS.filter((seat) => rules.awaits(game, seat));
  const deadlines = awaited.map((seat) => {
    const running = change && change.by !== seat ? deadlineOf(rules, change.before, seat) : undefined;
    const starts = strictClock ? isAgreed && !hasOpenSeat(game) : rules.hasBegun(game, seat);
    return running ?? (starts && turnSeconds && now !== undefined ? now + 1000 * turnSeconds : null);
  });
  if (deadlines.every((deadline) => deadline === null)) return unwound as Game;
  return { ...unwound, ...(awaited.length === 1 ? { deadline: deadlines[0] } : { deadlines }) } as Game;
}

/** What a seat's move leads to, with the clocks set. */
export const afterMove = <Game extends Match, Reason extends string>(
  rules: MatchRules<Game>,
  before: Game,
  moved: Game | Refusal<Reason>,
  { seat, now }: { readonly seat: number; readonly now: number },
): Game | Refusal<Reason> =>
  isRefusal(moved) ? (moved as Refusal<Reason>) : windClocks(rules, moved, now, { before, by: asSeat(seat) });

export function forfeit<Game extends Match>(
  rules: MatchRules<Game>,
  before: Game,
  seat: Seat,
  by: Forfeit,
): Game | Refusal<"game-over"> {
  const game = rules.outcome(before) ? refuse("game-over") : rules.forfeit(before, seat, by);
  return isRefusal(game) ? game : windClocks(rules, game, undefined, { before });
}

/** Gives up the open seat, which ends the game with no winner. */
export function callOff<Game extends Match>(rules: MatchRules<Game>, game: Game): Game | Refusal<MatchReason> {
  const open = SEATS.find((seat) => "open" in game.players[seat]);
  return open === undefined ? refuse("seat-taken") : forfeit(rules, game, open, "resignation");
}

/** The game as the clocks leave it: the same object, unless a seat has run out of time. */
export const applyClocks = <Game extends Match>(rules: MatchRules<Game>, first: Game, now: number): Game =>
  SEATS.reduce((game, seat) => {
    const next = now < (deadlineOf(rules, game, seat) ?? Infinity) ? game : forfeit(rules, game, seat, "timeout");
    return isRefusal(next) ? game : next;
  }, first);

export function takeSeat<Game extends Match>(
  rules: MatchRules<Game>,
  before: Game,
  seat: Seat,
  name: string,
  now?: number,
): Game | Refusal<MatchReason> {
  if (!("open" in before.players[seat])) return refuse("seat-taken");
  if (rules.outcome(before)) return refuse("game-over");
  const seated: Game = { ...before, players: before.players.with(seat, { name }) };
  return windClocks(rules, rules.afterJoining?.(seated) ?? seated, now, { before });
}

/** The game that follows a finished one, with the seats swapped. `askedBy` is a seat of the finished one. */
export function playAgain<Game extends Match>(
  rules: MatchRules<Game>,
  game: Game,
  seed: string,
  now?: number,
  askedBy?: Seat,
): Game | Refusal<MatchReason> {
  if (!rules.outcome(game)) return refuse("not-finished");
  const next = rules.again({ ...game, seed, players: game.players.toReversed() });
  // The other player now has the asker's old seat.
  const mustAgree = askedBy !== undefined && next.strictClock && "name" in next.players[askedBy];
  return windClocks(rules, mustAgree ? { ...next, undecided: askedBy } : next, now);
}
