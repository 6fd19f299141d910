import { MAX_TURNS } from "../../core/noel/guesser.js";
import { SOLVER_NAMES } from "../../core/noel/solvers/index.js";
import { bodyOf, flag, list, optional, orElse, seed, whole } from "../fields.js";
import { player, turnSeconds } from "../match/input.js";
import { matchOperations } from "../match/routes.js";
import { size } from "../noel/code-field.js";
import { newGuess } from "../noel/input.js";
import { ACTION, CREATION, operations, schemasIn } from "../operation.js";

const duel = schemasIn(() => import("./schemas.js"))("duelView");

const newDuel = bodyOf(
  () => ({
    players: optional(list(player(SOLVER_NAMES), 2, 2)).describe("By default, the caller against `best`."),
    ...size,
    maxGuesses: orElse(20, whole(1, MAX_TURNS), "On each grid."),
    turnSeconds: optional(turnSeconds).describe("From a seat's first guess, the time for each next one."),
    strictClock: optional(flag).describe("With `turnSeconds`: the clocks start as soon as both seats are taken."),
    seed: optional(seed),
  }),
  { players: [{ name: "Ana" }, { open: true }] },
);

export const duelOperations = {
  ...matchOperations("Duel", "/v1/duels", duel),
  ...operations({
    createDuel: {
      ...CREATION,
      path: "/v1/duels",
      summary: "Start a duel: two players, one secret",
      body: newDuel,
      keyedDefaults: { length: 5, base: 10, maxGuesses: 20 },
      response: duel,
    },
    guessDuel: {
      ...ACTION,
      path: "/v1/duels/{id}/guesses",
      summary: "Guess on your own grid",
      body: newGuess,
      response: duel,
    },
  }),
};
