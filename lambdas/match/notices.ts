import { matchMessages } from "../../contract/match/messages.js";
import type { Language } from "../../core/language.js";
import { asSeat, deadlineOf, hasOpenSeat, type Match, opponent, SEATS, type Seat } from "../../core/match.js";
import type { Scope } from "../engine/context.js";
import type { AnyRecord, Change, Resource } from "../engine/records/resource.js";
import type { Notice, OwedNotice, SeatLock, Stored, Subscription } from "../store/repository.js";
import { addTimer } from "../store/timers.js";
import { describeError } from "../telemetry.js";
import type { TwoPlayerGame } from "./game.js";

// A notice is stored in its game by the very write that causes it, and stays until it is delivered or outdated. A
// message on the queue is one attempt to deliver it. If that fails or is lost, the game's timer sends another.

export interface NoticeMessage {
  readonly resource: string;
  readonly id: string;
  readonly claim: number;
}

const MOST_ATTEMPTS = 9;
/** An attempt that has reported nothing for this long is taken to be lost. */
const ATTEMPT_MS = 15_000;

/** The waits between all the attempts add up to almost three hours. */
export const waitAfterAttempt = (attempt: number): number => 1000 * 3 ** attempt;

const SHORTEST_REMINDED_SECONDS = 600;

/** Moves are free, so a subscription pays beforehand for every notice that it could bring. */
export const pointsForNotices = <Game extends Match>(game: TwoPlayerGame<Game>, state: Game): number =>
  Math.ceil(game.mostNotices(state) / 2);

const subscriptionsOf = ({ seats }: AnyRecord): Subscription[] => seats.flatMap((lock) => lock?.subscriptions ?? []);

type Seats = readonly (SeatLock | null)[];

/** The seats, with what each subscription is owed decided again. */
export const mapOwed = (
  seats: Seats,
  owedTo: (subscription: Subscription, seat: Seat) => OwedNotice | undefined,
): Seats =>
  seats.map((lock, seat) =>
    lock?.subscriptions
      ? { ...lock, subscriptions: lock.subscriptions.map((each) => ({ ...each, owed: owedTo(each, asSeat(seat)) })) }
      : lock,
  );

export const withoutNotices = (seats: Seats): Seats => mapOwed(seats, () => undefined);

/** A notice that the write of this revision is to put on the queue. */
export function claimed(notice: Notice & { rounds?: number }, claim: number, now: number): OwedNotice | undefined {
  const rounds = (notice.rounds ?? 0) + 1;
  const until = now + Math.max(ATTEMPT_MS, waitAfterAttempt(rounds));
  return rounds > MOST_ATTEMPTS ? undefined : { ...notice, claim, rounds, until };
}

/** When a seat is due a reminder, which is with a quarter of its time left. */
export function reminderTime<Game extends Match>(
  { rules }: TwoPlayerGame<Game>,
  { state, seats }: Stored<Game>,
  seat: Seat,
): number | undefined {
  const [deadline, lock, { turnSeconds = 0 }] = [deadlineOf(rules, state, seat), seats[seat], state];
  const isDue =
    deadline && lock?.subscriptions && lock.remindedOf !== deadline && turnSeconds >= SHORTEST_REMINDED_SECONDS;
  return isDue ? deadline - 250 * turnSeconds : undefined;
}

/** When a game next needs looking at. With no subscriber it never does, since whoever looks first stores a loss. */
function wakeTime<Game extends Match>(game: TwoPlayerGame<Game>, record: Stored<Game>): number {
  const subscriptions = subscriptionsOf(record);
  if (subscriptions.length === 0) return Infinity;
  const clocks = SEATS.flatMap((seat) => [
    deadlineOf(game.rules, record.state, seat),
    reminderTime(game, record, seat),
  ]);
  return Math.min(...[...clocks, ...subscriptions.map(({ owed }) => owed?.until)].map((time) => time ?? Infinity));
}

/** What a change by someone else, or by the clock, means for a seat, if it is worth a notice. */
function noticeFor<Game extends Match>(
  game: TwoPlayerGame<Game>,
  before: Game,
  after: Game,
  seat: Seat,
  language: Language,
): Notice | undefined {
  const { notices } = matchMessages[language];
  const texts = game.texts(after, language);
  const [other, now] = [texts.nameOf(opponent(seat)), texts.standing()];
  // All that can happen to a finished game is that its rematch comes, or is deleted.
  if (game.rules.outcome(before) && (!after.rematch || after.rematch === before.rematch)) return undefined;
  if (after.rematch !== before.rematch)
    return { title: notices.rematch, body: `${now} ${notices.wantsRematch(other)}`, id: after.rematch };
  if (game.rules.outcome(after)) return { title: notices.over, body: now };
  const hasJoined = "open" in before.players[opponent(seat)] && !("open" in after.players[opponent(seat)]);
  const hasAgreed =
    before.undecided === opponent(seat) && after.undecided === undefined && game.rules.awaits(after, seat);
  const news = hasJoined
    ? notices.joined(other)
    : (texts.news(before, seat) ?? (hasAgreed ? notices.agreed(other) : undefined));
  const title = game.rules.awaits(after, seat)
    ? notices.yourTurn
    : hasJoined && !hasOpenSeat(after)
      ? notices.begun
      : texts.title;
  return news ? { title, body: `${news} ${now}` } : undefined;
}

/** Adds the notices that a change causes. The timer that it then needs is written first, so that no kill can lose it. */
async function withNotices<Game extends Match>(
  { services, now }: Scope,
  game: TwoPlayerGame<Game>,
  { before, after, by }: Change<Stored<Game>>,
): Promise<Stored<Game>> {
  function owedTo({ owed, language }: Subscription, seat: Seat): OwedNotice | undefined {
    if (!before || before.version === after.version) return owed;
    // Whoever acts has seen the game.
    if (seat === by) return undefined;
    const notice = noticeFor(game, before.state, after.state, seat, language);
    if (!notice) return owed;
    const isHeldBack = owed && owed.claim === undefined;
    return isHeldBack ? { ...notice, rounds: 0, until: owed.until } : claimed(notice, after.revision, now);
  }
  const told = { ...after, seats: mapOwed(after.seats, owedTo) };
  const at = wakeTime(game, told);
  // Never in the past, where a round of timers could take it for one whose write has failed.
  if (at < Infinity && !(before && at === wakeTime(game, before)))
    await addTimer(
      services.table,
      { at: Math.max(at, now), feature: game.name, id: told.id, revision: told.revision },
      told.expiresAt,
    );
  return told;
}

/** Queues the notices that a write has claimed. It never fails that write, since their timer would queue them again. */
async function sendNotices<Game extends Match>(
  { services }: Scope,
  game: TwoPlayerGame<Game>,
  record: Stored<Game>,
): Promise<void> {
  const { queue, telemetry } = services;
  queue.wakeAt?.(wakeTime(game, record));
  if (!subscriptionsOf(record).some(({ owed }) => owed?.claim === record.revision)) return;
  const message: NoticeMessage = { resource: game.name, id: record.id, claim: record.revision };
  await queue
    .send([message], "urgent")
    .catch((error: unknown) => telemetry.log("warn", "notices not queued", describeError(error)));
}

/** The same resource, in which each write stores the notices that it causes, and then queues them. */
export const notifying = <Game extends Match, Reason extends string>(
  resource: Resource<Stored<Game>, Reason>,
  game: TwoPlayerGame<Game>,
): Resource<Stored<Game>, Reason> => ({
  ...resource,
  async write(scope, change) {
    const written = await resource.write(scope, { ...change, after: await withNotices(scope, game, change) });
    if (written) await sendNotices(scope, game, written);
    return written;
  },
});
