import type { Match } from "../../core/match.js";
import type { Scope } from "../engine/context.js";
import { type Resource, readIfAny } from "../engine/records/resource.js";
import { nextRevision, nextVersion, update } from "../engine/records/versions.js";
import type { Stored } from "../store/repository.js";
import { Unavailable } from "../unavailable.js";

// The invitation to a series is the link of its first game, so that game is kept for as long as any later one.

/** The first game is kept this much longer than needed, so that a move seldom has to renew it. */
const MARGIN_SECONDS = 30 * 86_400;
/** How far a chain of rematches is followed back in search of its first game. */
const MOST_STEPS_BACK = 50;

const withState = <Game extends Match>(record: Stored<Game>, fields: Partial<Match>): Stored<Game> => ({
  ...record,
  state: { ...record.state, ...fields },
});

export const seriesOf = ({ id, state }: Stored<Match>): string => state.series?.first ?? id;

/** Follows `rematchOf` back from a game, as far as the first game or one that knows which that is. */
async function findFirstGame<Game extends Match>(
  scope: Scope,
  resource: Resource<Stored<Game>>,
  from: string,
): Promise<string> {
  let id = from;
  for (let step = 1; ; step++) {
    const game = await readIfAny(scope, resource, id);
    if (game?.state.series) return game.state.series.first;
    if (!game?.state.rematchOf || step === MOST_STEPS_BACK) return id;
    id = game.state.rematchOf;
  }
}

/** A rematch that an early release stored names only the game before it. This adds `series`, for its next write to store. */
export async function withSeries<Game extends Match>(
  scope: Scope,
  resource: Resource<Stored<Game>>,
  record: Stored<Game>,
): Promise<Stored<Game>> {
  const { state } = record;
  if (state.series || !state.rematchOf) return record;
  const first = await findFirstGame(scope, resource, state.rematchOf);
  return withState(record, { series: { first, keptUntil: 0 } });
}

export const seriesFrom = (first: string, expiresAt: number): Match["series"] => ({
  first,
  keptUntil: expiresAt + MARGIN_SECONDS,
});

/** If this is the newest game of a series, makes the first game point to it, and last until `series.keptUntil`. */
export async function keepFirstGame<Game extends Match>(
  scope: Scope,
  resource: Resource<Stored<Game>>,
  { id, state: { series, rematch } }: Stored<Game>,
): Promise<void> {
  if (!series || rematch) return;
  const first = await readIfAny(scope, resource, series.first);
  if (!first) return;
  await update(scope, resource, first, (record) => {
    const kept = { ...record, expiresAt: Math.max(record.expiresAt, series.keptUntil) };
    if (record.state.latest !== id) return nextVersion(kept, { ...record.state, latest: id });
    return kept.expiresAt > record.expiresAt ? nextRevision(kept) : undefined;
  });
}

/** A game that is about to outlive its series' first game has that one kept longer. */
export async function withSeriesKept<Game extends Match>(
  scope: Scope,
  resource: Resource<Stored<Game>>,
  record: Stored<Game>,
): Promise<Stored<Game>> {
  const { state, expiresAt } = record;
  if (!state.series || expiresAt <= state.series.keptUntil) return record;
  const kept = withState(record, { series: seriesFrom(state.series.first, expiresAt) });
  await keepFirstGame(scope, resource, kept);
  return kept;
}

/** If the game's rematch has expired, its link goes to the newest game of the series. If that has too, it has no rematch. */
export async function withLiveRematch<Game extends Match>(
  scope: Scope,
  resource: Resource<Stored<Game>>,
  record: Stored<Game>,
): Promise<Stored<Game>> {
  const { rematch, latest } = record.state;
  for (const id of [rematch, latest]) {
    if (id && (await readIfAny(scope, resource, id))) return withState(record, { rematch: id });
  }
  return withState(record, { rematch: undefined });
}

/** Removes the links from earlier games to one that is about to be deleted. Only that game says which they are. */
export async function unlink<Game extends Match>(
  scope: Scope,
  resource: Resource<Stored<Game>>,
  id: string,
): Promise<void> {
  const record = await resource.read(scope, id).catch((error: unknown) => {
    if (error instanceof Unavailable) throw error;
    // A game that has expired, or cannot be read, can still be deleted.
    return undefined;
  });
  if (!record) return;
  const { rematchOf, series } = record.state;
  for (const earlierId of new Set([rematchOf, series?.first])) {
    const earlier = earlierId && (await readIfAny(scope, resource, earlierId));
    if (earlier) await update(scope, resource, earlier, (current) => withoutLinksTo(id, current));
  }
}

/** Undefined if the record has no link to that game. */
function withoutLinksTo<Game extends Match>(id: string, record: Stored<Game>): Stored<Game> | undefined {
  const { rematch, latest } = record.state;
  if (rematch !== id && latest !== id) return undefined;
  return nextVersion(record, {
    ...record.state,
    rematch: rematch === id ? undefined : rematch,
    latest: latest === id ? undefined : latest,
  });
}
