import { missing, refuseFields } from "../../../contract/fields.js";
import { codeForm, codeOf, type WrittenCode } from "../../../contract/noel/code-field.js";
import { messages } from "../../../contract/noel/messages.js";
import { noelOperations } from "../../../contract/noel/routes.js";
import {
  checkCodes,
  checkSession,
  SEARCH,
  solverSetup,
  startSelfPlay,
  startSession,
  toolsFor,
} from "../../../contract/noel/start.js";
import { invalid, Problem } from "../../../contract/problem.js";
import { answerPending, correct, guess, reveal, solve, undo } from "../../../core/noel/actions.js";
import { explain } from "../../../core/noel/explain.js";
import type { Session } from "../../../core/noel/session.js";
import { SOLVER_NAMES } from "../../../core/noel/solvers/index.js";
import { isRefusal } from "../../../core/refusal.js";
import { randomId } from "../../engine/access/tokens.js";
import type { Feature } from "../../engine/feature.js";
import { actionRoute } from "../../engine/routes/action.js";
import { creationRoute, deletionRoute } from "../../engine/routes/create.js";
import { recordRoute, route } from "../../engine/routes/route.js";
import { ANSWER_EXPLAINED, pointsForSearching } from "../searching.js";
import { session } from "./resource.js";
import { SOLVER_DESCRIPTIONS } from "./solver-descriptions.js";

function revealedSecret(body: { secret?: WrittenCode }, state: Session): string | undefined {
  if (state.mode === "player-guesses") refuseFields(body, ["secret"], "mode", state.mode);
  if (state.mode === "computer-guesses" && body.secret === undefined) throw invalid("secret", missing(codeForm));
  return codeOf("secret", body.secret, state);
}

export const noel: Feature = {
  name: "noel",
  description: "Find a secret code from how many digits of each guess are too small and too large.",
  preview: (language) => messages[language].preview,
  polled: session,
  routes: [
    creationRoute(session, {
      ...noelOperations.createNoel,
      price: (size) => 1 + pointsForSearching(size),
      check: checkSession,
      searches: true,
      tool: {
        name: "noel_start",
        description:
          'Start a session of Noël, a code-breaking game. With mode "player-guesses" you find the server\'s code, using noel_guess. With "computer-guesses" you keep a code in mind and answer each `pending` guess, using noel_answer.',
      },
      start: (input, { seed }) => startSession(input, seed),
    }),
    creationRoute(session, {
      ...noelOperations.selfPlayNoel,
      price: (size) => 1 + pointsForSearching(size),
      check: (input) => checkCodes(input),
      searches: true,
      tool: {
        name: "noel_self_play",
        description:
          "Watch a solver find a secret by itself. Returns every guess, with the codes remaining and the search time.",
      },
      start: (input, { seed }) => startSelfPlay(input, seed),
    }),
    route({
      ...noelOperations.solveNoel,
      price: (input) => pointsForSearching(input, input.explain ? 3 : 1),
      searches: true,
      handle({ language }, input) {
        const turns = input.turns.map((turn, i) => ({
          ...turn,
          guess: codeOf(`turns[${i}].guess`, turn.guess, input),
        }));
        const solution = solve(solverSetup(input, randomId()), turns, toolsFor(input.timing));
        if (!isRefusal(solution)) {
          const explanation = input.explain
            ? solution.pending && explain(input, turns, solution.pending.guess)
            : undefined;
          return { body: { ...solution, explanation } };
        }
        const { code, detail } = session.refusals[solution.refused];
        throw new Problem(code, detail, { rules: messages[language].rules(input) });
      },
    }),
    recordRoute(session, noelOperations.getNoel),
    actionRoute(session, {
      ...noelOperations.answerNoel,
      searches: true,
      tool: {
        name: "noel_answer",
        description: `Answer the \`pending\` guess in a "computer-guesses" session. ${ANSWER_EXPLAINED}`,
      },
      decide: ({ state }, answer) => answerPending(state, answer, SEARCH),
    }),
    actionRoute(session, {
      ...noelOperations.undoNoel,
      searches: true,
      decide: ({ state }, { turn }) => undo(state, turn),
    }),
    actionRoute(session, {
      ...noelOperations.correctNoel,
      searches: true,
      tool: {
        name: "noel_correct",
        description:
          "Change one of your earlier answers. Use it when the status is `contradiction`: `suspects` lists the turns that may be wrong.",
      },
      decide: ({ state }, given) => correct(state, given.turn, given, SEARCH),
    }),
    actionRoute(session, {
      ...noelOperations.guessNoel,
      searches: true,
      tool: {
        name: "noel_guess",
        description: `Guess the server's code in a "player-guesses" session. In the new turn, ${ANSWER_EXPLAINED}`,
      },
      parse: (body, { state }) => codeOf("guess", body.guess, state),
      decide: ({ state }, code) => guess(state, code),
    }),
    actionRoute(session, {
      ...noelOperations.revealNoel,
      tool: {
        name: "noel_reveal",
        description:
          'End a session. In "computer-guesses", give your `secret` and learn which answers were wrong. In "player-guesses", give up and see the code.',
        isDestructive: true,
      },
      parse: (body, { state }) => revealedSecret(body, state),
      decide: ({ state }, secret) => reveal(state, secret),
    }),
    deletionRoute(session, noelOperations.deleteNoel),
    route({
      ...noelOperations.listSolvers,
      handle: ({ language }) => ({
        body: { solvers: SOLVER_NAMES.map((name) => ({ name, ...SOLVER_DESCRIPTIONS[name][language] })) },
      }),
    }),
  ],
};
