import { matchMessages, sayMatch } from "../../contract/match/messages.js";
import { invalid } from "../../contract/problem.js";
import type { Match, MatchReason, MatchSetup, Player, Seat } from "../../core/match.js";
import { forfeit, windClocks } from "../../core/match.js";
import type { Refusal } from "../../core/refusal.js";
import { isRefusal } from "../../core/refusal.js";
import { randomId } from "../engine/access/tokens.js";
import type { Feature } from "../engine/feature.js";
import type { ActionDeclaration } from "../engine/routes/act.js";
import { actionRoute } from "../engine/routes/act.js";
import type { Creation } from "../engine/routes/create.js";
import { creationRoute, deletionRoute } from "../engine/routes/create.js";
import type { Route } from "../engine/routes/route.js";
import { viewRoute } from "../engine/routes/route.js";
import type { Stored } from "../store/repository.js";
import type { MatchResource } from "./game.js";
import { asSeat } from "./game.js";
import { joinRoute } from "./join.js";
import { rematchRoute } from "./rematch.js";
import { subscribeRoute, unsubscribeRoute } from "./subscriptions.js";

/** What the body that creates any match has. */
interface MatchInput<Computer extends string> extends Partial<Omit<MatchSetup, "players">> {
  readonly players?: readonly Player<Computer>[];
}

interface MatchCreation<Game, Computer extends string, Input> extends Omit<Creation<Game, Input>, "start" | "seats"> {
  /** The opponent when the caller names no players. */
  readonly computer: Computer;
  start(input: Input, setup: MatchSetup<Computer>): Game;
}

export const matchCreationRoute = <Game extends Match, Computer extends string, Input extends MatchInput<Computer>>(
  resource: MatchResource<Game>,
  creation: MatchCreation<Game, Computer, Input>,
): Route =>
  creationRoute<Game, Input>(resource, {
    ...creation,
    start(input, { seed, language, now }) {
      const { turnSeconds, strictClock } = input;
      if (strictClock && !turnSeconds) throw invalid("strictClock", sayMatch("needsTurnSeconds"));
      const [first, second] = input.players ?? [
        { name: matchMessages[language].defaultName },
        { computer: creation.computer },
      ];
      const setup = { players: [first, second] as const, seed: input.seed ?? seed, turnSeconds, strictClock };
      return windClocks(resource.game.rules, creation.start(input, setup), now);
    },
    seats: ({ players }) =>
      players.map((player) => ("computer" in player ? null : "exclusive" in player ? { salt: randomId() } : {})),
  });

interface Move<Game, Input, Reason extends string> {
  /** Pure. The match layer then sets the clocks. */
  play(game: Game, input: Input, seat: Seat, now: number): Game | Refusal<Reason>;
}

/** An action of the game's own. */
export const moveRoute = <Game extends Match, Reason extends string, Body, Input = Body>(
  resource: MatchResource<Game, Reason>,
  {
    play,
    ...declared
  }: ActionDeclaration<Stored<Game>, Body, Input> & Move<Game, Input, NoInfer<Reason> | MatchReason>,
): Route =>
  actionRoute<Stored<Game>, Reason | MatchReason, Body, Input>(resource, {
    ...declared,
    decide({ state: before }, input, { seat, now }) {
      const game = play(before, input, asSeat(seat), now);
      return isRefusal(game) ? game : windClocks(resource.game.rules, game, now, { before, by: asSeat(seat) });
    },
  });

/** A game's feature: its own routes, then those that every match has. */
export function matchFeature<Game extends Match>(
  resource: MatchResource<Game>,
  own: Pick<Feature, "description" | "preview" | "routes">,
): Feature {
  const { name, operations, rules } = resource.game;
  return {
    ...own,
    name,
    polled: resource,
    onTimer: async (scope, timer) => (await import("./timers.js")).wake(scope, resource, timer),
    task: async () => (await import("./deliver.js")).noticeTask(resource),
    routes: [
      ...own.routes,
      viewRoute(resource, {
        ...operations.get,
        tool: {
          name: `${name}_view`,
          description: "Look at a game, for instance to see whether the other player has moved.",
        },
      }),
      joinRoute(resource),
      actionRoute(resource, {
        ...operations.resign,
        decide: ({ state }, _, { seat }) => forfeit(rules, state, asSeat(seat), "resignation"),
      }),
      rematchRoute(resource),
      subscribeRoute(resource),
      unsubscribeRoute(resource),
      deletionRoute(resource, operations.delete),
    ],
  };
}
