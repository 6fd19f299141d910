import type { ApiRequest } from "../../client/client.js";
import type { Kind } from "../../client/types.js";
import { isOnlyInTab, recall, remember, storedKeys } from "./storage.js";

/** What this browser holds of one game. Every release opens what earlier ones saved, so new fields are optional. */
export interface Saved {
  readonly kind: Kind;
  readonly id: string;
  /** By seat: the tokens that this browser plays with. */
  readonly tokens: Readonly<Record<number, string>>;
  /** A token that is someone else's to play, kept only to be sent to them. */
  readonly invitation?: string;
  /** This browser took the guest's seat, and did not merely open the invitation. */
  readonly hasJoined?: boolean;
  /** The code that this browser set for a friend, which the server keeps back until the end. */
  readonly code?: string;
  /** The other self-play of a race. */
  readonly rival?: string;
  /** An action with no verdict yet. It outlives a reload, so that it is neither lost nor made twice. */
  readonly unsent?: ApiRequest;
  /** An action that the server kept failing at. The same tap again takes its key. */
  readonly abandoned?: ApiRequest;
  /** Not listed any more, but its tokens still work. */
  readonly isHidden?: boolean;
  readonly hasSeenResult?: boolean;
  readonly isSubscribed?: boolean;
  /** Hidden, and known to have no rematch to come. */
  readonly isSettled?: boolean;
  readonly firstSavedAt?: number;
  /** 0 for a game that this browser has never saved. */
  readonly savedAt: number;
}

// One key a game, so that two tabs on two games never overwrite each other.
const PREFIX = "game/";

export function savedGame(kind: Kind, id: string): Saved {
  const json = recall(`${PREFIX}${kind}/${id}`);
  return json ? JSON.parse(json) : { kind, id, tokens: {}, savedAt: 0 };
}

export function saveGame(kind: Kind, id: string, changes: Partial<Saved>): void {
  const known = savedGame(kind, id);
  const firstSavedAt = known.firstSavedAt ?? (known.savedAt || Date.now());
  remember(`${PREFIX}${kind}/${id}`, JSON.stringify({ ...known, firstSavedAt, savedAt: Date.now(), ...changes }));
}

/** A browser may clear a site that it thinks unused, and a seat can matter for weeks. Firefox asks the player, so once. */
function askForLastingStorage(): void {
  if (recall("persistence")) return;
  remember("persistence", "asked");
  navigator.storage?.persist?.().catch(() => undefined);
}

export function saveSeat(kind: Kind, id: string, seat: number, token: string): void {
  saveGame(kind, id, { tokens: { ...savedGame(kind, id).tokens, [seat]: token }, isHidden: false });
  askForLastingStorage();
}

/** False if the browser refuses to store it, so that it lasts only for this tab. */
export const isStored = ({ kind, id }: Saved): boolean => !isOnlyInTab(`${PREFIX}${kind}/${id}`);

export const ownToken = ({ tokens }: Saved): string | undefined => Object.values(tokens)[0];

/** Hidden ones too, the latest first. */
export const savedGames = (): Saved[] =>
  storedKeys()
    .filter((key) => key.startsWith(PREFIX))
    .map((key): Saved => JSON.parse(recall(key) ?? "{}"))
    .sort((a, b) => b.savedAt - a.savedAt);
