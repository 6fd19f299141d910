import { type QueryKey, type UseQueryResult, useQuery } from "@tanstack/preact-query";
import type { Kind, Views } from "../../client/types.js";
import { api, msUntil, viewRequest } from "./api.js";
import { pollInterval, queryClient } from "./queries.js";
import { noteSeries, savedGame } from "./saved.js";

interface Snapshot<View = Views[Kind]> {
  readonly view: View;
  /** The token whose view it is. */
  readonly token?: string;
  readonly etag?: string;
  readonly changedAt: number;
}

/** The key includes the token. The player can change while a read is under way, and its view is then somebody else's. */
const keyOf = (kind: Kind, id: string): QueryKey => ["view", kind, id, savedGame(kind, id).player];

/** A slow read can come back after a later action. */
const newer = (shown: unknown, arrived: unknown): unknown =>
  shown && (shown as Snapshot).view.version > (arrived as Snapshot).view.version ? shown : arrived;

/** The view that an action was answered with. If that is not this browser's player's, the game is read again instead. */
export function showView(kind: Kind, view: Views[Kind], token = ""): void {
  const { player, isSharedDevice } = savedGame(kind, view.id);
  if (token === player || isSharedDevice)
    queryClient.setQueryData<Snapshot>(keyOf(kind, view.id), { view, token, changedAt: Date.now() });
  else void queryClient.refetchQueries({ queryKey: keyOf(kind, view.id) });
}

/** How often a kind of game is worth reading. */
export interface Pace<View> {
  soonestMs?(view: View): number;
  /** The times at which it changes by itself. */
  deadlinesIn?(view: View): (string | null)[];
}

/** One game, read again and again until `isFinal` says that it can change no more. */
export function useSnapshot<K extends Kind>(
  kind: K,
  id: string,
  isFinal: (view: Views[K]) => boolean,
  { soonestMs, deadlinesIn }: Pace<Views[K]>,
): UseQueryResult<Snapshot<Views[K]>> {
  type Own = Snapshot<Views[K]>;
  const queryKey = keyOf(kind, id);
  async function read(token?: string): Promise<Own> {
    const known = queryClient.getQueryData<Own>(queryKey);
    const { view, status, headers } = await api.send(
      viewRequest(kind, id, { token, headers: known?.etag ? { "If-None-Match": known.etag } : {} }),
    );
    if (known && status === 304) return known;
    if ("series" in view) noteSeries(kind, view);
    // The plain link of a rematch can come before this browser has heard of it.
    const held = savedGame(kind, id).player;
    return held === token ? { view, token, etag: headers.get("ETag") ?? undefined, changedAt: Date.now() } : read(held);
  }
  return useQuery({
    queryKey,
    queryFn: () => read(savedGame(kind, id).player),
    structuralSharing: newer,
    placeholderData: (before) => before,
    refetchInterval({ state: { data, dataUpdatedAt, error } }) {
      if (error?.status === 404 || (data && isFinal(data.view))) return false;
      if (error || !data) return pollInterval(0, Number.POSITIVE_INFINITY);
      const { view, changedAt } = data;
      const deadline = Math.min(
        ...(deadlinesIn?.(view) ?? [])
          .filter((time) => typeof time === "string")
          .map((time) => msUntil(time, dataUpdatedAt)),
      );
      return Math.min(pollInterval(changedAt, dataUpdatedAt, soonestMs?.(view)), Math.max(1000, deadline));
    },
  });
}
