import { matchMessages } from "../../contract/match/messages.js";
import { Problem } from "../../contract/problem.js";
import { asSeat, deadlineOf, type Match } from "../../core/match.js";
import { watchLink } from "../engine/access/authorise.js";
import type { Scope } from "../engine/context.js";
import type { Task } from "../engine/feature.js";
import { update } from "../engine/records/versions.js";
import { isPushEndpoint } from "../push/endpoints.js";
import { post, type Receipt } from "../push/post.js";
import { vapidKeys } from "../push/vapid-keys.js";
import type { Stored, Subscription } from "../store/repository.js";
import { describeError } from "../telemetry.js";
import type { MatchResource } from "./game.js";
import { type NoticeMessage, waitAfterAttempt } from "./notices.js";
import { withSubscriptions } from "./subscriptions.js";

/** The subscription after a push service's answer: updated, or removed. */
function afterReceipt(
  subscription: Subscription,
  claim: number,
  { fate, retryAfterSeconds }: Receipt,
  now: number,
): Subscription[] {
  const { owed, ...settled } = subscription;
  if (fate === "gone") return [];
  if (owed?.claim !== claim) return [subscription];
  if (fate !== "may-pass") return [settled];
  const next = retryAfterSeconds
    ? { claim: undefined, until: now + Math.ceil(1000 * retryAfterSeconds) }
    : { until: now + waitAfterAttempt(owed.rounds) };
  return [{ ...settled, owed: { ...owed, ...next } }];
}

async function deliver<Game extends Match>(
  scope: Scope,
  resource: MatchResource<Game>,
  record: Stored<Game>,
  seat: number,
  subscription: Subscription,
): Promise<void> {
  const { table, telemetry, pushOrigins, now } = scope.services;
  const { endpoint, owed } = subscription;
  const link = watchLink(subscription, resource.name, owed?.id ?? record.id);
  // A reminder may go out late, so the time left is worked out only now.
  const deadline = owed?.isReminder && deadlineOf(resource.game.rules, record.state, asSeat(seat));
  const { timeLeft } = matchMessages[subscription.language].notices;
  const body = deadline ? `${timeLeft(Math.max(1, Math.ceil((deadline - now()) / 1000)))} ${owed.body}` : owed?.body;
  const receipt: Receipt = isPushEndpoint(endpoint, pushOrigins)
    ? await post(subscription, await vapidKeys(table), { title: owed?.title, body, link })
    : { fate: "refused", why: { error: "No longer a push service of this server" } };
  if (receipt.fate !== "delivered")
    telemetry.log("warn", "notice not delivered", { fate: receipt.fate, ...receipt.why });

  const noteReceipt = (known: readonly Subscription[]): Subscription[] =>
    known.flatMap((each) => (each.endpoint === endpoint ? afterReceipt(each, owed?.claim ?? 0, receipt, now()) : each));
  await update(scope, resource, record, (latest) => withSubscriptions(latest, seat, noteReceipt));
}

/** A failed delivery is not reported to the queue. The game's timer tries it again instead. */
export const noticeTask = <Game extends Match>(resource: MatchResource<Game>): Task<NoticeMessage> => ({
  accepts: (message): message is NoticeMessage =>
    "claim" in message && Reflect.get(message, "resource") === resource.name,

  async run(scope, { id, claim }) {
    function leaveToTimer(error: unknown): undefined {
      // A game that was deleted meanwhile is owed nothing.
      if (!(error instanceof Problem))
        scope.services.telemetry.log("warn", "notice not delivered", describeError(error));
    }
    const record = await resource.read(scope, id).catch(leaveToTimer);
    if (!record) return;
    // Side by side, so that a service that hangs holds up no other.
    const deliveries = record.seats.flatMap((lock, seat) =>
      (lock?.subscriptions ?? [])
        .filter(({ owed }) => owed?.claim === claim)
        .map((each) => deliver(scope, resource, record, seat, each).catch(leaveToTimer)),
    );
    await Promise.all(deliveries);
  },
});
