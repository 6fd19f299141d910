import type { Kind } from "../../client/types.js";
import { MOST_COOKIE_CHARACTERS } from "../../contract/limits.js";
import { convertEarlierStorage, restoreEarlierEntry } from "./earlier-storage.js";
import { distinct, isMatchKind, type Saved, type Stage, savedGame, savedGames, saveGame } from "./saved.js";
import { listeners } from "./storage.js";

// Safari clears the storage of a site that has had no visit for a week, so the server keeps the seats in a cookie too.

const FIELDS_IN_RELEASE_3 = 5;
/** In place of the player's position among the tokens. */
const SHARED_DEVICE = "both";

function toEntry(saved: Saved): string {
  const { kind, id, tokens, player = "", invitation, hidden, code, rival } = saved;
  const choice = saved.isSharedDevice ? SHARED_DEVICE : tokens.indexOf(player);
  return [kind, id, tokens.join("-"), invitation, hidden?.game, hidden?.stage, choice, code, rival].join(".");
}

/** Adds to what storage holds, and changes none of it, since storage is the newer of the two. */
function restoreEntry(entry: string): void {
  const fields = entry.split(".").map((field) => field || undefined);
  if (fields.length === FIELDS_IN_RELEASE_3) return void restoreEarlierEntry(fields);
  const [kind, id = "", joinedTokens, invitation, game, stage, choice, code, rival] = fields;
  const tokens = joinedTokens?.split("-") ?? [];
  const isSharedDevice = choice === SHARED_DEVICE;
  const player = tokens[isSharedDevice ? 0 : Number(choice)];
  const hidden = game ? { game, stage: stage as Stage | undefined } : undefined;
  const known = savedGame(kind as Kind, id);
  saveGame(known.kind, id, {
    invitation,
    code,
    rival,
    ...known,
    ...(known.savedAt === 0 && { hidden, savedAt: Date.now() }),
    ...(known.tokens.length === 0 && { player, isSharedDevice }),
    tokens: distinct([...known.tokens, ...tokens]),
  });
}

function rank({ kind, isSolo, hidden }: Saved): number {
  if (hidden) return 2;
  return isMatchKind(kind) && !isSolo ? 0 : 1;
}

/** As many as fit, games against people first. They are then sorted, so that a move changes nothing. */
function toCookie(): string {
  let room = MOST_COOKIE_CHARACTERS;
  return savedGames()
    .sort((a, b) => rank(a) - rank(b))
    .map(toEntry)
    .filter((entry) => {
      room -= entry.length + 1;
      return room >= 0;
    })
    .sort()
    .join("~");
}

async function exchange(init: RequestInit): Promise<string> {
  const response = await fetch("/seats", { ...init, signal: AbortSignal.timeout(5000) });
  if (!response.ok) throw new Error(response.statusText);
  return response.text();
}

let lastSynchronised: string | undefined;

/** Storage can be cleared at any moment, so each write of the cookie follows a read of it, which also renews it. */
async function synchronise(): Promise<void> {
  if (toCookie() === lastSynchronised) return;
  const cookie = await exchange({ method: "POST" });
  for (const entry of cookie.split("~").filter(Boolean)) restoreEntry(entry);
  await convertEarlierStorage();
  lastSynchronised = toCookie();
  if (lastSynchronised !== cookie) await exchange({ method: "PUT", body: lastSynchronised, keepalive: true });
}

let underWay = Promise.resolve();

/** One at a time. What fails is done at the next change or visit. */
function synchroniseInTurn(): Promise<void> {
  underWay = underWay.then(synchronise).catch(() => undefined);
  return underWay;
}

/** Brings back what the browser has cleared or an earlier release stored, and from then on keeps the cookie in step. */
export async function restoreSeats(): Promise<void> {
  await convertEarlierStorage().catch(() => undefined);
  const synchronised = synchroniseInTurn();
  // Only a browser that may have lost its storage has to wait.
  if (savedGames().length === 0) await synchronised;
  listeners.add(synchroniseInTurn);
  // A browser that clears storage by itself may send no event.
  addEventListener("focus", synchroniseInTurn);
}
