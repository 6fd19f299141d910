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
  /** When the time of the seat that is awaited runs out. While both seats are awaited, `deadlines` has each one's instead. */
  readonly deadline?: number;
  readonly deadlines?: readonly (number | null)[];
  /** In a rematch with a strict clock: the seat that has yet to ask for it or play in it. */
  readonly undecided?: Seat;
  /** The ids of the game that follows this one, and of the one before. */
  readonly rematch?: string;
  readonly rematchOf?: string;
  /** In a rematch: the id of the series' first game, and the time, in seconds, until which that game is known to be kept. */
  readonly series?: { readonly first: string; readonly keptUntil: number };
  /** In the first game of a series: the id of the newest. The games between may expire, and so break the chain of rematches. */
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

/** When the seat's time runs out, or undefined if its clock is not running. */
export function deadlineOf<Game extends Match>(rules: MatchRules<Game>, game: Game, seat: Seat): number | undefined {
  if (!rules.awaits(game, seat)) return undefined;
  if (game.strictClock && hasOpenSeat(game)) return undefined;
  return game.deadlines?.[seat] ?? game.deadline;
}

/** What a game was before a change, and the seat that made the change, if one did. */
interface Change<Game> {
  readonly before: Game;
  readonly by?: Seat;
}

/** A strict clock starts once both players have agreed to play. Any other starts once its seat has seen the game. */
function mayStartClock<Game extends Match>(rules: MatchRules<Game>, game: Game, seat: Seat): boolean {
  if (game.strictClock) return game.undecided === undefined && !hasOpenSeat(game);
  return rules.hasBegun(game, seat);
}

/** Acting in a rematch, or asking for it, is agreeing to it. */
function withAgreement<Game extends Match>(game: Game, by: Seat | undefined): Game {
  const { undecided, ...agreed } = game;
  return undecided === undefined || undecided === by ? (agreed as Game) : game;
}

/** `deadlines` has an entry for each seat that is awaited, which is null if that seat's clock is not running. */
function withDeadlines<Game extends Match>(game: Game, deadlines: readonly (number | null)[]): Game {
  const { deadline: _deadline, deadlines: _deadlines, ...untimed } = game;
  if (deadlines.every((deadline) => deadline === null)) return untimed as Game;
  if (deadlines.length === 1) return { ...untimed, deadline: deadlines[0] } as Game;
  return { ...untimed, deadlines } as Game;
}

/**
 * Sets the clock of each seat that is awaited. One that was running before the change runs on, unless its seat made
 * the change. Any other gets a whole turn from `now`. Without `now`, no clock starts.
 */
export function setClocks<Game extends Match>(
  rules: MatchRules<Game>,
  changed: Game,
  now: number | undefined,
  change?: Change<Game>,
): Game {
  const game = withAgreement(changed, change?.by);

  function deadlineFor(seat: Seat): number | null {
    const running = change && change.by !== seat ? deadlineOf(rules, change.before, seat) : undefined;
    if (running !== undefined) return running;
    if (!game.turnSeconds || now === undefined || !mayStartClock(rules, game, seat)) return null;
    return now + 1000 * game.turnSeconds;
  }

  const awaited = SEATS.filter((seat) => rules.awaits(game, seat));
  return withDeadlines(game, awaited.map(deadlineFor));
}

/** What a seat's move leads to, with the clocks set. */
export function afterMove<Game extends Match, Reason extends string>(
  rules: MatchRules<Game>,
  before: Game,
  moved: Game | Refusal<Reason>,
  { seat, now }: { readonly seat: number; readonly now: number },
): Game | Refusal<Reason> {
  if (isRefusal(moved)) return moved as Refusal<Reason>;
  return setClocks(rules, moved, now, { before, by: asSeat(seat) });
}

export function forfeit<Game extends Match>(
  rules: MatchRules<Game>,
  before: Game,
  seat: Seat,
  by: Forfeit,
): Game | Refusal<"game-over"> {
  if (rules.outcome(before)) return refuse("game-over");
  const game = rules.forfeit(before, seat, by);
  return isRefusal(game) ? game : setClocks(rules, game, undefined, { before });
}

/** Gives up the open seat, which ends the game with no winner. */
export function callOff<Game extends Match>(rules: MatchRules<Game>, game: Game): Game | Refusal<MatchReason> {
  const open = SEATS.find((seat) => "open" in game.players[seat]);
  return open === undefined ? refuse("seat-taken") : forfeit(rules, game, open, "resignation");
}

/** Each seat whose time has run out forfeits. If there is none, the same object is returned. */
export function applyClocks<Game extends Match>(rules: MatchRules<Game>, before: Game, now: number): Game {
  let game = before;
  for (const seat of SEATS) {
    const deadline = deadlineOf(rules, game, seat);
    if (deadline === undefined || now < deadline) continue;
    const forfeited = forfeit(rules, game, seat, "timeout");
    if (!isRefusal(forfeited)) game = forfeited;
  }
  return game;
}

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
  return setClocks(rules, rules.afterJoining?.(seated) ?? seated, now, { before });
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
  // Since the seats are swapped, `askedBy` is now the seat of the player who did not ask.
  const mustAgree = askedBy !== undefined && next.strictClock && "name" in next.players[askedBy];
  return setClocks(rules, mustAgree ? { ...next, undecided: askedBy } : next, now);
}
