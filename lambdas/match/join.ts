import { say } from "../../contract/messages.js";
import { invalid } from "../../contract/problem.js";
import { asSeat, type Match, takeSeat } from "../../core/match.js";
import { grant, requireSeat } from "../engine/access/authorise.js";
import { derivedId, hashToken, seatToken } from "../engine/access/tokens.js";
import type { RequestContext } from "../engine/context.js";
import { idempotencyKey, MAX_KEY_LENGTH } from "../engine/records/idempotency.js";
import { represent } from "../engine/records/representation.js";
import type { AnyRecord } from "../engine/records/resource.js";
import { actionRoute } from "../engine/routes/action.js";
import type { Route } from "../engine/routes/route.js";
import type { SeatLock } from "../store/repository.js";
import type { MatchResource } from "./game.js";

/** An exclusive seat's token is derived from the idempotency key, so the inviter must not be able to guess that key. */
const SHORTEST_EXCLUSIVE_KEY = 22;

const keyOf = (context: RequestContext): string => idempotencyKey(context) ?? context.nonce;

/** Derived rather than drawn, so that a retry gets it again though only its hash is stored. */
function guestToken(context: RequestContext, lock: SeatLock | null): string {
  const invitation = seatToken(context) ?? "";
  return lock?.salt ? derivedId(lock.salt, invitation, keyOf(context)) : invitation;
}

function withInvitationSpent<R extends AnyRecord>(context: RequestContext, record: R, seat: number): R {
  const lock = record.seats[seat];
  if (!lock?.salt) return record;
  return {
    ...record,
    seats: record.seats.with(seat, {
      hash: hashToken(guestToken(context, lock)),
      invited: true,
      salt: lock.salt,
      spent: lock.hash,
    }),
  };
}

export const joinRoute = <Game extends Match>(resource: MatchResource<Game>): Route =>
  actionRoute(resource, {
    ...resource.game.operations.join,
    races: resource.game.races,
    tool: {
      name: `${resource.name}_join`,
      description:
        "Take the open seat of a game that you were invited to. In an invitation link, the id ends the path and the token follows `#`.",
    },
    parse(guest, { seats }, seat, context) {
      if (seats[seat]?.salt && keyOf(context).length < SHORTEST_EXCLUSIVE_KEY)
        throw invalid("Idempotency-Key", say("characters", SHORTEST_EXCLUSIVE_KEY, MAX_KEY_LENGTH));
      return guest;
    },
    decide: ({ state }, { name }, { seat, now }) => takeSeat(resource.game.rules, state, asSeat(seat), name, now),
    complete: async (context, next, seat) => withInvitationSpent(context, next, seat),
    async reply(context, record) {
      const seat = requireSeat(context, record.seats, true);
      const { body, etag } = await represent(context, resource, record, seat);
      const access = [grant(context, resource.name, record.id, seat, guestToken(context, record.seats[seat]))];
      return { body: { ...body, access }, etag };
    },
  });
