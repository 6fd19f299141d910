import { ACTION, CREATION, DELETION, operations, schemasIn } from "../operation.js";
import { correction, history, newAnswer, newGuess, newSelfPlay, newSession, revelation, turnToUndo } from "./input.js";

const schema = schemasIn(() => import("./schemas.js"));
const session = schema("noelView");

export const noelOperations = operations({
  createNoel: {
    ...CREATION,
    path: "/v1/noel",
    summary: "Start a session: the computer guesses your code, or you guess its",
    body: newSession,
    keyedDefaults: { mode: "computer-guesses", length: 5, base: 10 },
    response: session,
  },
  selfPlayNoel: {
    ...CREATION,
    path: "/v1/noel/self-play",
    summary: "Have a solver find a secret, and time it",
    body: newSelfPlay,
    keyedDefaults: { length: 5, base: 10, timing: "shared" },
    response: session,
  },
  solveNoel: {
    method: "POST",
    path: "/v1/noel/solve",
    summary: "A solver's next guess after any history. Stores nothing",
    body: history,
    response: schema("solutionView"),
  },
  getNoel: { method: "GET", path: "/v1/noel/{id}", summary: "Look at a session", response: session },
  answerNoel: {
    ...ACTION,
    path: "/v1/noel/{id}/answers",
    summary: "Answer the computer's pending guess",
    body: newAnswer,
    response: session,
  },
  undoNoel: {
    ...ACTION,
    path: "/v1/noel/{id}/undo",
    summary: "Drop an answer and all later ones",
    body: turnToUndo,
    response: session,
  },
  correctNoel: {
    ...ACTION,
    path: "/v1/noel/{id}/corrections",
    summary: "Change one answer, and keep the later ones",
    body: correction,
    response: session,
  },
  guessNoel: {
    ...ACTION,
    path: "/v1/noel/{id}/guesses",
    summary: "Guess the server's code",
    body: newGuess,
    response: session,
  },
  revealNoel: {
    ...ACTION,
    path: "/v1/noel/{id}/reveal",
    summary: "End the session: show your code, or give up and see the server's",
    body: revelation,
    response: session,
  },
  listSolvers: { method: "GET", path: "/v1/solvers", summary: "The Noël solvers", response: schema("solversView") },
  deleteNoel: { ...DELETION, path: "/v1/noel/{id}" },
});
