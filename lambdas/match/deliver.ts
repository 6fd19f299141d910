import { generateRequestDetails } from "web-push";
import { hashToken } from "../engine/access/tokens.js";
import type { Scope } from "../engine/context.js";
import type { Task } from "../engine/feature.js";
import { MAX_DELIVERIES } from "../engine/queue.js";
import { commit } from "../engine/records/commit.js";
import type { AnyRecord, Resource } from "../engine/records/resource.js";
import { isPushEndpoint } from "../push/endpoints.js";
import { vapidKeys } from "../push/vapid-keys.js";
import type { Subscription } from "../store/repository.js";
import { Unavailable } from "../unavailable.js";
import type { NoticeMessage } from "./notices.js";
import { withSubscriptions } from "./subscriptions.js";

const PATIENCE_MS = 10_000;
const KEPT_BY_SERVICE_SECONDS = 7 * 24 * 3600;
const NO_ANSWER = 0;

/** Gives the push service's status. */
async function post(
  { services }: Scope,
  { endpoint, keys, origin }: Subscription,
  { notice, id }: NoticeMessage,
): Promise<number> {
  // A service wants a contact, and takes only a public https or a mailto address.
  const subject = /^https:\/\/(?!localhost)/.test(origin) ? origin : "mailto:nobody@example.com";
  const { headers, body } = generateRequestDetails({ endpoint, keys }, JSON.stringify(notice), {
    vapidDetails: { subject, ...(await vapidKeys(services.table)) },
    TTL: KEPT_BY_SERVICE_SECONDS,
    // A newer notice of the same game replaces one that is still undelivered.
    topic: hashToken(id),
  });
  const request = { method: "POST", headers, body: body && new Uint8Array(body), redirect: "manual" } as const;
  const response = await fetch(endpoint, { ...request, signal: AbortSignal.timeout(PATIENCE_MS) }).catch(
    () => undefined,
  );
  await response?.body?.cancel().catch(() => undefined);
  return response?.status ?? NO_ANSWER;
}

/** Sends a resource's notices. A passing failure is thrown, so that the queue delivers the message again. */
export const noticeTask = <R extends AnyRecord>(resource: Resource<R>): Task<NoticeMessage> => ({
  lane: "urgent",
  accepts: (message): message is NoticeMessage =>
    "notice" in message && Reflect.get(message, "resource") === resource.name,

  async run(scope, message, delivery) {
    const { table, telemetry, pushOrigins } = scope.services;
    const read = (): Promise<R | undefined> =>
      resource.repository(table).read(message.id, scope.now) as Promise<R | undefined>;
    const isTheOne = ({ endpoint }: Subscription): boolean => hashToken(endpoint) === message.subscription;
    const record = await read();
    const subscription = record?.seats[message.seat]?.subscriptions?.find(isTheOne);
    if (!record || !subscription || !isPushEndpoint(subscription.endpoint, pushOrigins)) return;
    // A retry that play has overtaken would say what is no longer so.
    if (delivery > 1 && record.version > message.version) return;

    const status = await post(scope, subscription, message);
    if (status === 404 || status === 410) {
      for (let before = await read(); before; before = await read()) {
        const after = withSubscriptions(before, message.seat, (known) => known.filter((each) => !isTheOne(each)));
        if (!after || (await commit(scope, resource, { before, after }))) return;
      }
      return;
    }
    const mayPass = status >= 500 || [NO_ANSWER, 408, 429].includes(status);
    if (mayPass && delivery < MAX_DELIVERIES) throw new Unavailable("push service", undefined);
    if (status < 200 || status >= 300) telemetry.log("warn", "notice not delivered", { status });
  },
});
