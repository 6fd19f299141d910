import type { Match } from "../../core/match.js";
import type { Scope } from "../engine/context.js";
import { type Resource, readIfAny } from "../engine/records/resource.js";
import { nextRevision, nextVersion, update } from "../engine/records/versions.js";
import type { Stored } from "../store/repository.js";
import { Unavailable } from "../unavailable.js";

// The invitation to a series is the link of its first game, so that game is kept for as long as any later one.

/** The first game is kept this much longer than needed, so that a move seldom has to renew it. */
const MARGIN_SECONDS = 30 * 86_400;
/** For a series that an earlier release began, whose games name only the one before. */
const MOST_STEPS_BACK = 50;

export const seriesOf = ({ id, state }: Stored<Match>): string => state.series?.first ?? id;

/** Gives such a game the `series` that it lacks, which its next write then stores. */
export async function withSeries<Game extends Match>(
  scope: Scope,
  resource: Resource<Stored<Game>>,
  record: Stored<Game>,
): Promise<Stored<Game>> {
  let [first, earliest]: [string | undefined, Match | undefined] = [undefined, record.state];
  for (let step = 0; earliest?.rematchOf && !earliest.series && step < MOST_STEPS_BACK; step++) {
    first = earliest.rematchOf;
    earliest = (await readIfAny(scope, resource, first))?.state;
  }
  if (!first) return record;
  return { ...record, state: { ...record.state, series: { first: earliest?.series?.first ?? first, keptUntil: 0 } } };
}

export const seriesFrom = (first: string, expiresAt: number): Match["series"] => ({
  first,
  keptUntil: expiresAt + MARGIN_SECONDS,
});

/** Keeps the first game of this one's series, and has it name this one. */
export async function keepFirstGame<Game extends Match>(
  scope: Scope,
  resource: Resource<Stored<Game>>,
  { id, state: { series, rematch } }: Stored<Game>,
): Promise<void> {
  const first = series && !rematch && (await readIfAny(scope, resource, series.first));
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
  const kept = { ...record, state: { ...state, series: seriesFrom(state.series.first, expiresAt) } };
  await keepFirstGame(scope, resource, kept);
  return kept;
}

/** A link to a rematch that has expired leads to the newest game of the series, or else counts for nothing. */
export async function withLiveRematch<Game extends Match>(
  scope: Scope,
  resource: Resource<Stored<Game>>,
  record: Stored<Game>,
): Promise<Stored<Game>> {
  const { rematch, latest } = record.state;
  for (const id of [rematch, latest])
    if (id && (await readIfAny(scope, resource, id))) return { ...record, state: { ...record.state, rematch: id } };
  return { ...record, state: { ...record.state, rematch: undefined } };
}

/** It comes before a deletion, since nothing will say afterwards which games link to this one. */
export async function unlink<Game extends Match>(
  scope: Scope,
  resource: Resource<Stored<Game>>,
  id: string,
): Promise<void> {
  const record = await resource
    .read(scope, id)
    .catch((error: unknown) => (error instanceof Unavailable ? Promise.reject(error) : undefined));
  for (const linking of new Set([record?.state.rematchOf, record?.state.series?.first])) {
    const earlier = linking && (await readIfAny(scope, resource, linking));
    if (earlier) await update(scope, resource, earlier, (latest) => withoutLinksTo(id, latest));
  }
}

function withoutLinksTo<Game extends Match>(id: string, record: Stored<Game>): Stored<Game> | undefined {
  const links = (["rematch", "latest"] as const).filter((link) => record.state[link] === id);
  return links.length > 0
    ? nextVersion(record, { ...record.state, ...Object.fromEntries(links.map((link) => [link, undefined])) })
    : undefined;
}
