import type { Kind } from "../../client/types.js";
import { MOST_COOKIE_CHARACTERS } from "../../contract/limits.js";
import { type Saved, savedGame, savedGames, saveGame } from "./saved.js";
import { listeners, recall, remember } from "./storage.js";

// Safari clears the storage of a site that has had no visit for a week, so the server keeps the tokens in a cookie too.

/** What the cookie holds. A browser that lacks this has lost its storage, or is new. */
const KEPT = "cookie";

const rank = ({ kind, isSolo, hiddenAt }: Saved): number =>
  hiddenAt ? 2 : (kind === "marbles" || kind === "duel") && !isSolo ? 0 : 1;

/** As many as fit, games against people first. They are then sorted, so that a move changes nothing. */
function toCookie(): string {
  let room = MOST_COOKIE_CHARACTERS;
  return savedGames()
    .sort((a, b) => rank(a) - rank(b))
    .map(({ kind, id, tokens, invitation, hiddenAt }) => [kind, id, tokens.join("-"), invitation, hiddenAt].join("."))
    .filter((entry) => {
      room -= entry.length + 1;
      return room >= 0;
    })
    .sort()
    .join("~");
}

function restore(cookie: string): void {
  for (const entry of cookie.split("~").filter(Boolean)) {
    const [kind, id, tokens, invitation, hiddenAt] = entry.split(".").map((field) => field || undefined);
    if (id && savedGame(kind as Kind, id).savedAt === 0)
      saveGame(kind as Kind, id, { tokens: tokens?.split("-") ?? [], invitation, hiddenAt });
  }
}

async function exchange(init: RequestInit = { method: "POST" }): Promise<string> {
  const response = await fetch("/seats", { ...init, signal: AbortSignal.timeout(5000) });
  if (!response.ok) throw new Error(response.statusText);
  return response.text();
}

let underWay = Promise.resolve();

/** One at a time. What fails is done at the next change or visit, and nothing is written before it has been read. */
function inTurn(work: () => Promise<void>): Promise<void> {
  underWay = underWay.then(work).catch(() => undefined);
  return underWay;
}

async function readIfLost(): Promise<void> {
  if (recall(KEPT) !== undefined) return;
  const cookie = await exchange();
  restore(cookie);
  remember(KEPT, cookie);
}

async function write(): Promise<void> {
  await readIfLost();
  const body = toCookie();
  if (body === recall(KEPT)) return;
  await exchange({ method: "PUT", body, keepalive: true });
  remember(KEPT, body);
}

/** Brings back the seats that the browser has cleared, and from then on keeps the cookie in step. */
export async function keepSeatsInCookie(): Promise<void> {
  const wasLost = recall(KEPT) === undefined;
  await inTurn(readIfLost);
  // Reading the cookie renews it.
  if (!wasLost) void inTurn(async () => remember(KEPT, await exchange()));
  listeners.add(() => inTurn(write));
  void inTurn(write);
}
