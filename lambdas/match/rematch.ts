import type { Match, MatchReason, Seat } from "../../core/match.js";
import { asSeat, playAgain, windClocks } from "../../core/match.js";
import { sumOf } from "../../core/numbers.js";
import type { Refusal } from "../../core/refusal.js";
import { refuse } from "../../core/refusal.js";
import { grant, seatOf } from "../engine/access/authorise.js";
import { derivedId, randomId, seatToken } from "../engine/access/tokens.js";
import type { RequestContext, Scope } from "../engine/context.js";
import { represent } from "../engine/records/representation.js";
import { readIfAny } from "../engine/records/resource.js";
import { expiryFrom, firstVersion, nextVersion, update } from "../engine/records/versions.js";
import { actionRoute } from "../engine/routes/action.js";
import type { Route } from "../engine/routes/route.js";
import type { Stored } from "../store/repository.js";
import type { MatchResource } from "./game.js";
import { pointsForNotices, withoutNotices } from "./notices.js";
import { keepFirstGame, seriesFrom, seriesOf } from "./series.js";

// Two items change without a transaction. The new game's id follows from the old one's and is created only if absent,
// then the old game points to it; so a retry, or the other player, finishes whatever was left half done.

/** The game that follows this one, made if need be. One that was deleted stays so, and another takes its place. */
async function sequelOf<Game extends Match>(
  context: RequestContext,
  resource: MatchResource<Game>,
  record: Stored<Game>,
  askedBy: Seat,
): Promise<Stored<Game>> {
  const next = playAgain(resource.game.rules, record.state, randomId(), context.now, askedBy) as Game;
  const series = seriesFrom(seriesOf(record), expiryFrom(context.now));
  const [state, seats] = [{ ...next, rematchOf: record.id, series }, withoutNotices(record.seats).toReversed()];
  for (let id = derivedId(record.id, "rematch"); ; id = derivedId(id, "again")) {
    const sequel =
      (await resource.write(context, { after: firstVersion(id, state, context.now, seats) })) ??
      (await readIfAny(context, resource, id));
    if (sequel) return sequel;
  }
}

/** Asking for a rematch that the other player has started is agreeing to it. */
function agree<Game extends Match>(
  context: RequestContext,
  resource: MatchResource<Game>,
  sequel: Stored<Game>,
): Promise<Stored<Game>> {
  const { rules } = resource.game;
  function agreed(record: Stored<Game>): Stored<Game> | undefined {
    const { state: before } = record;
    if (before.undecided !== seatOf(context, record.seats) || rules.outcome(before)) return undefined;
    return nextVersion(record, windClocks(rules, before, context.now, { before, by: before.undecided }));
  }
  return update(context, resource, sequel, agreed, sequel.state.undecided);
}

export function rematchRoute<Game extends Match>(resource: MatchResource<Game>): Route {
  const { game } = resource;
  const gameAt = async (scope: Scope, id?: string): Promise<Stored<Game> | undefined> =>
    id ? readIfAny(scope, resource, id) : undefined;

  /** A link to a rematch that has gone leads to the newest game of the series, or else counts for nothing. */
  const withLiveLink: typeof resource = {
    ...resource,
    async read(scope, id) {
      const record = await resource.read(scope, id);
      const { rematch, latest } = record.state;
      if (!(rematch ?? latest) || (await gameAt(scope, rematch))) return record;
      return { ...record, state: { ...record.state, rematch: (await gameAt(scope, latest))?.id } };
    },
  };

  return actionRoute(withLiveLink, {
    ...game.operations.rematch,
    races: game.races,
    searches: game.pointsToStart && true,
    price({ state, seats }) {
      const subscriptions = sumOf(seats, (lock) => lock?.subscriptions?.length ?? 0);
      return 1 + (game.pointsToStart?.(state) ?? 0) + subscriptions * pointsForNotices(game, state);
    },
    decide({ state }): Game | Refusal<MatchReason> {
      if (!game.rules.outcome(state)) return refuse("not-finished");
      // The link is added once the game that it leads to is there.
      return state.rematch ? state : { ...state };
    },
    async complete(context, next, seat) {
      const { id } = await sequelOf(context, resource, next, asSeat(seat));
      return { ...next, state: { ...next.state, rematch: id, latest: next.state.series ? undefined : id } };
    },
    async reply(context, { state }) {
      const sequel = await agree(context, resource, await resource.read(context, state.rematch ?? ""));
      await keepFirstGame(context, resource, sequel);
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
