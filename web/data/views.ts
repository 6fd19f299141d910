import { type QueryKey, type UseQueryResult, useQuery } from "@tanstack/preact-query";
import type { Kind, Views } from "../../client/types.js";
import { api, msUntil, viewRequest } from "./api.js";
import { pollInterval, queryClient } from "./queries.js";
import { ownToken, savedGame } from "./saved.js";

interface Snapshot<View = Views[Kind]> {
  readonly view: View;
  readonly etag?: string;
  readonly changedAt: number;
}

/** With the token, since joining can replace it while a read is out, and that read's view is then a watcher's. */
const keyOf = (kind: Kind, id: string): QueryKey => ["view", kind, id, ownToken(savedGame(kind, id))];

/** A slow read can come back after a later action. */
const newer = (shown: unknown, arrived: unknown): unknown =>
  shown && (shown as Snapshot).view.version > (arrived as Snapshot).view.version ? shown : arrived;

export function showView(kind: Kind, view: Views[Kind]): void {
  queryClient.setQueryData<Snapshot>(keyOf(kind, view.id), { view, changedAt: Date.now() });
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
  const token = ownToken(savedGame(kind, id));
  return useQuery({
    queryKey,
    async queryFn(): Promise<Own> {
      const known = queryClient.getQueryData<Own>(queryKey);
      const { view, status, headers } = await api.send(
        viewRequest(kind, id, { token, headers: known?.etag ? { "If-None-Match": known.etag } : {} }),
      );
      return known && status === 304 ? known : { view, etag: headers.get("ETag") ?? undefined, changedAt: Date.now() };
    },
    structuralSharing: newer,
    placeholderData: (before) => before,
    refetchInterval({ state: { data, dataUpdatedAt, error } }) {
      if (error?.status === 404 || (data && isFinal(data.view))) return false;
      if (error || !data) return pollInterval(0, Number.POSITIVE_INFINITY);
      const { view, changedAt } = data;
      const deadline = Math.min(
        ...(deadlinesIn?.(view) ?? []).flatMap((time) => (time ? msUntil(time, dataUpdatedAt) : [])),
      );
      return Math.min(pollInterval(changedAt, dataUpdatedAt, soonestMs?.(view)), Math.max(1000, deadline));
    },
  });
}
