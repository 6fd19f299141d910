import type { ApiRequest } from "../../client/client.js";
import type { Kind } from "../../client/types.js";
import type { MatchView } from "../../contract/match/schemas.js";
import { isOnlyInTab, recall, remember, storedKeys } from "./storage.js";

/** How a game stands for this browser's player. */
export type Stage = "waiting" | "turn" | "over";

/**
 * What this browser holds of one series, or of a game that has no rematches. It holds no seat's number, since only
 * the server knows whose a token is.
 */
export interface Saved {
  readonly kind: Kind;
  /** Of its first game. */
  readonly id: string;
  /** The ids of its games, once the server has named any. */
  readonly games?: readonly string[];
  /** Every token that it has played with. None is ever dropped. */
  readonly tokens: readonly string[];
  /** The one choice of who is playing: a token, with which everything is read and done. Without one, it watches. */
  readonly player?: string;
  /** The game was started for two people on one device, which plays with both tokens. */
  readonly isSharedDevice?: boolean;
  /** A token that was made for someone else, and is kept to be sent to them. */
  readonly invitation?: string;
  /** The code that this browser set for a friend, which the server keeps back until the end. */
  readonly code?: string;
  /** The other self-play of a race. */
  readonly rival?: string;
  /** An action with no verdict yet. It outlives a reload, so that it is neither lost nor made twice. */
  readonly unsent?: ApiRequest;
  /** An action that the server kept failing at. The same tap again takes its key. */
  readonly abandoned?: ApiRequest;
  /** It was taken off the list at this game and stage. A rematch, the player's turn or the end brings it back. */
  readonly hidden?: { readonly game: string; readonly stage?: Stage };
  readonly resultsSeen?: readonly string[];
  /** The server sends this browser the notices of `player`, and nobody else's. */
  readonly isSubscribed?: boolean;
  /** No other person is waiting in it. */
  readonly isSolo?: boolean;
  readonly firstSavedAt?: number;
  /** 0 for what this browser has never saved. */
  readonly savedAt: number;
}

// One key a series, so that two tabs on two games never overwrite each other.
const PREFIX = "series/";
const keyOf = ({ kind, id }: Pick<Saved, "kind" | "id">): string => `${PREFIX}${kind}/${id}`;

export const isMatchKind = (kind: Kind): boolean => kind === "marbles" || kind === "duel";

/** Without repeats or gaps. */
export const distinct = (values: readonly (string | null | undefined)[]): string[] => [
  ...new Set(values.filter((value) => typeof value === "string")),
];

/** Hidden ones too, the latest first. */
export const savedGames = (): Saved[] =>
  storedKeys()
    .filter((key) => key.startsWith(PREFIX))
    .map((key): Saved => JSON.parse(recall(key) ?? "null"))
    .filter(Boolean)
    .sort((a, b) => b.savedAt - a.savedAt);

export const gamesOf = ({ id, games = [id] }: Saved): readonly string[] => games;

/** By the id of any of its games. */
export function savedGame(kind: Kind, id: string): Saved {
  const json = recall(keyOf({ kind, id }));
  if (json) return JSON.parse(json);
  return savedGames().find(({ games }) => games?.includes(id)) ?? { kind, id, tokens: [], savedAt: 0 };
}

/** A record that is left with nothing to keep is removed, so that a visitor who only looked has no entry. */
export function saveGame(kind: Kind, id: string, changes: Partial<Saved>): void {
  const known = savedGame(kind, id);
  const firstSavedAt = known.firstSavedAt ?? Date.now();
  const saved = { ...known, firstSavedAt, savedAt: Date.now(), ...changes };
  const isWorthKeeping = saved.tokens.length > 0 || saved.invitation || saved.rival || saved.unsent || saved.abandoned;
  remember(keyOf(known), isWorthKeeping ? JSON.stringify(saved) : undefined);
}

/** For what the player did not do, which must not move it up the list. */
export const annotate = ({ kind, id }: Saved, changes: Partial<Saved>): void =>
  saveGame(kind, id, { savedAt: savedGame(kind, id).savedAt, ...changes });

export function saveSeat(kind: Kind, id: string, changes: Partial<Saved>): void {
  saveGame(kind, id, { ...changes, hidden: undefined });
  // A browser may clear a site that it thinks unused, and a seat can matter for weeks. Firefox asks the player, so once.
  if (recall("persistence")) return;
  remember("persistence", "asked");
  navigator.storage?.persist?.().catch(() => undefined);
}

/** Makes the choice of who is playing. With no token, the browser watches. */
export function choosePlayer(kind: Kind, id: string, token: string | undefined): void {
  const { tokens, player } = savedGame(kind, id);
  if (token !== player)
    saveSeat(kind, id, { tokens: distinct([...tokens, token]), player: token, isSubscribed: false });
}

type Links = Pick<MatchView, "id" | "series"> & Partial<Pick<MatchView, "rematch" | "rematchOf" | "latest">>;

/** Files the games that the server has named under their series, if this browser holds it. */
export function noteSeries(kind: Kind, { id, series, rematchOf, rematch, latest }: Links): void {
  const saved = savedGame(kind, series);
  const games = distinct([...gamesOf(saved), rematchOf, id, rematch, latest]);
  if (saved.savedAt > 0 && games.length > gamesOf(saved).length) annotate(saved, { games });
}

/** False if the browser refuses to store it, so that it lasts only for this tab. */
export const isStored = (saved: Saved): boolean => !isOnlyInTab(keyOf(saved));
