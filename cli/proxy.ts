import { EnvHttpProxyAgent, fetch as undiciFetch } from "undici";
import { UserError } from "./terminal.js";

export type Fetch = (url: string, init: RequestInit) => Promise<Response>;

/** As curl reads it: `http://` if it has no scheme. With SOCKS, it is always the proxy that looks names up. */
function proxyFor(target: string): string {
  const names = target.startsWith("https:")
    ? ["https_proxy", "HTTPS_PROXY", "http_proxy", "HTTP_PROXY"]
    : ["http_proxy", "HTTP_PROXY"];
  const name = names.find((each) => process.env[each]?.trim());
  const given = (name && process.env[name]?.trim()) ?? "";
  const url = given.includes("://") ? given.replace(/^socks5h:/i, "socks5:") : `http://${given}`;
  if (!given || (/^(https?|socks5):/i.test(url) && URL.canParse(url))) return given && url;
  // It is not quoted, since it may hold a password.
  throw new UserError(
    `${name} must be a proxy's address, such as localhost:3128, by http://, https://, socks5:// or socks5h://`,
  );
}

/** A fetch for one server. It obeys `HTTPS_PROXY`, `HTTP_PROXY` and `NO_PROXY`, and leaves time limits to the caller's signal. */
export function proxiedFetch(target: string): Fetch {
  const proxy = proxyFor(target);
  // Node's own fetch ignores proxies, and gives up after 300 s whatever it is told. Many proxies tunnel only HTTPS.
  // The limits are lifted on each request, since the agent does not pass its own on to a proxy's connection.
  const dispatcher = new EnvHttpProxyAgent({ httpProxy: proxy, httpsProxy: proxy, proxyTunnel: false }).compose(
    (dispatch) => (request, handler) => dispatch({ ...request, headersTimeout: 0, bodyTimeout: 0 }, handler),
  );
  return (url, init) => undiciFetch(url, { ...(init as object), dispatcher }) as Promise<unknown> as Promise<Response>;
}
