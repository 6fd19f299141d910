import * as z from "zod";
import { exampleRun } from "../../../contract/arena/input.js";
import { sayArena } from "../../../contract/arena/messages.js";
import { arenaOperations } from "../../../contract/arena/routes.js";
import { code, codeOf } from "../../../contract/noel/code-field.js";
import { notFound, Problem } from "../../../contract/problem.js";
import { validate } from "../../../contract/validate.js";
import { type ArenaGame, baselinePlayer, close, isOpen, type Reason, UNTOUCHED } from "../../../core/arena/run.js";
import type { Size } from "../../../core/noel/code.js";
import { range } from "../../../core/numbers.js";
import { isId } from "../../engine/access/tokens.js";
import type { RequestContext, Scope } from "../../engine/context.js";
import { addReceipt, refusalReceipt } from "../../engine/records/receipts.js";
import { GAME_OVER, type Resource, resourceIn } from "../../engine/records/resource.js";
import { exampleRecord, nextRevision, nextVersion, settling, update } from "../../engine/records/versions.js";
import { idIn, type Route } from "../../engine/routes/route.js";
import { parseJson } from "../../http/body.js";
import { mapConcurrently } from "../../store/concurrently.js";
import type { Stored } from "../../store/repository.js";
import { type ArenaRun, gamesIn, type RunGame, runsIn } from "./run.js";
import { viewGame } from "./view.js";

function gameOf(
  { id, expiresAt, seats, state: run }: Stored<ArenaRun>,
  number: number,
  stored?: Stored<ArenaGame>,
  playBaselines = baselinePlayer(run),
): RunGame {
  const untouched = {
    id: `${id}/${number}`,
    version: 1,
    revision: 0,
    expiresAt,
    seats,
    receipts: [],
    state: UNTOUCHED,
  };
  return { ...(stored ?? untouched), run, number, playBaselines };
}

async function findGame({ services: { table }, now }: Scope, gameId: string): Promise<RunGame> {
  const [id, written] = gameId.split("/");
  const run = isId(id) && (await runsIn(table).read(id, now));
  if (!run) throw notFound();
  const number = /^\d{1,3}$/.test(written) ? Number(written) : 0;
  if (number < 1 || number > run.state.games) throw new Problem("not_found", sayArena("noSuchGame", run.state.games));
  return gameOf(run, number, await gamesIn(table).read(`${id}/${number}`, now));
}

/** A game's first write may land after its run's deletion has swept the partition. */
async function checkRunRemains({ services }: Scope, id: string): Promise<void> {
  if (await runsIn(services.table).sweepIfRemoved(id)) throw notFound();
}

const storedGame: Resource<RunGame, "game-over"> = {
  ...resourceIn<RunGame, "game-over">(gamesIn, {
    name: "arena",
    schema: arenaOperations.getArenaGame.response,
    view: (game, { language }) => viewGame(game, language),
    refusals: { "game-over": GAME_OVER },
    example: () => gameOf(exampleRecord(exampleRun()), 1),
  }),
  read: findGame,
};

/** Closing is a conditional write, even of an untouched game, so a racing guess lands wholly before it or not at all. */
function closedIfDue(game: RunGame): RunGame | undefined {
  const { run, number, state } = game;
  return run.closing && isOpen(run, state) ? nextVersion(game, closed(game, run.reasons?.[number])) : undefined;
}

/** With the baselines, so that no later report has to play them. */
export const closed = ({ run, number, state, playBaselines }: RunGame, reason?: Reason): ArenaGame => ({
  ...close(run, state, reason),
  baselines: playBaselines(number, state.baselines),
});

export const runGame = settling(
  {
    ...storedGame,
    async write(scope, change) {
      const written = await storedGame.write(scope, change);
      if (written?.revision === 1) await checkRunRemains(scope, written.id.split("/")[0]);
      return written;
    },
  },
  closedIfDue,
);

/** Every game of a run, with those closed that are due. */
export async function readGames(scope: Scope, run: Stored<ArenaRun>): Promise<RunGame[]> {
  const stored = new Map((await gamesIn(scope.services.table).readAll(`${run.id}/`)).map((game) => [game.id, game]));
  const playBaselines = baselinePlayer(run.state);
  try {
    return await mapConcurrently(range(1, run.state.games + 1), (number) =>
      update(scope, storedGame, gameOf(run, number, stored.get(`${run.id}/${number}`), playBaselines), closedIfDue),
    );
  } finally {
    // After all the writes, one check that the run has not been deleted is enough.
    if (run.state.closing && stored.size < run.state.games) await checkRunRemains(scope, run.id);
  }
}

/** Whether a refused body is a JSON object whose `guess` is missing or is no code. Its other faults play no part. */
function hasInvalidGuess(body: Uint8Array, size: Size): boolean {
  let isObject = false;
  try {
    const { guess } = validate(z.looseObject({}), parseJson(body));
    isObject = true;
    codeOf("guess", validate(code, guess), size);
    return false;
  } catch {
    return isObject;
  }
}

/** The one refusal that is recorded. It leaves the version alone, so that it makes nobody's `If-Match` stale. */
async function countInvalidGuess(context: RequestContext): Promise<void> {
  const first = await findGame(context, idIn(context));
  if (!hasInvalidGuess(context.body, first.run)) return;
  const receipt = refusalReceipt(context);
  function count(game: RunGame): RunGame | undefined {
    if (!isOpen(game.run, game.state) || game.receipts.includes(receipt)) return undefined;
    const state = { ...game.state, invalidGuesses: game.state.invalidGuesses + 1 };
    return nextRevision({ ...game, state, receipts: addReceipt(game.receipts, receipt) });
  }
  await update(context, runGame, first, count);
}

/** A 400 is thrown only after the game was found and the token accepted, so it is safe to count. */
export const countingInvalidGuesses = (route: Route): Route => ({
  ...route,
  serve: (context) =>
    route.serve(context).catch(async (error: unknown) => {
      if (error instanceof Problem && error.code === "invalid_request") await countInvalidGuess(context);
      throw error;
    }),
});
