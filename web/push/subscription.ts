import type { ApiError } from "../../client/client.js";
import type { BodyOf, Collection, MatchKind } from "../../client/types.js";
import type { MatchView } from "../../contract/match/schemas.js";
import { api, collectionOf } from "../data/api.js";
import { pollGames, viewsIn, watchAll } from "../data/poll.js";
import { annotate, isMatchKind, type Saved, savedGame, savedGames } from "../data/saved.js";
import { recall, remember } from "../data/storage.js";
import { language } from "../language.js";
import { kindOf, savedOf } from "../match/page.js";
import { isBetweenFriends } from "../match/seats.js";
import { newestOf } from "../match/series.js";

/** Where this browser last signed up. */
const ENDPOINT = "push-endpoint";

/** The language that it signed up in, which is that of its notices. */
const LANGUAGE = "push-language";
/** One choice for the whole browser. It is absent until the offer has been made. */
export const CHOICE = "notifications";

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

export const areNoticesWanted = (): boolean =>
  !obstacle() && recall(CHOICE) === "on" && Notification.permission === "granted";

const routeOf = <Method extends string>(
  method: Method,
  view: MatchView,
): `${Method} /v1/${Collection<MatchKind>}/{id}/subscription` =>
  `${method} /v1/${collectionOf(kindOf(view))}/{id}/subscription`;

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

/** Of each series against a friend. A finished game counts, since its rematch takes over its subscriptions. */
async function newestGames(among: Saved[]): Promise<MatchView[]> {
  const matches = among.filter(({ kind, isSolo }) => isMatchKind(kind) && !isSolo);
  const results = await pollGames(matches.flatMap(watchAll));
  const series = matches.map(({ kind, id }) => viewsIn<MatchView>(results, savedGame(kind, id)));
  return [...new Set(series.filter((views) => views.length > 0).map(newestOf))].filter(isBetweenFriends);
}

/** Has the server drop this browser's subscription from the seats of some tokens. */
async function dropFrom(view: MatchView, tokens: readonly string[], endpoint: string): Promise<void> {
  const query = { only: toBase64Url(await crypto.subtle.digest("SHA-256", new TextEncoder().encode(endpoint))) };
  for (const token of tokens)
    await api.call(routeOf("DELETE", view), { id: view.id, query, token }).catch((failure: ApiError) => {
      // An invitation that has since been spent has no seat.
      if (failure.status !== 403) throw failure;
    });
}

let underWay: Promise<unknown> = Promise.resolve();

/** Covers the game on the screen and every other. Each visit thus mends what the browser or the server has dropped. */
export function subscribe(current?: MatchView): Promise<true> {
  // One at a time, so that no game is paid for twice.
  const covered = underWay.then(() => coverAll(current));
  underWay = covered.catch(() => undefined);
  return covered;
}

async function coverAll(current?: MatchView): Promise<true> {
  const body = (await browserSubscription()).toJSON() as BodyOf<"PUT /v1/marbles/{id}/subscription">;
  if (recall(ENDPOINT) !== body.endpoint || recall(LANGUAGE) !== language) forgetSubscriptions();
  remember(LANGUAGE, language);
  remember(ENDPOINT, body.endpoint);
  async function cover(view: MatchView): Promise<void> {
    const { tokens, player } = savedOf(view);
    const others = tokens.filter((token) => token !== player);
    await dropFrom(view, others, body.endpoint);
    if (player) await api.call(routeOf("PUT", view), { id: view.id, body, token: player });
    annotate(savedOf(view), { isSubscribed: savedOf(view).player === player });
  }
  if (current && !current.rematch) await cover(current);
  for (const view of await newestGames(savedGames().filter(({ isSubscribed }) => !isSubscribed))) await cover(view);
  return true;
}

/** Brings the server in line with who is playing in each game, if notices are on. */
export function renewSubscriptions(): void {
  if (areNoticesWanted()) subscribe().catch(() => undefined);
}

const existingSubscription = async (): Promise<PushSubscription | null | undefined> =>
  (await navigator.serviceWorker.getRegistration())?.pushManager.getSubscription();

/** At the start of a visit. A browser that has lost its storage may still be signed up, and its notices then still come. */
export async function resumeSubscriptions(): Promise<void> {
  if (!obstacle() && !recall(CHOICE) && (await existingSubscription().catch(() => null))) remember(CHOICE, "on");
  renewSubscriptions();
}

function forgetSubscriptions(): void {
  for (const saved of savedGames()) if (saved.isSubscribed) annotate(saved, { isSubscribed: false });
}

/**
 * Turns notices off for this browser. Unsubscribing here is enough: a server that is out of reach learns of it from the
 * push service.
 */
export async function unsubscribeAll(): Promise<void> {
  forgetSubscriptions();
  const subscription = await existingSubscription();
  const endpoint = subscription?.endpoint ?? recall(ENDPOINT);
  await subscription?.unsubscribe();
  if (!endpoint) return;
  const views = await newestGames(savedGames());
  await Promise.allSettled(views.map((view) => dropFrom(view, savedOf(view).tokens, endpoint)));
}
