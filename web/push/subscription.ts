import type { BodyOf, MatchKind } from "../../client/types.js";
import { api } from "../data/api.js";
import { ownToken, type Saved, savedGames, saveGame } from "../data/saved.js";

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
): `${Method} /v1/${MatchKind}/{id}/subscription` => `${method} /v1/${kind as MatchKind}/{id}/subscription`;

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

/** It costs nothing the second time, so each visit mends a subscription that the browser or the server has dropped. */
export async function subscribe(game: Saved): Promise<true> {
  const body = (await browserSubscription()).toJSON() as BodyOf<"PUT /v1/marbles/{id}/subscription">;
  await api.call(routeOf("PUT", game), { id: game.id, body, token: ownToken(game) });
  saveGame(game.kind, game.id, { isSubscribed: true });
  return true;
}

/** The browser's part is enough for silence, so a server that is out of reach learns of it from the push service. */
export async function unsubscribeAll(): Promise<void> {
  const registration = await navigator.serviceWorker.getRegistration();
  await (await registration?.pushManager.getSubscription())?.unsubscribe();
  const games = savedGames().filter(({ isSubscribed }) => isSubscribed);
  for (const { kind, id, savedAt } of games) saveGame(kind, id, { isSubscribed: false, savedAt });
  await Promise.allSettled(
    games.map((game) => api.call(routeOf("DELETE", game), { id: game.id, token: ownToken(game) })),
  );
}
