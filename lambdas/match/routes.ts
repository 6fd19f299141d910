import { matchMessages, sayMatch } from "../../contract/match/messages.js";
import { invalid } from "../../contract/problem.js";
import type { Match, MatchSetup, Player } from "../../core/match.js";
import { asSeat, callOff, forfeit, SEATS, setClocks } from "../../core/match.js";
import { isSpentInvitation, seatOf } from "../engine/access/authorise.js";
import { randomId } from "../engine/access/tokens.js";
import type { Feature } from "../engine/feature.js";
import { actionRoute } from "../engine/routes/action.js";
import { type Creation, creationRoute, deletionRoute } from "../engine/routes/create.js";
import { type Route, recordRoute } from "../engine/routes/route.js";
import type { SeatLock } from "../store/repository.js";
import type { MatchResource } from "./game.js";
import { joinRoute } from "./join.js";
import { rematchRoute } from "./rematch.js";
import { wasInvited } from "./resource.js";
import { seriesOf } from "./series.js";
import { subscribeRoute, unsubscribeRoute } from "./subscriptions.js";

/** What the body that creates any match has. */
interface MatchInput<Computer extends string> extends Partial<Omit<MatchSetup, "players">> {
  readonly players?: readonly Player<Computer>[];
}

interface MatchCreation<Game, Computer extends string, Input>
  extends Omit<Creation<Game, Input>, "start" | "seats" | "creatorIn"> {
  /** The opponent when the caller names no players. */
  readonly computer: Computer;
  start(input: Input, setup: MatchSetup<Computer>): Game;
}

function lockFor(player: Player): Omit<SeatLock, "hash"> | null {
  if ("computer" in player) return null;
  return "open" in player ? { invited: true, salt: "exclusive" in player ? randomId() : undefined } : {};
}

export const matchCreationRoute = <Game extends Match, Computer extends string, Input extends MatchInput<Computer>>(
  resource: MatchResource<Game>,
  creation: MatchCreation<Game, Computer, Input>,
): Route =>
  creationRoute<Game, Input>(resource, {
    ...creation,
    check({ turnSeconds, strictClock }) {
      if (strictClock && !turnSeconds) throw invalid("strictClock", sayMatch("needsTurnSeconds"));
    },
    start(input, { seed, language, now }) {
      const { turnSeconds, strictClock } = input;
      const [first, second] = input.players ?? [
        { name: matchMessages[language].defaultName },
        { computer: creation.computer },
      ];
      const setup = { players: [first, second] as const, seed: input.seed ?? seed, turnSeconds, strictClock };
      return setClocks(resource.game.rules, creation.start(input, setup), now);
    },
    creatorIn: ({ players }) => SEATS.find((seat) => "name" in players[seat]) ?? null,
    seats: ({ players }) => players.map(lockFor),
  });

/** A game's feature: its own routes, then those that every match has. */
export function matchFeature<Game extends Match>(
  resource: MatchResource<Game>,
  own: Pick<Feature, "description" | "preview" | "routes">,
): Feature {
  const { name, operations, rules, races } = resource.game;
  return {
    ...own,
    name,
    polled: resource,
    onTimer: async (scope, timer) => (await import("./timers.js")).wake(scope, resource, timer),
    task: async () => (await import("./deliver.js")).noticeTask(resource),
    routes: [
      ...own.routes,
      recordRoute(resource, {
        ...operations.get,
        tool: {
          name: `${name}_view`,
          description: "Look at a game, for instance to see whether the other player has moved.",
        },
      }),
      recordRoute(resource, {
        ...operations.seat,
        handle(context, { record }) {
          const you = seatOf(context, record.seats);
          const isInvitation = you !== null && wasInvited(record, you) && !record.seats[you]?.spent;
          const isSpent = isSpentInvitation(context, record.seats);
          const etag = `${record.version}.${isSpent ? "spent" : `seat${you}`}`;
          return { body: { series: seriesOf(record), you, isInvitation, isSpent }, etag };
        },
      }),
      joinRoute(resource),
      actionRoute(resource, { ...operations.cancel, races, decide: ({ state }) => callOff(rules, state) }),
      actionRoute(resource, {
        ...operations.resign,
        races,
        decide: ({ state }, _, { seat }) => forfeit(rules, state, asSeat(seat), "resignation"),
      }),
      rematchRoute(resource),
      subscribeRoute(resource),
      unsubscribeRoute(resource),
      deletionRoute(resource, operations.delete),
    ],
  };
}
