import { matchMessages } from "../../contract/match/messages.js";
import type { Language } from "../../core/language.js";
import { asSeat, deadlineOf, type Match, SEATS } from "../../core/match.js";
import type { Scope } from "../engine/context.js";
import { readIfAny } from "../engine/records/resource.js";
import { nextRevision, update } from "../engine/records/versions.js";
import type { Notice, Stored } from "../store/repository.js";
import type { Timer } from "../store/timers.js";
import type { MatchResource, TwoPlayerGame } from "./game.js";
import { claimed, mapOwed, reminderTime } from "./notices.js";

/** A timer is stored before its write. If that write has not come after this long, it has failed. */
const LATEST_WRITE_MS = 30_000;

/** Claims the reminders that are due, and the notices that are due another attempt. */
function withWhatIsDue<Game extends Match>(
  game: TwoPlayerGame<Game>,
  record: Stored<Game>,
  now: number,
): Stored<Game> | undefined {
  const next = nextRevision(record);
  const reminded = SEATS.filter((seat) => (reminderTime(game, record, seat) ?? Infinity) <= now);
  const reminder = (language: Language): Notice => ({
    title: matchMessages[language].notices.reminder,
    body: game.texts(record.state, language).standing(),
    isReminder: true,
  });
  const seats = mapOwed(record.seats, ({ owed, language }, seat) => {
    if (reminded.includes(seat)) return claimed(reminder(language), next.revision, now);
    return owed && owed.until <= now ? claimed(owed, next.revision, now) : owed;
  }).map((lock, seat) =>
    lock && reminded.includes(asSeat(seat))
      ? { ...lock, remindedOf: deadlineOf(game.rules, record.state, asSeat(seat)) }
      : lock,
  );
  return JSON.stringify(seats) === JSON.stringify(record.seats) ? undefined : { ...next, seats };
}

/** Stores a loss on time, reminds, and queues again what was not delivered. Each of those writes sets its own next timer. */
export async function wake<Game extends Match>(
  scope: Scope,
  resource: MatchResource<Game>,
  timer: Timer,
): Promise<boolean> {
  const record = await readIfAny(scope, resource, timer.id);
  if ((record?.revision ?? 0) < timer.revision && scope.now < timer.at + LATEST_WRITE_MS) return false;
  if (record) await update(scope, resource, record, (latest) => withWhatIsDue(resource.game, latest, scope.now));
  return true;
}
