import type { Match, MatchReason, Seat } from "../../core/match.js";
import { opponent, playAgain, windClocks } from "../../core/match.js";
import { sumOf } from "../../core/numbers.js";
import type { Refusal } from "../../core/refusal.js";
import { isRefusal, refuse } from "../../core/refusal.js";
import { grant, seatOf } from "../engine/access/authorise.js";
import { derivedId, randomId, seatToken } from "../engine/access/tokens.js";
import type { RequestContext } from "../engine/context.js";
import { commit, firstVersion, load, nextVersion, update } from "../engine/records/commit.js";
import { represent } from "../engine/records/representation.js";
import { act, actingRoute } from "../engine/routes/act.js";
import type { Route } from "../engine/routes/route.js";
import type { Stored } from "../store/repository.js";
import type { MatchResource } from "./game.js";
import { asSeat } from "./game.js";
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
  // Where both players ask at once, only the one who came first pays for the game.
  if (!(await commit(context, resource, { after }))) context.bill.used = resource.game.pointsToStart?.(state) ?? 0;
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
  const read = (): Promise<Stored<Game>> => load(context, resource, id);
  function agreed(record: Stored<Game>): Stored<Game> | undefined {
    const { state: before } = record;
    if (before.undecided !== seat || rules.outcome(before)) return undefined;
    return nextVersion(resource, record, windClocks(rules, before, context.now, { before, by: seat }), context.now);
  }
  return update(context, resource, await read(), agreed, read, seat);
}

export function rematchRoute<Game extends Match>(resource: MatchResource<Game>): Route {
  const { game } = resource;
  function link({ id, state }: Stored<Game>): Game | Refusal<MatchReason> {
    if (!game.rules.outcome(state)) return refuse("not-finished");
    return state.rematch ? state : { ...state, rematch: sequelId(id) };
  }
  return actingRoute(resource, {
    ...game.operations.rematch,
    searches: game.pointsToStart && true,
    cost({ state, seats }) {
      const subscriptions = sumOf(seats, (lock) => lock?.subscriptions?.length ?? 0);
      return state.rematch || !game.rules.outcome(state)
        ? 0
        : 1 + (game.pointsToStart?.(state) ?? 0) + subscriptions * pointsForNotices(game, state);
    },
    async handle(context, admitted) {
      const { id } = await act(context, resource, admitted, link, (next) =>
        createSequel(context, resource, next, asSeat(admitted.seat)),
      );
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
