import { asSeat, deadlineOf, type Match, SEATS, type Seat } from "../../core/match.js";
import type { Scope } from "../engine/context.js";
import type { AnyRecord, Change } from "../engine/records/resource.js";
import type { Notice, OwedNotice, SeatLock, Stored, Subscription } from "../store/repository.js";
import { addTimer } from "../store/timers.js";
import { describeError } from "../telemetry.js";
import type { TwoPlayerGame } from "./game.js";
import { noticeFor } from "./news.js";

// An outbox. A notice is stored in its game by the write that causes it, and stays until it is delivered or outdated. A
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
  const deadline = deadlineOf(rules, state, seat);
  const lock = seats[seat];
  const { turnSeconds = 0 } = state;
  const isDue =
    deadline && lock?.subscriptions && lock.remindedOf !== deadline && turnSeconds >= SHORTEST_REMINDED_SECONDS;
  return isDue ? deadline - 250 * turnSeconds : undefined;
}

/** When the game's next timer is due. A game with no subscriber needs none, since the next read stores any loss on time. */
function wakeTime<Game extends Match>(game: TwoPlayerGame<Game>, record: Stored<Game>): number {
  const subscriptions = subscriptionsOf(record);
  if (subscriptions.length === 0) return Infinity;
  const clocks = SEATS.flatMap((seat) => [
    deadlineOf(game.rules, record.state, seat),
    reminderTime(game, record, seat),
  ]);
  return Math.min(...[...clocks, ...subscriptions.map(({ owed }) => owed?.until)].map((time) => time ?? Infinity));
}

/** Adds the notices that a change causes. */
export function withNotices<Game extends Match>(
  game: TwoPlayerGame<Game>,
  { before, after, by }: Change<Stored<Game>>,
  now: number,
): Stored<Game> {
  function owedTo({ owed, language }: Subscription, seat: Seat): OwedNotice | undefined {
    if (!before || before.version === after.version) return owed;
    // Whoever acts has seen the game.
    if (seat === by) return undefined;
    const notice = noticeFor(game, before.state, after.state, seat, language);
    if (!notice) return owed;
    const isHeldBack = owed && owed.claim === undefined;
    return isHeldBack ? { ...notice, rounds: 0, until: owed.until } : claimed(notice, after.revision, now);
  }
  return { ...after, seats: mapOwed(after.seats, owedTo) };
}

/** The timer is stored before the game's write, so that a kill between the two cannot lose it. */
export async function setTimer<Game extends Match>(
  { services, now }: Scope,
  game: TwoPlayerGame<Game>,
  { before, after }: Change<Stored<Game>>,
): Promise<void> {
  const at = wakeTime(game, after);
  if (at === Infinity || (before && at === wakeTime(game, before))) return;
  // A timer in the past could be mistaken for one whose write has failed, and be dropped.
  const timer = { at: Math.max(at, now), feature: game.name, id: after.id, revision: after.revision };
  await addTimer(services.table, timer, after.expiresAt);
}

/** Queues the notices that a write has claimed. It never fails that write, since their timer would queue them again. */
export async function queueNotices<Game extends Match>(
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
