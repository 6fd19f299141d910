import type { ArenaGameView } from "../contract/arena/schemas.js";
import type { ProblemBody } from "../contract/problem.js";
import type { InputOf, ReplyOf, Route } from "./types.js";

/** Plain data, so that it can be kept and sent again. `requestTo` makes one that is checked against the contract. */
export interface ApiRequest<Reply = unknown> {
  /** Never set. It carries the reply's type. */
  readonly reply?: Reply;
  readonly path: string;
  /** By default POST with a body, and GET without. */
  readonly method?: "PUT" | "DELETE";
  readonly body?: object;
  readonly token?: string;
  readonly headers?: Record<string, string>;
}

export type Given<R extends Route> = InputOf<R> & Pick<ApiRequest, "token" | "headers">;

export function requestTo<R extends Route>(route: R, given: Given<R>): ApiRequest<ReplyOf<R>> {
  const { body, token, headers, query, ...parameters } = given as unknown as Partial<ApiRequest> &
    Record<string, string>;
  const [method, template] = route.split(" ");
  const path = template.replace(/\{(\w+)\}/g, (_, name) => encodeURIComponent(parameters[name]));
  return {
    path: query ? `${path}?${new URLSearchParams(query)}` : path,
    body,
    token,
    headers,
    ...((method === "PUT" || method === "DELETE") && { method }),
  };
}

/** Asked after each transient failure. It waits, and gives whether to send again. */
export type Retry = (error: ApiError, failures: number) => Promise<boolean>;

export interface Answer<View> {
  /** Undefined for a 204 or a 304. */
  readonly view: View;
  readonly status: number;
  readonly headers: Headers;
}

/** A request that was refused, or that got no verdict, in which case its `status` is 0. */
export class ApiError extends Error {
  constructor(
    readonly status: number,
    readonly problem?: ProblemBody,
    readonly headers = new Headers(),
    cause?: unknown,
  ) {
    super(problem?.detail ?? (status ? `The server answered ${status}` : "No answer came"), { cause });
  }

  /** Whether the same request may well succeed later. An action may then have happened, so keep its key. */
  get isTransient(): boolean {
    const isLasting = this.problem?.code === "newer_format" || this.problem?.exceedsAllowance;
    return !isLasting && (this.status >= 500 || [0, 408, 429].includes(this.status));
  }

  /** How long to wait before attempt `failures + 1`: what the server asks for, or else longer each time. Callers that were throttled together must not come back together. */
  waitMs(failures: number): number {
    const backoff = Math.min(250 * 2 ** failures, 12_000) * (this.status === 429 ? 0.5 + Math.random() : 1);
    return Math.max(1000 * Number(this.headers.get("Retry-After")) || 0, backoff);
  }
}

export interface ClientOptions {
  /** By default the page's own. */
  readonly origin?: string;
  readonly language?: string;
  /** By default a request is sent once. */
  readonly retry?: Retry;
  readonly timeoutMs?: number;
  fetch?(url: string, init: RequestInit): Promise<Response>;
  /** Told of each response, refusals too. */
  onResponse?(headers: Headers): void;
}

/** A version 4 UUID. `crypto.randomUUID` is missing from a page served over plain HTTP, as on a home network. */
export const randomKey = (): string =>
  "xxxxxxxx-xxxx-4xxx-yxxx-xxxxxxxxxxxx".replace(/[xy]/g, (place) => {
    const [byte] = crypto.getRandomValues(new Uint8Array(1));
    return (place === "x" ? byte & 15 : 8 | (byte & 3)).toString(16);
  });

/** The request with a key of its own, so that it has one effect however often it is sent. */
export const keyed = <Reply>(request: ApiRequest<Reply>): ApiRequest<Reply> => ({
  ...request,
  headers: { "Idempotency-Key": randomKey(), ...request.headers },
});

export const rowsIn = <Row>(ndjson: string): Row[] =>
  ndjson
    .split("\n")
    .filter(Boolean)
    .map((line) => JSON.parse(line));

/** The API as the page and the command call it: typed by the contract, with keys, retries and paging. */
export class Client {
  constructor(private readonly options: ClientOptions = {}) {}

  /** Throws an `ApiError` once the request is refused, or `retry` gives up. */
  async send<Reply>(request: ApiRequest<Reply>, retry = this.options.retry): Promise<Answer<Reply>> {
    const repeatable = request.body ? keyed(request) : request;
    for (let failures = 1; ; failures++) {
      try {
        return await this.sendOnce(repeatable);
      } catch (error) {
        if (!(error instanceof ApiError && error.isTransient && (await retry?.(error, failures)))) throw error;
      }
    }
  }

  async call<R extends Route>(route: R, given: Given<R>): Promise<ReplyOf<R>> {
    return (await this.send(requestTo(route, given))).view;
  }

  /** An export as the pieces of one file: a CSV's header comes once. */
  async *download(
    kind: "arena" | "benchmarks",
    id: string,
    format: "csv" | "ndjson",
    token?: string,
  ): AsyncGenerator<string> {
    for (let page = 1, hasMore = true; hasMore; page++) {
      const { view: text, headers } = await this.send(
        requestTo(`GET /v1/${kind}/{id}/games`, { id, query: { format, page }, token }),
      );
      yield format === "csv" && page > 1 ? text.slice(text.indexOf("\n") + 1) : text;
      hasMore = headers.get("Link")?.includes('rel="next"') ?? false;
    }
  }

  async transcripts(id: string): Promise<ArenaGameView[]> {
    const rows: ArenaGameView[] = [];
    for await (const page of this.download("arena", id, "ndjson")) rows.push(...rowsIn<ArenaGameView>(page));
    return rows;
  }

  private async sendOnce<View>({ path, method, body, token, headers }: ApiRequest): Promise<Answer<View>> {
    const { origin = "", language, timeoutMs = 30_000 } = this.options;
    let response: Response;
    let content: unknown;
    try {
      response = await (this.options.fetch ?? fetch)(origin + path, {
        method: method ?? (body ? "POST" : "GET"),
        body: body && JSON.stringify(body),
        headers: {
          ...(body && { "Content-Type": "application/json" }),
          ...(language && { "Accept-Language": language }),
          ...(token && { Authorization: `Bearer ${token}` }),
          ...headers,
        },
        cache: "no-store",
        signal: AbortSignal.timeout(timeoutMs),
      });
      this.options.onResponse?.(response.headers);
      const isJson = /[/+]json/.test(response.headers.get("Content-Type") ?? "");
      content = isJson ? await response.json() : (await response.text()) || undefined;
    } catch (cause) {
      throw new ApiError(0, undefined, undefined, cause);
    }
    if (response.ok || response.status === 304)
      return { view: content as View, status: response.status, headers: response.headers };
    const isProblem = typeof content === "object" && content !== null && "code" in content && "detail" in content;
    throw new ApiError(response.status, isProblem ? (content as ProblemBody) : undefined, response.headers);
  }
}
