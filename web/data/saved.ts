import type { ApiRequest } from "../../client/client.js";
import type { Kind } from "../../client/types.js";
import type { MatchView } from "../../contract/match/schemas.js";
import { isOnlyInTab, recall, remember, storedKeys } from "./storage.js";

/**
 * What this browser holds of one series, or of a game that has no rematches. It holds no seat's number, since only
 * the server knows whose a token is. Every release opens what earlier ones saved, so new fields are optional.
 */
export interface Saved {
  readonly kind: Kind;
  /** Of its first game. Releases before 3.0 saved each game by itself, and `noteSeries` gathers those. */
  readonly id: string;
  /** The ids of its games, once the server has named any. */
  readonly games?: readonly string[];
  /** What it plays with: one token, or two for two people on one device. */
  readonly tokens: readonly string[];
  /** A token that is someone else's to play, kept only to be sent to them. */
  readonly invitation?: string;
  /** The token that it played with before it changed player. */
  readonly former?: string;
  /** The code that this browser set for a friend, which the server keeps back until the end. */
  readonly code?: string;
  /** The other self-play of a race. */
  readonly rival?: string;
  /** An action with no verdict yet. It outlives a reload, so that it is neither lost nor made twice. */
  readonly unsent?: ApiRequest;
  /** An action that the server kept failing at. The same tap again takes its key. */
  readonly abandoned?: ApiRequest;
  /** It was taken off the list while this game was its newest. A rematch brings it back. */
  readonly hiddenAt?: string;
  readonly resultsSeen?: readonly string[];
  readonly isSubscribed?: boolean;
  /** No other person is waiting in it. */
  readonly isSolo?: boolean;
  readonly firstSavedAt?: number;
  /** 0 for what this browser has never saved. */
  readonly savedAt: number;
}

// One key a series, so that two tabs on two games never overwrite each other.
const PREFIX = "game/";
const keyOf = ({ kind, id }: Pick<Saved, "kind" | "id">): string => `${PREFIX}${kind}/${id}`;

/** Releases before 3.0 kept the tokens by seat, and two flags for each game. */
function parse(json: string): Saved {
  const { isHidden, hasSeenResult, isSettled: _, hasJoined: __, ...saved } = JSON.parse(json);
  const tokens = Object.values(saved.tokens).filter(
    (token, _, all) => all.length === 1 || saved.kind !== "duel" || token !== saved.invitation,
  );
  return {
    ...(isHidden && { hiddenAt: saved.id }),
    ...(hasSeenResult && { resultsSeen: [saved.id] }),
    ...saved,
    tokens,
  };
}

/** Hidden ones too, the latest first. */
export const savedGames = (): Saved[] =>
  storedKeys()
    .flatMap((key) => (key.startsWith(PREFIX) && recall(key)) || [])
    .map(parse)
    .sort((a, b) => b.savedAt - a.savedAt);

export const gamesOf = ({ id, games = [id] }: Saved): readonly string[] => games;

/** By the id of any of its games. */
export function savedGame(kind: Kind, id: string): Saved {
  const json = recall(keyOf({ kind, id }));
  return json
    ? parse(json)
    : (savedGames().find(({ games }) => games?.includes(id)) ?? { kind, id, tokens: [], savedAt: 0 });
}

export function saveGame(kind: Kind, id: string, changes: Partial<Saved>): void {
  const known = savedGame(kind, id);
  const firstSavedAt = known.firstSavedAt ?? (known.savedAt || Date.now());
  remember(keyOf(known), JSON.stringify({ ...known, firstSavedAt, savedAt: Date.now(), ...changes }));
}

/** For what the player did not do, which must not move it up the list. */
export const annotate = ({ kind, id }: Saved, changes: Partial<Saved>): void =>
  saveGame(kind, id, { savedAt: savedGame(kind, id).savedAt, ...changes });

export function saveSeat(kind: Kind, id: string, changes: Partial<Saved>): void {
  saveGame(kind, id, { ...changes, hiddenAt: undefined });
  // A browser may clear a site that it thinks unused, and a seat can matter for weeks. Firefox asks the player, so once.
  if (recall("persistence")) return;
  remember("persistence", "asked");
  navigator.storage?.persist?.().catch(() => undefined);
}

type Links = Pick<MatchView, "id" | "series"> & Partial<Pick<MatchView, "rematch" | "rematchOf" | "latest">>;

/** Files the games that the server has named under their series, if this browser holds anything of it. */
export function noteSeries({ id, series, rematchOf, rematch, latest }: Links): void {
  const named = [series, rematchOf, id, rematch, latest].filter((each) => typeof each === "string");
  const parts = savedGames().filter((saved) => gamesOf(saved).some((game) => named.includes(game)));
  const games = [...new Set([...parts.flatMap(gamesOf), ...named])];
  if (parts.length === 0 || (parts.length === 1 && parts[0].id === series && parts[0].games?.length === games.length))
    return;
  const hasNewGame = [rematch, latest].some((game) => game && !parts.flatMap(gamesOf).includes(game));
  const newest = parts.find((part) => part.id === (latest ?? rematch ?? id)) ?? parts[0];
  const merged: Saved = {
    ...Object.assign({}, ...parts.toReversed()),
    id: series,
    games,
    former: parts
      .flatMap((part) => [...part.tokens, part.former ?? []].flat())
      .find((token) => !parts[0].tokens.includes(token)),
    hiddenAt: hasNewGame || parts.some((part) => !part.hiddenAt) ? undefined : newest.hiddenAt,
    resultsSeen: parts.flatMap(({ resultsSeen = [] }) => resultsSeen),
  };
  remember(keyOf(merged), JSON.stringify(merged));
  for (const part of parts) if (part.id !== series) remember(keyOf(part), undefined);
}

/** False if the browser refuses to store it, so that it lasts only for this tab. */
export const isStored = (saved: Saved): boolean => !isOnlyInTab(keyOf(saved));
