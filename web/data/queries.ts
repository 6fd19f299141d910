import { QueryCache, QueryClient, type UseQueryResult, useQuery } from "@tanstack/preact-query";
import type { ApiError, ApiRequest } from "../../client/client.js";
import { announceReached, api, isOutage, REACHED } from "./api.js";
import { HIDDEN_MS, SOONEST_MS, waitAfter } from "./pace.js";

declare module "@tanstack/preact-query" {
  interface Register {
    defaultError: ApiError;
  }
}

export const queryClient = new QueryClient({
  queryCache: new QueryCache({ onSuccess: announceReached }),
  defaultOptions: {
    queries: {
      // A server on this laptop or this home network answers while the browser calls itself offline.
      networkMode: "always",
      refetchOnReconnect: true,
      refetchIntervalInBackground: true,
      // The library's retries wait for a hidden tab to come back, whereas its polling goes on.
      retry: (_, error) => error.isTransient && !document.hidden,
      retryDelay: (failures, error) => (error.isTransient ? error.waitMs(failures + 1) : 0),
      // A screen that is opened again must not show what was true when it was left.
      gcTime: 0,
    },
  },
});

addEventListener(REACHED, () =>
  queryClient.refetchQueries({
    predicate: ({ state: { fetchFailureReason: failure } }) => failure !== null && isOutage(failure),
  }),
);

let backoffResetAt = 0;
const resetBackoff = (): void => {
  backoffResetAt = Date.now();
};
document.addEventListener("visibilitychange", resetBackoff);
addEventListener("online", resetBackoff);

/** The wait after a read. */
export function pollInterval(changedAt: number, readAt: number, soonestMs = SOONEST_MS.waiting): number {
  return document.hidden ? HIDDEN_MS : waitAfter(readAt - Math.max(changedAt, backoffResetAt), soonestMs);
}

/** Why a read is failing, from its first failed attempt until it succeeds. */
export const failureOf = ({ failureReason, error }: UseQueryResult<unknown>): ApiError | undefined =>
  failureReason ?? error ?? undefined;

export interface Read<View> {
  readonly view?: View;
  readonly failure?: ApiError;
}

/** Something that seldom changes. With no request, nothing is read. */
export function useRead<View>(request: ApiRequest<View> | undefined): Read<View> {
  const query = useQuery({
    queryKey: ["read", request],
    queryFn: async () => request && (await api.send(request)).view,
    enabled: request !== undefined,
  });
  return { view: query.data, failure: failureOf(query) };
}
