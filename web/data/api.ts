import { type ApiError, type ApiRequest, Client, keyed, type Retry, requestTo } from "../../client/client.js";
import type { Collection, Kind, Views } from "../../client/types.js";
import { language } from "../language.js";

/**
 * The Date header has only whole seconds and arrives late, so a device's clock that is off by less than this is not
 * corrected.
 */
const TRUSTED_WITHIN_MS = 2000;

let serverAheadMs = 0;

export const api = new Client({
  language,
  timeoutMs: 15_000,
  onResponse(headers) {
    const ahead = Date.parse(headers.get("Date") ?? "") + 500 - Date.now();
    if (Math.abs(ahead - serverAheadMs) > TRUSTED_WITHIN_MS) serverAheadMs = ahead;
  },
});

/** How long until one of the server's times, however wrong this device's clock is. */
export const msUntil = (time: string, from = Date.now()): number => Date.parse(time) - from - serverAheadMs;

export const collectionOf = <K extends Kind>(kind: K): Collection<K> =>
  (kind === "duel" ? "duels" : kind) as Collection<K>;

export const viewRequest = <K extends Kind>(
  kind: K,
  id: string,
  given: Pick<ApiRequest, "token" | "headers"> = {},
): ApiRequest<Views[K]> =>
  requestTo<`GET /v1/${Collection<Kind>}/{id}`>(`GET /v1/${collectionOf<Kind>(kind)}/{id}`, {
    id,
    ...given,
  }) as ApiRequest<Views[K]>;

export const readView = async <K extends Kind>(kind: K, id: string, token?: string): Promise<Views[K]> =>
  (await api.send(viewRequest(kind, id, { token }))).view;

/** Dispatched when a request has succeeded, so that whatever is waiting out an outage need wait no longer. */
export const REACHED = "server-reached";
export const announceReached = (): void => void dispatchEvent(new Event(REACHED));

export const isOutage = ({ isTransient, status }: ApiError): boolean => isTransient && status !== 429 && status !== 500;

/** The wait before a request is sent again. It ends early when the connection, the server or the player comes back. */
export function pauseAfter(failure: ApiError, failures: number): Promise<void> {
  const waiting = new AbortController();
  return new Promise<void>((resolve) => {
    setTimeout(resolve, failure.waitMs(failures));
    for (const event of ["online", "focus", ...(isOutage(failure) ? [REACHED] : [])])
      addEventListener(event, () => resolve(), { signal: waiting.signal });
  }).then(() => waiting.abort());
}

/** Adds an idempotency key. If the same request was sent before and got no verdict, it is that request's key. */
export function withKey<Reply>(request: ApiRequest<Reply>, earlier?: ApiRequest): ApiRequest<Reply> {
  const meaning = ({ path, body, headers }: ApiRequest): string => JSON.stringify([path, body, headers?.["If-Match"]]);
  return earlier && meaning(earlier) === meaning(request) ? { ...request, headers: earlier.headers } : keyed(request);
}

/** The reply, or the failure that `retry` gave up at. */
export const verdictOn = <Reply>(request: ApiRequest<Reply>, retry: Retry): Promise<Reply | ApiError> =>
  api.send(request, retry).then(
    ({ view }) => {
      announceReached();
      return view;
    },
    (failure: ApiError) => failure,
  );

/** Undefined for a game that has expired or was deleted. */
export const readViewIfAny = <K extends Kind>(kind: K, id: string, token?: string): Promise<Views[K] | undefined> =>
  readView(kind, id, token).catch((failure: ApiError) =>
    failure.status === 404 ? undefined : Promise.reject(failure),
  );
