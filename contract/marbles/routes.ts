import { noFields } from "../fields.js";
import { matchOperations } from "../match/routes.js";
import { ACTION, CREATION, operations, schemasIn } from "../operation.js";
import { newGame, newMove } from "./input.js";

const schema = schemasIn(() => import("./schemas.js"));
const game = schema("marblesView");

export const marblesOperations = {
  ...matchOperations("Marbles", "/v1/marbles", game),
  ...operations({
    createMarbles: {
      ...CREATION,
      path: "/v1/marbles",
      summary: "Start a game of marbles",
      body: newGame,
      keyedDefaults: { maxTake: 3, lastMarble: "loses" },
      response: game,
    },
    takeMarbles: {
      ...ACTION,
      path: "/v1/marbles/{id}/moves",
      summary: "Take marbles. A computer replies at once",
      body: newMove,
      response: game,
    },
    undoMarbles: {
      ...ACTION,
      path: "/v1/marbles/{id}/undo",
      summary: "Take back your last move and the computer's reply",
      body: noFields,
      response: game,
    },
    hintMarbles: {
      method: "GET",
      path: "/v1/marbles/{id}/hint",
      summary: "The best take, against a computer",
      response: schema("hintView"),
    },
  }),
};
