import { downloadQuery } from "../fields.js";
import { newGuess } from "../noel/input.js";
import { ACTION, CREATION, DELETION, operations, type PathParameter, schemasIn } from "../operation.js";
import { finishing, givingUp, newRun } from "./input.js";

const schema = schemasIn(() => import("./schemas.js"));
const report = schema("reportView");
const game = schema("arenaGameView");

const parameters: Record<string, PathParameter> = {
  n: { argument: "game", schema: { type: "integer", minimum: 1, description: "The game's number, from 1." } },
};

export const arenaOperations = operations({
  createRun: {
    ...CREATION,
    path: "/v1/arena",
    summary: "Start a run: an agent against the solver, on the same secrets",
    body: newRun,
    keyedDefaults: { agent: "agent", length: 5, base: 10, maxGuesses: 20 },
    response: report,
  },
  guessArenaGame: {
    ...ACTION,
    path: "/v1/arena/{id}/games/{n}/guesses",
    parameters,
    summary: "Guess in one game",
    body: newGuess,
    response: game,
  },
  finishArenaGame: {
    ...ACTION,
    path: "/v1/arena/{id}/games/{n}/finish",
    parameters,
    summary: "Give up one game, which counts as unsolved",
    body: givingUp,
    response: game,
  },
  getArenaGame: {
    method: "GET",
    path: "/v1/arena/{id}/games/{n}",
    parameters,
    summary: "Look at one game",
    response: game,
  },
  getReport: {
    method: "GET",
    path: "/v1/arena/{id}",
    summary: "The report, over the games that have ended",
    response: report,
  },
  finishRun: {
    ...ACTION,
    path: "/v1/arena/{id}/finish",
    summary: "End the run. Open games count as unsolved",
    body: finishing,
    response: report,
  },
  exportRun: {
    method: "GET",
    path: "/v1/arena/{id}/games",
    summary: "Every game's transcript, in pages joined by a Link header",
    query: downloadQuery,
    response: "download",
  },
  deleteRun: { ...DELETION, path: "/v1/arena/{id}" },
});
