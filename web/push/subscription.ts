import type { BodyOf, Collection, MatchKind } from "../../client/types.js";
import { api, collectionOf, pollInPages } from "../data/api.js";
import { ownToken, type Saved, savedGame, savedGames, saveGame } from "../data/saved.js";
import { recall, remember } from "../data/storage.js";
import { language } from "../language.js";
import { isCalledOff } from "../match/seats.js";
import { carrySeats } from "../match/series.js";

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

/** The games against a friend that are not yet covered. A finished one counts, since its rematch takes over its subscriptions. */
async function uncoveredGames(among: Saved[]): Promise<Saved[]> {
  const asked = among.flatMap((saved) => {
    const { kind: game, id, tokens, isSubscribed, isSettled } = saved;
    const isOwn = !isSubscribed && !isSettled && Object.keys(tokens).length === 1;
    return isOwn && (game === "marbles" || game === "duel") ? { game, id, token: ownToken(saved) } : [];
  });
  const [uncovered, rematches]: Saved[][] = [[], []];
  for await (const { changed } of pollInPages(asked)) {
    for (const { game, view } of changed) {
      if (
        !("rematch" in view) ||
        view.you === null ||
        isCalledOff(view) ||
        view.players.some((player) => "computer" in player)
      )
        continue;
      if (!view.rematch) uncovered.push(savedGame(game, view.id));
      else if (savedGame(game, view.rematch).savedAt === 0) {
        carrySeats(game, view.id, view.rematch);
        rematches.push(savedGame(game, view.rematch));
      }
    }
  }
  return rematches.length > 0 ? [...uncovered, ...(await uncoveredGames(rematches))] : uncovered;
}

let underWay: Promise<unknown> = Promise.resolve();

/** Covers the game on the screen and every other. Each visit thus mends what the browser or the server has dropped. */
export function subscribe(current?: Saved): Promise<true> {
  // One at a time, so that no game is paid for twice.
  const covered = underWay.then(() => coverAll(current));
  underWay = covered.catch(() => undefined);
  return covered;
}

async function coverAll(current?: Saved): Promise<true> {
  const body = (await browserSubscription()).toJSON() as BodyOf<"PUT /v1/marbles/{id}/subscription">;
  if (recall(ENDPOINT) !== body.endpoint || recall(LANGUAGE) !== language) forgetSubscriptions();
  remember(LANGUAGE, language);
  remember(ENDPOINT, body.endpoint);
  async function cover(game: Saved): Promise<void> {
    await api.call(routeOf("PUT", game), { id: game.id, body, token: ownToken(game) });
    saveGame(game.kind, game.id, { isSubscribed: true, savedAt: savedGame(game.kind, game.id).savedAt });
  }
  if (current) await cover(current);
  for (const game of await uncoveredGames(savedGames())) await cover(game);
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
