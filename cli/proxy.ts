import { EnvHttpProxyAgent, fetch as undiciFetch } from "undici";

// Node's own fetch ignores proxies, and gives up after 300 s whatever it is told. Many proxies tunnel only HTTPS.
// The limits are lifted on each request, since the agent does not pass its own on to a proxy's connection.
const dispatcher = new EnvHttpProxyAgent({ proxyTunnel: false }).compose(
  (dispatch) => (request, handler) => dispatch({ ...request, headersTimeout: 0, bodyTimeout: 0 }, handler),
);

/** Obeys `HTTPS_PROXY`, `HTTP_PROXY` and `NO_PROXY`, and leaves time limits to the caller's signal. */
export const proxiedFetch = (url: string, init: RequestInit): Promise<Response> =>
  undiciFetch(url, { ...(init as object), dispatcher }) as Promise<unknown> as Promise<Response>;
