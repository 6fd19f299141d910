import { ApiError } from "../../client/client.js";
import type { Kind, Views } from "../../client/types.js";
import { api, readView } from "./api.js";
import { gamesOf, noteSeries, type Saved, savedGame } from "./saved.js";

export type Finding = Views[Kind] | "missing" | "unreadable";

/** By the game's id. */
export type Findings = Readonly<Record<string, Finding | undefined>>;

export interface Watched {
  readonly kind: Kind;
  readonly id: string;
  /** If it is still at this one, it is left out. */
  readonly version?: number;
}

const GAMES_IN_A_POLL = 100;

export const watchAll = (saved: Saved): Watched[] => gamesOf(saved).map((id) => ({ kind: saved.kind, id }));

export const viewsIn = <View = Views[Kind]>(findings: Findings, saved: Saved): View[] =>
  gamesOf(saved).flatMap((id) => (typeof findings[id] === "object" ? [findings[id] as View] : []));

async function poll(watched: readonly Watched[]): Promise<Findings> {
  const findings: Record<string, Finding> = {};
  for (let from = 0; from < watched.length; from += GAMES_IN_A_POLL) {
    const games = watched.slice(from, from + GAMES_IN_A_POLL).map(({ kind, id, version }) => {
      return { game: kind as Exclude<Kind, "arena">, id, version, token: savedGame(kind, id).tokens[0] };
    });
    const { changed, missing, unreadable = [] } = await api.call("POST /v1/poll", { body: { games } });
    for (const id of missing) findings[id] = "missing";
    for (const id of unreadable) findings[id] = "unreadable";
    for (const { view } of changed) {
      findings[view.id] = view;
      if ("series" in view) noteSeries(view);
    }
  }
  return findings;
}

/** A poll does not take arena runs, each of which is a read of all its games. */
async function readRun({ id }: Watched): Promise<Findings> {
  try {
    return { [id]: await readView("arena", id) };
  } catch (failure) {
    if (!(failure instanceof ApiError) || failure.isTransient) throw failure;
    return { [id]: failure.status === 404 ? "missing" : "unreadable" };
  }
}

/** Adds what has changed in some games to what is `known`, and then the games of their series that it lacks. */
export async function findGames(watched: readonly Watched[], known: Findings = {}): Promise<Findings> {
  if (watched.length === 0) return known;
  const reads = watched.filter(({ kind }) => kind === "arena").map(readRun);
  const found = Object.assign(
    {},
    known,
    ...(await Promise.all([poll(watched.filter(({ kind }) => kind !== "arena")), ...reads])),
  );
  const series = watched.map(({ kind, id }) => savedGame(kind, id)).filter(({ hiddenAt }) => !hiddenAt);
  const unread = new Map(series.flatMap(watchAll).flatMap((game) => (found[game.id] ? [] : [[game.id, game]])));
  return findGames([...unread.values()], found);
}
