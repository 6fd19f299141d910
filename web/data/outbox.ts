import { ApiError, type ApiRequest } from "../../client/client.js";
import type { Kind, Views } from "../../client/types.js";
import type { Access } from "../../contract/operation.js";
import { pauseAfter, verdictOn, withKey } from "./api.js";
import { choosePlayer, distinct, gamesOf, savedGame, savedGames, saveGame } from "./saved.js";
import { announceChange } from "./storage.js";
import { showView } from "./views.js";

/**
 * The page waits out an outage. But if the server is up and fails this many times at one action, the page stops sending
 * it.
 */
const MOST_SERVER_FAULTS = 3;

/** What became of a game's last action, if it was not plainly accepted. */
export interface Delivery {
  readonly failure: ApiError;
  readonly willRetry: boolean;
}

type View = Views[Kind] & { readonly access?: Access[] };

const deliveries = new Map<string, Delivery>();
const underWay = new Set<string>();

export const deliveryOf = (id: string): Delivery | undefined => deliveries.get(id);

export function forgetRefusal(id: string): void {
  if (!deliveries.get(id)?.willRetry) deliveries.delete(id);
}

const keyOf = (request?: ApiRequest): string | undefined => request?.headers?.["Idempotency-Key"];

/** The path is `/v1/<collection>/<id>/<action>`. */
const gameOf = ({ path }: ApiRequest): string => path.split("/")[3];

async function deliver(kind: Kind, request: ApiRequest): Promise<View | undefined> {
  const id = gameOf(request);
  underWay.add(id);
  deliveries.delete(id);
  let serverFaults = 0;
  const isKept = (): boolean => keyOf(savedGame(kind, id).unsent) === keyOf(request);
  const outcome = await verdictOn(request as ApiRequest<View>, async (failure, failures) => {
    deliveries.set(id, { failure, willRetry: true });
    announceChange();
    if (failure.status === 500 && ++serverFaults >= MOST_SERVER_FAULTS) return false;
    await pauseAfter(failure, failures);
    return true;
  });
  const failure = outcome instanceof ApiError ? outcome : undefined;
  const view = outcome instanceof ApiError ? (outcome.problem?.current as View | undefined) : outcome;
  if (view?.id === id) {
    // Joining gives access: by the invitation itself, or by a token in place of one that works only once.
    const granted = view.access?.[0].token;
    if (granted) choosePlayer(kind, id, granted);
    showView(kind, view, granted ?? request.token);
  }
  if (failure) deliveries.set(id, { failure, willRetry: false });
  else deliveries.delete(id);
  underWay.delete(id);
  // Another tab may have had the verdict first, and kept a later action since.
  if (isKept())
    saveGame(kind, id, { unsent: undefined, abandoned: failure && failure.status >= 500 ? request : undefined });
  else announceChange();
  return failure ? undefined : view;
}

/** Keeps an action until it has a verdict. Gives the view that the server answered with, if the action was made. */
export async function submit(kind: Kind, series: string, request: ApiRequest): Promise<View | undefined> {
  const saved = savedGame(kind, series);
  if (saved.unsent) return undefined;
  const unsent = withKey(request, saved.abandoned);
  saveGame(kind, series, { unsent, games: distinct([...gamesOf(saved), gameOf(request)]) });
  return deliver(kind, unsent);
}

/** Sends what an earlier visit or another tab has kept. Its key makes it count once, whoever else sends it. */
export function sendKeptActions(): void {
  for (const { kind, unsent } of savedGames()) if (unsent && !underWay.has(gameOf(unsent))) void deliver(kind, unsent);
}
