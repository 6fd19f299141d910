import { asSeat, type Match, type MatchReason, playAgain, type Seat, setClocks } from "../../core/match.js";
import { sumOf } from "../../core/numbers.js";
import { type Refusal, refuse } from "../../core/refusal.js";
import { grant, seatOf } from "../engine/access/authorise.js";
import { derivedId, randomId, seatToken } from "../engine/access/tokens.js";
import type { RequestContext } from "../engine/context.js";
import { represent } from "../engine/records/representation.js";
import { readIfAny } from "../engine/records/resource.js";
import { expiryFrom, firstVersion, nextVersion, update } from "../engine/records/versions.js";
import { actionRoute } from "../engine/routes/action.js";
import type { Route } from "../engine/routes/route.js";
import type { Stored } from "../store/repository.js";
import type { MatchResource } from "./game.js";
import { pointsForNotices, withoutNotices } from "./notices.js";
import { keepFirstGame, seriesFrom, seriesOf, withLiveRematch } from "./series.js";

// Several items change without a transaction, in steps that a retry, or the other player, can each do again:
// 1. The new game is created if absent, under an id that follows from the old one's (`sequelOf`).
// 2. The old game links to it. That is the action's own write.
// 3. A player who asks second thereby agrees (`agree`), and the series' first game names the new one (`keepFirstGame`).

const sequelIdOf = (id: string): string => derivedId(id, "rematch");

/** The game that follows this one, made if need be. One that was deleted stays so, and another takes its place. */
async function sequelOf<Game extends Match>(
  context: RequestContext,
  resource: MatchResource<Game>,
  record: Stored<Game>,
  askedBy: Seat,
): Promise<Stored<Game>> {
  const next = playAgain(resource.game.rules, record.state, randomId(), context.now, askedBy) as Game;
  const series = seriesFrom(seriesOf(record), expiryFrom(context.now));
  const state = { ...next, rematchOf: record.id, series };
  const seats = withoutNotices(record.seats).toReversed();
  for (let id = sequelIdOf(record.id); ; id = derivedId(id, "again")) {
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
    return nextVersion(record, setClocks(rules, before, context.now, { before, by: before.undecided }));
  }
  return update(context, resource, sequel, agreed, sequel.state.undecided);
}

export function rematchRoute<Game extends Match>(resource: MatchResource<Game>): Route {
  const { game } = resource;
  const read: typeof resource.read = async (scope, id) =>
    withLiveRematch(scope, resource, await resource.read(scope, id));
  const finishedGame = { ...resource, read };
  return actionRoute(finishedGame, {
    ...game.operations.rematch,
    races: game.races,
    searches: game.pointsToStart && true,
    price({ state, seats }) {
      const subscriptions = sumOf(seats, (lock) => lock?.subscriptions?.length ?? 0);
      return 1 + (game.pointsToStart?.(state) ?? 0) + subscriptions * pointsForNotices(game, state);
    },
    decide({ id, state }): Game | Refusal<MatchReason> {
      if (!game.rules.outcome(state)) return refuse("not-finished");
      return state.rematch ? state : { ...state, rematch: sequelIdOf(id) };
    },
    // The new game must exist before the link to it is written. If it has had to take another id, the link follows.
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
