import { ECDH } from "node:crypto";
import { sayMatch } from "../../contract/match/messages.js";
import { invalid } from "../../contract/problem.js";
import type { Match } from "../../core/match.js";
import { requireSeat } from "../engine/access/authorise.js";
import { digest } from "../engine/access/tokens.js";
import type { RequestContext } from "../engine/context.js";
import type { AnyRecord, Resource } from "../engine/records/resource.js";
import { nextRevision, update } from "../engine/records/versions.js";
import { type Admitted, type Route, recordRoute } from "../engine/routes/route.js";
import type { Reply } from "../http/exchange.js";
import { isPushEndpoint } from "../push/endpoints.js";
import type { Subscription } from "../store/repository.js";
import type { MatchResource } from "./game.js";
import { pointsForNotices } from "./notices.js";

const KEPT_FOR_A_SEAT = 3;
/** The record with a seat's subscriptions changed, or undefined if that changes nothing. */
export function withSubscriptions<R extends AnyRecord>(
  record: R,
  seat: number,
  change: (subscriptions: readonly Subscription[]) => readonly Subscription[],
): R | undefined {
  const lock = record.seats[seat];
  if (!lock) return undefined;
  const { subscriptions: before = [], ...bare } = lock;
  const subscriptions = change(before);
  if (JSON.stringify(subscriptions) === JSON.stringify(before)) return undefined;
  const seats = record.seats.with(seat, subscriptions.length > 0 ? { ...bare, subscriptions } : bare);
  return nextRevision({ ...record, seats });
}

async function changeOwn<R extends AnyRecord>(
  context: RequestContext,
  resource: Resource<R>,
  { record }: Admitted<R, unknown>,
  change: Parameters<typeof withSubscriptions>[2],
): Promise<Reply> {
  // The seat is looked up each time, since a join may spend the token meanwhile.
  const changed = (latest: R): R | undefined => withSubscriptions(latest, requireSeat(context, latest.seats), change);
  await update(context, resource, record, changed);
  return {};
}

function isPublicKey(key: string): boolean {
  try {
    return ECDH.convertKey(key, "prime256v1", "base64url").length > 0;
  } catch {
    return false;
  }
}

export const subscribeRoute = <Game extends Match>(resource: MatchResource<Game>): Route =>
  recordRoute(resource, {
    ...resource.game.operations.subscribe,
    parse({ endpoint, keys }, _record, _seat, { services, language, origin }): Subscription {
      if (!isPushEndpoint(endpoint, services.pushOrigins)) throw invalid("endpoint", sayMatch("endpoint"));
      if (!isPublicKey(keys.p256dh)) throw invalid("keys.p256dh", sayMatch("key"));
      return { endpoint, keys, language, origin };
    },
    // The page sends its subscription with each visit, and pays only the first time.
    price: (record, { endpoint }, seat) =>
      record.seats[seat]?.subscriptions?.some((known) => known.endpoint === endpoint)
        ? 0
        : pointsForNotices(resource.game, record.state),
    handle: (context, admitted) =>
      changeOwn(context, resource, admitted, (known) => {
        const isSame = ({ endpoint }: Subscription): boolean => endpoint === admitted.input.endpoint;
        return [...known.filter((each) => !isSame(each)), { ...admitted.input, owed: known.find(isSame)?.owed }].slice(
          -KEPT_FOR_A_SEAT,
        );
      }),
  });

export const unsubscribeRoute = <Game extends Match>(resource: MatchResource<Game>): Route =>
  recordRoute(resource, {
    ...resource.game.operations.unsubscribe,
    handle: (context, admitted) =>
      changeOwn(context, resource, admitted, (known) =>
        known.filter(
          ({ endpoint }) => admitted.input.only !== undefined && digest(endpoint, 43) !== admitted.input.only,
        ),
      ),
  });
