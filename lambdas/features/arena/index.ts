import { runOf } from "../../../contract/arena/input.js";
import { messages, sayArena } from "../../../contract/arena/messages.js";
import { arenaOperations } from "../../../contract/arena/routes.js";
import type { ArenaGameView, ReportView } from "../../../contract/arena/schemas.js";
import { codeOf } from "../../../contract/noel/code-field.js";
import { invalid } from "../../../contract/problem.js";
import { guess, isOpen } from "../../../core/arena/run.js";
import { refuse } from "../../../core/refusal.js";
import { formatRows } from "../../../core/rows.js";
import type { Feature } from "../../engine/feature.js";
import { represent } from "../../engine/records/representation.js";
import { actionRoute } from "../../engine/routes/action.js";
import { creationRoute, deletionRoute } from "../../engine/routes/create.js";
import { recordRoute } from "../../engine/routes/route.js";
import { downloadReply, pageOf } from "../../http/download.js";
import { ANSWER_EXPLAINED } from "../searching.js";
import { closed, countingInvalidGuesses, readGames, runGame } from "./games.js";
import { pointsToExport, pointsToFinish } from "./price.js";
import { report, withScores } from "./report.js";
import { exportRow } from "./view.js";

/** 100 games of 100 turns make about 1.3 MB. */
const TRANSCRIPTS_PER_PAGE = 100;

export const arena: Feature = {
  name: "arena",
  description: "Scored runs of Noël, in which an agent meets the same secrets as three solvers.",
  preview: (language) => messages[language].preview,
  routes: [
    creationRoute(report, {
      ...arenaOperations.createRun,
      // The price is by game, since each game is stored and has its baselines played, even if it gets no guess.
      price: (input) => runOf(input, "").games,
      tool: {
        name: "arena_start",
        description:
          "Start a scored run of Noël games, in each of which you find a secret code in as few guesses as you can. Read the `rules` that come back. In the task `deduce`, first look at each game for its `given` turns. Leave `seed` out unless you were given one.",
      },
      start: (input, { seed }) => runOf(input, seed),
    }),
    countingInvalidGuesses(
      actionRoute(runGame, {
        ...arenaOperations.guessArenaGame,
        searches: true,
        tool: {
          name: "arena_guess",
          description: `Guess the secret of one game of a run. Send the code as a string, with its leading zeros. In the new turn, ${ANSWER_EXPLAINED} Go on until the status is no longer \`playing\`, then play the next game.`,
          async followUp(view, { id, language, get }) {
            const { status, message } = view as ArenaGameView;
            const { openGames } = ((status !== "playing" && (await get(`/v1/arena/${id}`))) ||
              {}) as Partial<ReportView>;
            return openGames ? { openGames, message: `${message} ${messages[language].gamesLeft(openGames)}` } : {};
          },
        },
        parse: (body, { run }) => codeOf("guess", body.guess, run),
        decide: ({ run, number, state }, code) => guess(run, number, state, code),
      }),
    ),
    actionRoute(runGame, {
      ...arenaOperations.finishArenaGame,
      searches: true,
      decide(game, { reason }) {
        if (isOpen(game.run, game.state)) return closed(game, reason);
        return game.state.closed ? game.state : refuse("game-over");
      },
    }),
    recordRoute(runGame, {
      ...arenaOperations.getArenaGame,
      tool: {
        name: "arena_game",
        description:
          "Look at one game of a run: any `given` turns, your guesses so far, their answers, and the guesses left.",
      },
    }),
    recordRoute(report, {
      ...arenaOperations.getReport,
      searches: true,
      tool: {
        name: "arena_report",
        description:
          "The run's rules, and its scores over the games that have ended, beside three solvers on the same secrets.",
      },
    }),
    actionRoute(report, {
      ...arenaOperations.finishRun,
      searches: true,
      tool: {
        name: "arena_finish",
        description:
          "End a run early, for good: every open game counts as unsolved. A run whose games have all ended needs no finishing.",
        isDestructive: true,
      },
      price: ({ state }) => pointsToFinish(state),
      parse(body, { state: { games } }) {
        const stray = body.reasons?.findIndex(({ game }) => game > games) ?? -1;
        if (stray >= 0) throw invalid(`reasons[${stray}].game`, sayArena("noSuchGame", games));
        return body;
      },
      decide({ state }, { reasons }) {
        if (state.closing || state.scores) return state;
        const byGame = reasons && Object.fromEntries(reasons.map(({ game, reason }) => [game, reason]));
        return { ...state, closing: true as const, reasons: byGame };
      },
      // Whoever has just paid to close the games does not pay again to see them.
      reply: async (context, run, { record: found }) =>
        represent(context, report, found.state.closing ? run : await withScores(context, run)),
    }),
    recordRoute(report, {
      ...arenaOperations.exportRun,
      searches: true,
      price: ({ state }) => pointsToExport(state),
      parse: (query, { state }, _, request) => pageOf(request, query, state.games, TRANSCRIPTS_PER_PAGE),
      async handle(context, { record, input: page }) {
        const games = (await readGames(context, record)).slice(page.first - 1, page.last);
        const rows = games.map((game) => exportRow(game, record.id, page.format, context.language));
        return downloadReply(context, `arena-${record.id}`, page, await formatRows(rows, page.format));
      },
    }),
    deletionRoute(report, arenaOperations.deleteRun),
  ],
};
