import type { Match, MatchReason, Seat } from "../../core/match.js";
import { asSeat, opponent, playAgain, windClocks } from "../../core/match.js";
import { sumOf } from "../../core/numbers.js";
import type { Refusal } from "../../core/refusal.js";
import { isRefusal, refuse } from "../../core/refusal.js";
import { grant, seatOf } from "../engine/access/authorise.js";
import { derivedId, randomId, seatToken } from "../engine/access/tokens.js";
import type { RequestContext } from "../engine/context.js";
import { represent } from "../engine/records/representation.js";
import { firstVersion, nextVersion, update } from "../engine/records/versions.js";
import { actionRoute } from "../engine/routes/action.js";
import type { Route } from "../engine/routes/route.js";
import type { Stored } from "../store/repository.js";
import type { MatchResource } from "./game.js";
import { pointsForNotices, withoutNotices } from "./notices.js";

const sequelId = (id: string): string => derivedId(id, "rematch");

/**
 * Two items change without a transaction. The new game's id follows from the old one's and is created only if absent,
 * then the old game points to it; so a retry, or the other player, finishes whatever was left half done.
 */
async function createSequel<Game extends Match>(
  context: RequestContext,
  resource: MatchResource<Game>,
  record: Stored<Game>,
  askedBy: Seat,
): Promise<Stored<Game>> {
  const { id, state, seats } = record;
  const next = playAgain(resource.game.rules, state, randomId(), context.now, askedBy);
  if (isRefusal(next)) return record;
  const after = firstVersion(sequelId(id), { ...next, rematchOf: id }, context.now, withoutNotices(seats).toReversed());
  await resource.write(context, { after });
  return record;
}

/** Asking for a rematch that the other player has started is agreeing to it. */
async function agree<Game extends Match>(
  context: RequestContext,
  resource: MatchResource<Game>,
  id: string,
  seat: Seat,
): Promise<Stored<Game>> {
  const { rules } = resource.game;

  function agreed(record: Stored<Game>): Stored<Game> | undefined {
    const { state: before } = record;
    if (before.undecided !== seat || rules.outcome(before)) return undefined;
    return nextVersion(record, windClocks(rules, before, context.now, { before, by: seat }));
  }
  return update(context, resource, await resource.read(context, id), agreed, seat);
}

export function rematchRoute<Game extends Match>(resource: MatchResource<Game>): Route {
  const { game } = resource;
  function link({ id, state }: Stored<Game>): Game | Refusal<MatchReason> {
    if (!game.rules.outcome(state)) return refuse("not-finished");
    return state.rematch ? state : { ...state, rematch: sequelId(id) };
  }
  return actionRoute(resource, {
    ...game.operations.rematch,
    races: game.races,
    searches: game.pointsToStart && true,
    price({ state, seats }) {
      const subscriptions = sumOf(seats, (lock) => lock?.subscriptions?.length ?? 0);
      return 1 + (game.pointsToStart?.(state) ?? 0) + subscriptions * pointsForNotices(game, state);
    },
    decide: link,
    complete: (context, next, seat) => createSequel(context, resource, next, asSeat(seat)),
    async reply(context, { id }, admitted) {
      const sequel = await agree(context, resource, sequelId(id), opponent(asSeat(admitted.seat)));
      const { body, etag } = await represent(context, resource, sequel);
      const seat = seatOf(context, sequel.seats);
      const access = seat === null ? [] : [grant(context, game.name, sequel.id, seat, seatToken(context) ?? "")];
      return {
        body: { ...body, access },
        etag,
        headers: { Location: game.operations.get.path.replace("{id}", sequel.id) },
      };
    },
  });
}
