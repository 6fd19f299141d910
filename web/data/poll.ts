import { ApiError } from "../../client/client.js";
import type { Kind, Views } from "../../client/types.js";
import { api, readView } from "./api.js";
import { gamesOf, noteSeries, type Saved, savedGame } from "./saved.js";

export type PollResult = Views[Kind] | "missing" | "unreadable";

/** By the game's id. */
export type PollResults = Readonly<Record<string, PollResult | undefined>>;

export interface Watched {
  readonly kind: Kind;
  readonly id: string;
  /** If it is still at this one, it is left out. */
  readonly version?: number;
  /** By default, that of this browser's player. */
  readonly token?: string;
}

const GAMES_IN_A_POLL = 100;

export const watchAll = (saved: Saved): Watched[] => gamesOf(saved).map((id) => ({ kind: saved.kind, id }));

export const viewsIn = <View = Views[Kind]>(results: PollResults, saved: Saved): View[] =>
  gamesOf(saved)
    .map((id) => results[id])
    .filter((result) => typeof result === "object") as View[];

export async function pollOnce(watched: readonly Watched[]): Promise<PollResults> {
  const results: Record<string, PollResult> = {};
  for (let from = 0; from < watched.length; from += GAMES_IN_A_POLL) {
    const games = watched.slice(from, from + GAMES_IN_A_POLL).map(({ kind, id, version, token }) => {
      return { game: kind as Exclude<Kind, "arena">, id, version, token: token ?? savedGame(kind, id).player };
    });
    const { changed, missing, unreadable = [] } = await api.call("POST /v1/poll", { body: { games } });
    for (const id of missing) results[id] = "missing";
    for (const id of unreadable) results[id] = "unreadable";
    for (const { game, view } of changed) {
      results[view.id] = view;
      if ("series" in view) noteSeries(game, view);
    }
  }
  return results;
}

/** A poll does not take arena runs, each of which is a read of all its games. */
async function readRun({ id }: Watched): Promise<PollResults> {
  try {
    return { [id]: await readView("arena", id) };
  } catch (failure) {
    if (!(failure instanceof ApiError) || failure.isTransient) throw failure;
    return { [id]: failure.status === 404 ? "missing" : "unreadable" };
  }
}

/** Adds what has changed in some games to what is `known`, and then the games of their series that it lacks. */
export async function pollGames(watched: readonly Watched[], known: PollResults = {}): Promise<PollResults> {
  if (watched.length === 0) return known;
  const reads = watched.filter(({ kind }) => kind === "arena").map(readRun);
  const found = Object.assign(
    {},
    known,
    ...(await Promise.all([pollOnce(watched.filter(({ kind }) => kind !== "arena")), ...reads])),
  );
  const series = watched.map(({ kind, id }) => savedGame(kind, id)).filter(({ hidden }) => !hidden);
  const notFound = series.flatMap(watchAll).filter((game) => !found[game.id]);
  const unread = new Map(notFound.map((game) => [game.id, game]));
  return pollGames([...unread.values()], found);
}
