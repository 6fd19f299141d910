import { EnvHttpProxyAgent, fetch as undiciFetch } from "undici";

// Node's own fetch ignores proxies, and gives up after 300 s whatever it is told. Many proxies tunnel only HTTPS.
const dispatcher = new EnvHttpProxyAgent({ headersTimeout: 0, bodyTimeout: 0, proxyTunnel: false });

/** Obeys `HTTPS_PROXY`, `HTTP_PROXY` and `NO_PROXY`, and leaves time limits to the caller's signal. */
export const proxiedFetch = (url: string, init: RequestInit): Promise<Response> =>
  undiciFetch(url, { ...(init as object), dispatcher }) as Promise<unknown> as Promise<Response>;
