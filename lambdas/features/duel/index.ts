import { messages } from "../../../contract/duel/messages.js";
import { duelOperations } from "../../../contract/duel/routes.js";
import { codeOf } from "../../../contract/noel/code-field.js";
import { type Duel, type Grid, guess, RULES, start } from "../../../core/duel/duel.js";
import { afterMove, asSeat } from "../../../core/match.js";
import { DEFAULT_SIZE } from "../../../core/noel/code.js";
import { MAX_TURNS } from "../../../core/noel/guesser.js";
import { DEFAULT_SOLVER } from "../../../core/noel/solvers/index.js";
import { refusalsOf } from "../../engine/records/resource.js";
import { actionRoute, type Races } from "../../engine/routes/action.js";
import { matchResource } from "../../match/resource.js";
import { matchCreationRoute, matchFeature } from "../../match/routes.js";
import { turnCodec } from "../../store/turn-codec.js";
import { ANSWER_EXPLAINED, pointsForSearching } from "../searching.js";
import { textsOf, view } from "./view.js";

const gridCodec = turnCodec<Grid>();

const races: Races<Duel> = {
  // The other seat's play changes nothing on this one's grid.
  stillStands: (first, latest, seat) => first.grids[seat].turns.length === latest.grids[seat].turns.length,
  receiptsKept: 2 * MAX_TURNS + 8,
};

const resource = matchResource<Duel, "grid-closed" | "not-joined">({
  name: "duel",
  operations: duelOperations,
  rules: RULES,
  refusals: refusalsOf(messages, { "grid-closed": "game_over", "not-joined": "wrong_phase" }),
  codec: {
    encode: (duel) => ({ ...duel, grids: duel.grids.map(gridCodec.encode) }),
    decode: (json) => ({ ...(json as Duel), grids: (json as Duel).grids.map(gridCodec.decode) }),
  },
  view,
  texts: textsOf,
  // A join, a closed grid and a rematch, and a reminder for each guess.
  mostNotices: ({ maxGuesses, turnSeconds }) => 3 + (turnSeconds ? maxGuesses / 2 : 0),
  races,
  // A start plays up to three solvers, and grades two of them.
  pointsToStart: (duel) => pointsForSearching(duel, 5),
  example: () =>
    start({
      ...DEFAULT_SIZE,
      players: [{ name: "Ana" }, { name: "Bob" }],
      maxGuesses: 20,
      seed: "",
      seededByCaller: false,
    }),
});

export const duel = matchFeature(resource, {
  description: "Two players look for the same Noël secret, each on a grid of their own. Fewer guesses wins.",
  preview: (language) => messages[language].preview,
  routes: [
    matchCreationRoute(resource, {
      ...duelOperations.createDuel,
      price: (size) => 1 + pointsForSearching(size, 5),
      searches: true,
      tool: {
        name: "duel_start",
        description:
          "Start a duel at Noël, by default you against the best solver. Both look for the same secret code, each on a hidden grid, and fewer guesses wins.",
      },
      computer: DEFAULT_SOLVER,
      start: (input, setup) => start({ ...input, ...setup, seededByCaller: input.seed !== undefined }),
    }),
    actionRoute(resource, {
      ...duelOperations.guessDuel,
      races,
      searches: true,
      tool: {
        name: "duel_guess",
        description: `Guess on your own grid, without waiting for the other player. In the new turn, ${ANSWER_EXPLAINED}`,
      },
      parse: (body, { state }) => codeOf("guess", body.guess, state),
      decide: ({ state }, code, by) => afterMove(RULES, state, guess(state, code, asSeat(by.seat)), by),
    }),
  ],
});
