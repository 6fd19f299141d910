import * as z from "zod";
import { type ArenaGame, baselinePlayer, close, isOpen, UNTOUCHED } from "../../../core/arena/run.js";
import type { Size } from "../../../core/noel/code.js";
import { range } from "../../../core/numbers.js";
import { charge } from "../../engine/allowance.js";
import { exampleRecord, nextRevision, settle, update } from "../../engine/commit.js";
import type { RequestContext, Scope } from "../../engine/context.js";
import { pointsFor } from "../../engine/price.js";
import { addReceipt, refusalReceipt } from "../../engine/receipts.js";
import { COMMON_REFUSALS } from "../../engine/refusals.js";
import { type Resource, schemasIn } from "../../engine/resource.js";
import { isId } from "../../engine/tokens.js";
import { parseJson } from "../../http/body.js";
import { notFound, Problem } from "../../http/problem.js";
import { validate } from "../../http/validate.js";
import { mapConcurrently } from "../../store/concurrently.js";
import type { Stored } from "../../store/repository.js";
import { code, codeOf } from "../noel/code-field.js";
import { exampleRun } from "./input.js";
import { messages } from "./messages.js";
import { type ArenaRun, gamesIn, type RunGame, runsIn } from "./run.js";
import { viewGame } from "./view.js";

export const schema = schemasIn(() => import("./schemas.js"));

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

async function findGame({ services: { table }, now }: RequestContext, id: string, written: string): Promise<RunGame> {
  const run = isId(id) && (await runsIn(table).read(id, now));
  if (!run) throw notFound();
  const number = /^\d{1,3}$/.test(written) ? Number(written) : 0;
  if (number < 1 || number > run.state.games)
    throw new Problem("not_found", (language) => messages[language].noSuchGame(run.state.games));
  return gameOf(run, number, await gamesIn(table).read(`${id}/${number}`, now));
}

/** A game's first write may land after its run's deletion has swept the partition. */
async function checkRunRemains({ services }: Scope, id: string): Promise<void> {
  if (await runsIn(services.table).sweepIfRemoved(id)) throw notFound();
}

export const runGame: Resource<RunGame> = {
  name: "arena",
  schema: schema("arenaGameView"),
  repository: gamesIn,
  find: (context, id) => findGame(context, id, context.params.n),
  view: (game, { language }) => viewGame(game, language),
  refusals: { "game-over": COMMON_REFUSALS["game-over"] },
  // Closing is a conditional write, even of an untouched game, so a racing guess lands wholly before it or not at all.
  due({ run, number, state, playBaselines }) {
    if (!run.closing || !isOpen(run, state)) return undefined;
    return { ...close(run, state, run.reasons?.[number]), baselines: state.baselines ?? playBaselines(number) };
  },
  async afterCommit(scope, { after }) {
    if (after.revision === 1) await checkRunRemains(scope, after.id.split("/")[0]);
  },
  example: () => gameOf(exampleRecord(exampleRun()), 1),
};

/** For reading every game of a run, were each played to the limit. */
function pointsForReading({ games, maxGuesses }: ArenaRun): number {
  const bytes = games * (900 + 55 * maxGuesses);
  return pointsFor({ reads: bytes / 4096, ms: bytes / 4000 });
}

/** Every game of a run, with those closed that are due. */
export async function readGames(context: RequestContext, run: Stored<ArenaRun>): Promise<RunGame[]> {
  await charge(context, pointsForReading(run.state));
  const stored = new Map((await gamesIn(context.services.table).readAll(`${run.id}/`)).map((game) => [game.id, game]));
  const playBaselines = baselinePlayer(run.state);
  // One check after all the writes does for each of them.
  const unchecked = { ...runGame, afterCommit: undefined };
  try {
    return await mapConcurrently(range(1, run.state.games + 1), (number) =>
      settle(context, unchecked, gameOf(run, number, stored.get(`${run.id}/${number}`), playBaselines), () =>
        findGame(context, run.id, String(number)),
      ),
    );
  } finally {
    if (run.state.closing && stored.size < run.state.games) await checkRunRemains(context, run.id);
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
export async function countInvalidGuess(context: RequestContext, first: RunGame): Promise<void> {
  if (!hasInvalidGuess(context.body, first.run)) return;
  const receipt = refusalReceipt(context);
  function count(game: RunGame): RunGame | undefined {
    if (!isOpen(game.run, game.state) || game.receipts.includes(receipt)) return undefined;
    const state = { ...game.state, invalidGuesses: game.state.invalidGuesses + 1 };
    return nextRevision({ ...game, state, receipts: addReceipt(game.receipts, receipt) });
  }
  await update(context, runGame, first, count, () => findGame(context, context.params.id, context.params.n));
}
