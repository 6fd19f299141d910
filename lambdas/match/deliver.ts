import { Problem } from "../../contract/problem.js";
import type { Match } from "../../core/match.js";
import { watchLink } from "../engine/access/authorise.js";
import { hashToken } from "../engine/access/tokens.js";
import type { Scope } from "../engine/context.js";
import type { Task } from "../engine/feature.js";
import { MAX_DELIVERIES } from "../engine/queue.js";
import { reread, update } from "../engine/records/commit.js";
import { isPushEndpoint } from "../push/endpoints.js";
import { post, type Receipt } from "../push/post.js";
import { vapidKeys } from "../push/vapid-keys.js";
import type { Notice, Stored, Subscription } from "../store/repository.js";
import { Unavailable } from "../unavailable.js";
import type { MatchResource } from "./game.js";
import type { NoticeMessage } from "./notices.js";
import { withSubscriptions } from "./subscriptions.js";

/** What release 1.1.0 put on the queue, where an upgrade may find it. */
interface WholeNotice extends Omit<NoticeMessage, "claim"> {
  readonly notice: Notice & { readonly link: string };
  readonly version: number;
  readonly subscription: string;
}

/** What a receipt leaves of a subscription. */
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
  return [
    retryAfterSeconds
      ? { ...settled, owed: { ...owed, claim: undefined, until: now + Math.ceil(1000 * retryAfterSeconds) } }
      : subscription,
  ];
}

/** Gives whether the queue should try again. */
async function deliver<Game extends Match>(
  scope: Scope,
  resource: MatchResource<Game>,
  record: Stored<Game>,
  seat: number,
  subscription: Subscription,
): Promise<boolean> {
  const { table, telemetry, pushOrigins, now } = scope.services;
  const { endpoint, owed } = subscription;
  const payload = {
    title: owed?.title,
    body: owed?.body,
    link: watchLink(subscription, resource.name, owed?.id ?? record.id),
  };
  const receipt: Receipt = isPushEndpoint(endpoint, pushOrigins)
    ? await post(subscription, await vapidKeys(table), payload, hashToken(record.id))
    : { fate: "refused", why: { error: "No longer a push service of this server" } };
  if (receipt.fate !== "delivered")
    telemetry.log("warn", "notice not delivered", { fate: receipt.fate, ...receipt.why });
  const settle = (known: readonly Subscription[]): Subscription[] =>
    known.flatMap((each) => (each.endpoint === endpoint ? afterReceipt(each, owed?.claim ?? 0, receipt, now()) : each));
  await update(
    scope,
    resource,
    record,
    (latest) => withSubscriptions(latest, seat, settle),
    () => reread(scope, resource, record.id),
  );
  return receipt.fate === "may-pass" && !receipt.retryAfterSeconds;
}

/** Sends a game's notices side by side, so that a service that hangs holds up no other. */
export const noticeTask = <Game extends Match>(resource: MatchResource<Game>): Task<NoticeMessage | WholeNotice> => ({
  lane: "urgent",
  accepts: (message): message is NoticeMessage => Reflect.get(message, "resource") === resource.name,

  async run(scope, message, delivery) {
    const record = await resource.repository(scope.services.table).read(message.id, scope.now);
    if (!record) return;
    function owedOn(subscription: Subscription): Subscription[] {
      if ("claim" in message) return subscription.owed?.claim === message.claim ? [subscription] : [];
      const isStillTrue =
        hashToken(subscription.endpoint) === message.subscription && record?.version === message.version;
      const id = message.notice.link.split("/").at(-1);
      return isStillTrue ? [{ ...subscription, owed: { ...message.notice, id, rounds: 0, until: 0 } }] : [];
    }
    const sent = await Promise.allSettled(
      record.seats.flatMap((lock, seat) =>
        (lock?.subscriptions ?? []).flatMap(owedOn).map((each) => deliver(scope, resource, record, seat, each)),
      ),
    );
    for (const outcome of sent) {
      // A game that was deleted meanwhile is owed nothing.
      if (outcome.status === "rejected" && !(outcome.reason instanceof Problem)) throw outcome.reason;
      if (outcome.status === "fulfilled" && outcome.value && delivery < MAX_DELIVERIES)
        throw new Unavailable("push service", undefined);
    }
  },
});
