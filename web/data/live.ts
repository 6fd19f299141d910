import { useEffect, useState } from "preact/hooks";
import type { ApiError } from "../../client/client.js";
import type { ActionsOf, Kind, Views } from "../../client/types.js";
import { viewRequest } from "./api.js";
import { type Delivery, deliveryOf, forgetRefusal, sendKeptActions, submit } from "./outbox.js";
import { failureOf } from "./queries.js";
import { type Saved, savedGame, saveGame } from "./saved.js";
import { useStorage } from "./storage.js";
import { type Pace, useSnapshot } from "./views.js";

export interface ActOptions {
  /** For two people on one device: by the seat that the view is not for. */
  readonly asOtherSeat?: boolean;
  /** For a join: the invitation, which this browser does not yet hold. */
  readonly token?: string;
  /** For an action that means the same whatever has happened since the view was drawn. */
  readonly evenIfStale?: boolean;
}

/** One game, kept up to date, with actions that happen exactly once. */
export interface Live<View, Actions = object> {
  readonly view?: View;
  readonly saved: Saved;
  /** Why reading is failing. */
  readonly failure?: ApiError;
  readonly delivery?: Delivery;
  readonly isBusy: boolean;
  /** The token that the view is for, or else the other one. */
  tokenOf(isOtherSeat?: boolean): string | undefined;
  /** Gives the view that the server answered with, or undefined if the action was not made. */
  act<Action extends keyof Actions & string>(
    action: Action,
    body: Actions[Action],
    options?: ActOptions,
  ): Promise<View | undefined>;
}

export type LiveOf<K extends Kind> = Live<Views[K], ActionsOf<K>>;

export function useLive<K extends Kind>(
  kind: K,
  id: string,
  isFinal: (view: Views[K]) => boolean,
  pace: Pace<Views[K]> = {},
): LiveOf<K> {
  useStorage();
  const query = useSnapshot(kind, id, isFinal, pace);
  const failure = failureOf(query);
  const view = failure?.status === 404 ? undefined : query.data?.view;
  const series = view && "series" in view ? view.series : id;
  const saved = savedGame(kind, series);
  const tokenOf = (isOtherSeat?: boolean): string | undefined =>
    isOtherSeat ? saved.tokens.find((token) => token !== query.data?.token) : query.data?.token;
  const delivery = deliveryOf(id);

  useEffect(() => {
    if (savedGame(kind, id).hidden) saveGame(kind, id, { hidden: undefined });
    return () => forgetRefusal(id);
  }, [kind, id]);
  // The tab that kept an action may since have been closed.
  useEffect(sendKeptActions, [query.dataUpdatedAt]);
  const isOutdated = useHasChanged(view?.version, delivery);

  return {
    view,
    saved,
    tokenOf,
    failure,
    delivery: isOutdated && !delivery?.willRetry ? undefined : delivery,
    isBusy: saved.unsent !== undefined,
    act: (action, body, { asOtherSeat, token, evenIfStale } = {}) =>
      submit(kind, series, {
        path: `${viewRequest(kind, id).path}/${action}`,
        body: body as object,
        token: token ?? tokenOf(asOtherSeat),
        headers: evenIfStale || !view ? {} : { "If-Match": versionsMeantBy(view) },
      }) as Promise<Views[K] | undefined>,
  };
}

/**
 * While a rematch waits for the other player to agree, the next version may be only that agreement, which must not make
 * a move stale.
 */
function versionsMeantBy(view: Views[Kind]): string {
  const awaitsAgreement = "undecided" in view && view.undecided !== null && view.undecided !== view.you;
  return awaitsAgreement ? `"${view.version}", "${view.version + 1}"` : `"${view.version}"`;
}

/** Whether the game has gone on since a refusal was first shown. If so, the refusal is worded in the past tense. */
function useHasChanged(version: number | undefined, delivery: Delivery | undefined): boolean {
  const [shownAt] = useState(() => new WeakMap<Delivery, number>());
  if (!delivery || version === undefined) return false;
  const { current } = (delivery.failure.problem ?? {}) as { current?: { version: number } };
  if (!shownAt.has(delivery)) shownAt.set(delivery, Math.max(version, current?.version ?? 0));
  return version > (shownAt.get(delivery) ?? 0);
}
