import { unescape as unescapeUrl } from "node:querystring";
import { type Fetch, proxiedFetch } from "../proxy.js";
import { UserError } from "../terminal.js";
import { hiding, withoutCredentials } from "./credentials.js";
import { jsonIn } from "./provider-fault.js";

/** The flags that say how to reach a model. They are read here, since commander's errors would quote a credential. */
export interface EndpointFlags {
  readonly url: string;
  readonly model: string;
  readonly key?: string;
  readonly header?: string[];
  readonly param?: string[];
  readonly stream?: boolean;
  /** In seconds, for a whole reply. */
  readonly timeout: number;
}

export interface Endpoint extends Pick<EndpointFlags, "model" | "stream" | "timeout"> {
  readonly url: URL;
  readonly fetch: Fetch;
  readonly headers: Record<string, string>;
  readonly params: Record<string, unknown>;
  /** The text with no credential in it. */
  hide(text: string): string;
}

function urlOf(text: string): URL {
  const url = URL.canParse(text) ? new URL(text) : undefined;
  if (!url || !/^https?:$/.test(url.protocol)) throw new UserError("--url must begin with http:// or https://");
  url.pathname = url.pathname.replace(/\/v1\/?$/, "/v1/chat/completions");
  return url;
}

function headerOf(text: string): [string, string] {
  const [, name, value] = /^\s*([\w!#$%&'*+.^`|~-]+)\s*:([ -~]*)$/.exec(text.trimEnd()) ?? [];
  if (!name) throw new UserError('--header must be "NAME: VALUE", in ASCII and on one line');
  return [name.toLowerCase(), value.trim()];
}

/** A value that is JSON is read as such, and any other is text. */
function paramOf(text: string): [string, unknown] {
  const [, name, value] = /^\s*([^=\s]+)\s*=(.*)$/s.exec(text) ?? [];
  if (!name) throw new UserError("--param must be NAME=VALUE, such as max_tokens=16000");
  if (["model", "messages", "stream"].includes(name))
    throw new UserError(`--param: the command sets ${name} itself${name === "messages" ? "" : `. Use --${name}`}`);
  const parsed = jsonIn(value);
  return [name, parsed === undefined ? value : parsed];
}

export function endpointOf({
  model,
  key,
  stream,
  timeout,
  header = [],
  param = [],
  ...flags
}: EndpointFlags): Endpoint {
  const url = urlOf(flags.url);
  const user = unescapeUrl(url.username);
  const password = unescapeUrl(url.password);
  const login = user || password ? `Basic ${Buffer.from(`${user}:${password}`).toString("base64")}` : undefined;
  Object.assign(url, { username: "", password: "" });
  if (key && !/^[ -~]+$/.test(key)) throw new UserError("--key must be ASCII, on one line");
  const authorization = login ?? (key && `Bearer ${key}`);
  const headers = { ...(authorization && { authorization }), ...Object.fromEntries(header.map(headerOf)) };
  const params = Object.fromEntries(param.map(paramOf));

  const secrets = [key ?? "", password || user, ...Object.values(headers), ...url.searchParams.values()];
  withoutCredentials(params, secrets);
  return { url, model, stream, timeout, headers, params, fetch: proxiedFetch(url.href), hide: hiding(secrets) };
}
