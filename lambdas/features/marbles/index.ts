import { drawPile, nameOf, newsOf, standing } from "../../../contract/marbles/describe.js";
import { messages } from "../../../contract/marbles/messages.js";
import { marblesOperations } from "../../../contract/marbles/routes.js";
import type { MarblesView } from "../../../contract/marbles/schemas.js";
import type { MatchView } from "../../../contract/match/schemas.js";
import { hint, move, RULES, start, undo } from "../../../core/marbles/actions.js";
import { type Game, legalTakes, moves, outcome, positionOf, seatToMove, status } from "../../../core/marbles/game.js";
import { DEFAULT_VARIANT, type Level } from "../../../core/marbles/strategy.js";
import { afterMove, asSeat, opponent } from "../../../core/match.js";
import { isRefusal } from "../../../core/refusal.js";
import { RECEIPTS_KEPT } from "../../engine/records/receipts.js";
import { refusalWith, represent } from "../../engine/records/representation.js";
import { refusalsOf, type Viewer } from "../../engine/records/resource.js";
import { actionRoute, type Races } from "../../engine/routes/action.js";
import { recordRoute } from "../../engine/routes/route.js";
import { matchResource } from "../../match/resource.js";
import { matchCreationRoute, matchFeature } from "../../match/routes.js";

function view(game: Game, { language, dateOf }: Viewer): Omit<MarblesView, keyof MatchView> & { message: string } {
  const ending = outcome(game);
  const { marbles } = positionOf(game);
  return {
    start: game.start,
    maxTake: game.maxTake,
    lastMarble: game.lastMarble,
    marbles,
    pile: drawPile(marbles),
    turn: status(game) === "playing" ? seatToMove(game) : null,
    legalTakes: legalTakes(game),
    deadline: game.deadline === undefined ? null : dateOf(game.deadline),
    moves: moves(game).map(({ seat, take, mistake }) => (ending ? { seat, take, mistake } : { seat, take })),
    endedBy: ending?.by ?? null,
    message: newsOf(game, language),
  };
}

const races: Races<Game> = {
  // The other player's agreeing to a rematch starts the clock, and leaves the pile as it was.
  stillStands: (first, latest) =>
    first.undecided !== latest.undecided && first.takes.length === latest.takes.length && !outcome(latest),
  receiptsKept: RECEIPTS_KEPT,
};

const resource = matchResource({
  name: "marbles",
  operations: marblesOperations,
  rules: RULES,
  refusals: refusalsOf(messages, {
    "not-against-computer": "wrong_phase",
    "nothing-to-undo": "wrong_phase",
    "illegal-take": "illegal_move",
  }),
  view,
  texts: (game, language) => ({
    title: messages[language].preview[0],
    rules: messages[language].rules(game),
    nameOf: (seat) => nameOf(game, seat, language),
    standing: () => standing(game, language),
    news(before, seat) {
      const take = game.takes[before.takes.length];
      return take && seatToMove(game) === seat
        ? messages[language].took(nameOf(game, opponent(seat), language), take)
        : undefined;
    },
  }),
  races,
  mostNotices: (game) => 2 + game.start.marbles / 2,
  example: () => start({ ...DEFAULT_VARIANT, players: [{ name: "Ana" }, { name: "Bob" }], marbles: 12, seed: "" }),
});

export const marbles = matchFeature(resource, {
  description: "Two players take marbles from a pile, and whoever takes the last one loses.",
  preview: (language) => messages[language].preview,
  routes: [
    matchCreationRoute(resource, {
      ...marblesOperations.createMarbles,
      tool: {
        name: "marbles_start",
        description:
          "Start a game of marbles, by default you against the computer. Players take turns removing 1 to 3 marbles, and whoever takes the last one loses.",
      },
      computer: "casual" as Level,
      start: (input, setup) => start({ ...input, ...setup }),
    }),
    actionRoute(resource, {
      ...marblesOperations.takeMarbles,
      races,
      tool: {
        name: "marbles_take",
        description:
          "Take marbles on your turn: one of the view's `legalTakes`. A computer opponent replies in the same call.",
      },
      decide: ({ state }, { take }, by) => afterMove(RULES, state, move(state, asSeat(by.seat), take, by.now), by),
    }),
    actionRoute(resource, { ...marblesOperations.undoMarbles, decide: ({ state }, _, { now }) => undo(state, now) }),
    recordRoute(resource, {
      ...marblesOperations.hintMarbles,
      async handle(context, { record }) {
        const advice = hint(record.state);
        if (isRefusal(advice))
          throw refusalWith(await represent(context, resource, record), resource.refusals[advice.refused]);
        return { body: advice, etag: String(record.version) };
      },
    }),
  ],
});
