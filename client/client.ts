import type { ProblemBody, ViewAt } from "./types.js";

export interface ApiRequest<Path extends string = string> {
  readonly path: Path;
  /** By default POST with a body, and GET without. */
  readonly method?: "PUT" | "DELETE";
  readonly body?: object;
  readonly token?: string;
  readonly headers?: Record<string, string>;
  readonly signal?: AbortSignal;
}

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
  get isPassing(): boolean {
    const isLasting = this.problem?.code === "newer_format" || this.problem?.exceedsAllowance;
    return !isLasting && (this.status >= 500 || [0, 408, 429].includes(this.status));
  }

  /** How long to wait before attempt `failures + 1`: what the server asks for, or else longer each time. */
  waitMs(failures: number): number {
    return Math.max(1000 * Number(this.headers.get("Retry-After")) || 0, Math.min(250 * 2 ** failures, 12_000));
  }
}

export interface ClientOptions {
  /** By default the page's own. */
  readonly origin?: string;
  readonly language?: string;
  /** For each request. By default 1. */
  readonly attempts?: number;
  readonly timeoutMs?: number;
  fetch?(url: string, init: RequestInit): Promise<Response>;
  /** Told before each wait. */
  onRetry?(error: ApiError, waitMs: number): void;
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
export const keyed = <Path extends string>(request: ApiRequest<Path>): ApiRequest<Path> => ({
  ...request,
  headers: { "Idempotency-Key": randomKey(), ...request.headers },
});

export const rowsIn = <Row>(ndjson: string): Row[] =>
  ndjson.split("\n").flatMap((line) => (line ? [JSON.parse(line)] : []));

/** The API as the page and the command call it: typed by path, with keys, retries and paging. */
export class Client {
  constructor(private readonly options: ClientOptions = {}) {}

  /** Throws an `ApiError` once the request is refused, or its attempts are spent. */
  async send<Path extends string>(request: ApiRequest<Path>): Promise<Answer<ViewAt<Path>>> {
    const { attempts = 1, onRetry } = this.options;
    const repeatable = request.body ? keyed(request) : request;
    for (let attempt = 1; ; attempt++) {
      try {
        return await this.sendOnce(repeatable);
      } catch (error) {
        if (!(error instanceof ApiError && error.isPassing) || attempt >= attempts) throw error;
        onRetry?.(error, error.waitMs(attempt));
        await new Promise((resolve) => setTimeout(resolve, error.waitMs(attempt)));
      }
    }
  }

  async call<Path extends string>(request: ApiRequest<Path>): Promise<ViewAt<Path>> {
    return (await this.send(request)).view;
  }

  /** An export as the pieces of one file: a CSV's header comes once. */
  async *download(path: `${string}/games`, format: "csv" | "ndjson", token?: string): AsyncGenerator<string> {
    for (let page = 1, hasMore = true; hasMore; page++) {
      const { view, headers } = await this.send({ path: `${path}?format=${format}&page=${page}`, token });
      const text = String(view);
      yield format === "csv" && page > 1 ? text.slice(text.indexOf("\n") + 1) : text;
      hasMore = headers.get("Link")?.includes('rel="next"') ?? false;
    }
  }

  async rows<Row>(path: `${string}/games`): Promise<Row[]> {
    const rows: Row[] = [];
    for await (const page of this.download(path, "ndjson")) rows.push(...rowsIn<Row>(page));
    return rows;
  }

  private async sendOnce<View>({ path, method, body, token, headers, signal }: ApiRequest): Promise<Answer<View>> {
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
        signal: signal ?? AbortSignal.timeout(timeoutMs),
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
