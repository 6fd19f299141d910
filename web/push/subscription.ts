import type { BodyOf, Collection, MatchKind } from "../../client/types.js";
import { api, collectionOf, pollInPages } from "../data/api.js";
import { ownToken, type Saved, savedGame, savedGames, saveGame } from "../data/saved.js";
import { recall, remember } from "../data/storage.js";

/** Where this browser last signed up. */
const ENDPOINT = "push-endpoint";

export type Obstacle = "insecure" | "homeScreen" | "unsupported" | "blocked";

/** Why this browser cannot show notices, if it cannot. */
export function obstacle(): Obstacle | undefined {
  if (!isSecureContext) return "insecure";
  if ("serviceWorker" in navigator && "PushManager" in window && "Notification" in window)
    return Notification.permission === "denied" ? "blocked" : undefined;
  // Only Safari on a phone or tablet has `standalone` and a touch screen. It offers push on the Home Screen alone.
  const isInSafariTab = "standalone" in navigator && !navigator.standalone && navigator.maxTouchPoints > 0;
  return isInSafariTab ? "homeScreen" : "unsupported";
}

const routeOf = <Method extends string>(
  method: Method,
  { kind }: Saved,
): `${Method} /v1/${Collection<MatchKind>}/{id}/subscription` =>
  `${method} /v1/${collectionOf(kind as MatchKind)}/{id}/subscription`;

const toBase64Url = (key: ArrayBuffer): string =>
  btoa(String.fromCharCode(...new Uint8Array(key)))
    .replaceAll("+", "-")
    .replaceAll("/", "_")
    .replaceAll("=", "");

async function browserSubscription(): Promise<PushSubscription> {
  await navigator.serviceWorker.register("/service-worker.js");
  const { pushManager } = await navigator.serviceWorker.ready;
  const { publicKey } = await api.call("GET /v1/push/key", {});
  const known = await pushManager.getSubscription();
  const knownKey = known?.options.applicationServerKey;
  // A server that starts on a new table has a new key, and a browser keeps one subscription at a time.
  if (knownKey && toBase64Url(knownKey) !== publicKey) await known.unsubscribe();
  return pushManager.subscribe({ userVisibleOnly: true, applicationServerKey: publicKey });
}

/** The other games against a friend that this browser has a seat in, and that are not yet covered. */
async function uncoveredGames(): Promise<Saved[]> {
  const seated = savedGames().filter(
    (saved) => !saved.isSubscribed && !saved.hasSeenResult && Object.keys(saved.tokens).length === 1,
  );
  const matches = seated.filter(({ kind }) => kind === "marbles" || kind === "duel");
  const running: Saved[] = [];
  for await (const { changed } of pollInPages(
    matches.map((saved) => ({ game: saved.kind as MatchKind, id: saved.id, token: ownToken(saved) })),
  )) {
    for (const { game, view } of changed)
      if (
        "players" in view &&
        view.you !== null &&
        view.status !== "finished" &&
        view.players.every((player) => !("computer" in player))
      )
        running.push(savedGame(game, view.id));
  }
  return running;
}

/** Covers this game and every other that is running. Each visit thus mends what the browser or the server has dropped. */
export async function subscribe(current: Saved): Promise<true> {
  const body = (await browserSubscription()).toJSON() as BodyOf<"PUT /v1/marbles/{id}/subscription">;
  if (recall(ENDPOINT) !== body.endpoint) forgetSubscriptions();
  remember(ENDPOINT, body.endpoint);
  async function cover(game: Saved): Promise<void> {
    await api.call(routeOf("PUT", game), { id: game.id, body, token: ownToken(game) });
    saveGame(game.kind, game.id, { isSubscribed: true, savedAt: savedGame(game.kind, game.id).savedAt });
  }
  await cover(current);
  for (const game of await uncoveredGames()) await cover(game);
  return true;
}

function forgetSubscriptions(): Saved[] {
  const games = savedGames().filter(({ isSubscribed }) => isSubscribed);
  for (const { kind, id, savedAt } of games) saveGame(kind, id, { isSubscribed: false, savedAt });
  return games;
}

/** For this browser alone. Its own part is enough for silence: a server out of reach learns of it from the push service. */
export async function unsubscribeAll(): Promise<void> {
  const games = forgetSubscriptions();
  const subscription = await (await navigator.serviceWorker.getRegistration())?.pushManager.getSubscription();
  const endpoint = subscription?.endpoint ?? recall(ENDPOINT);
  await subscription?.unsubscribe();
  if (!endpoint) return;
  const query = { only: toBase64Url(await crypto.subtle.digest("SHA-256", new TextEncoder().encode(endpoint))) };
  await Promise.allSettled(
    games.map((game) => api.call(routeOf("DELETE", game), { id: game.id, query, token: ownToken(game) })),
  );
}
