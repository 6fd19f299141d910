import { setTimeout as sleep } from "node:timers/promises";
import { legacyHookDecode } from "@exodus/bytes/encoding-lite.js";
import { secondsAskedFor } from "../../contract/retry-after.js";
import { enFormat } from "../../core/language.js";
import { printable, reasonOf, UserError } from "../terminal.js";
import { type ModelReply, parseCompletion } from "./completion.js";
import type { Endpoint } from "./endpoint.js";
import { checkSize, faultIn, jsonIn, ProviderFault } from "./provider-fault.js";
import { completionFromEvents } from "./stream.js";

export interface ChatMessage {
  readonly role: "system" | "user" | "assistant";
  readonly content: string;
}

export type TimedReply = ModelReply & { readonly ms: number };

/** `stop` ends a wait, and never a request, since that may already be paid for. */
export type Ask = (messages: readonly ChatMessage[], stop: AbortSignal) => Promise<TimedReply>;

/** The endpoint will not take this prompt. It may or may not take others. */
export class PromptRefused extends UserError {
  constructor(
    message: string,
    readonly isFiltered = false,
  ) {
    super(message);
  }
}

/** A rate limit gets more, so that the waits add up to the minute that such limits usually span. */
const ATTEMPTS = { usual: 6, rateLimited: 8 };
const WAIT_SECONDS = { announced: 10, longest: 600 };
/** Some providers report an empty account as a bad request. */
const ACCOUNT_FAULT = /\b(credits?|billing|quota|balance)\b/i;

async function textOf({ body }: Response): Promise<string> {
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of body ?? []) {
    size += chunk.length;
    checkSize(size);
    chunks.push(chunk);
  }
  return legacyHookDecode(Buffer.concat(chunks));
}

async function completionIn(response: Response, isStreamed = false): Promise<unknown> {
  const { ok, status, headers } = response;
  const type = headers.get("Content-Type") ?? "";
  const location = headers.get("Location");
  if (status >= 300 && status < 400 && location) {
    const target = new URL(location, response.url).href.replace(/[?#].*/, "");
    throw new ProviderFault(`it redirects to ${target}. If you trust that address, give it as --url`, { status });
  }
  if (ok && (isStreamed ? !type.includes("json") : type.includes("event-stream")))
    return completionFromEvents(response.body ?? []);
  const text = await textOf(response);
  const body = jsonIn(text);
  if (ok) return body ?? Promise.reject(new ProviderFault("its reply is not JSON"));
  const fault = faultIn(body);
  const about = { status, retryAfter: headers.get("Retry-After"), isFiltered: fault?.about.isFiltered };
  throw new ProviderFault(`${status} ${fault?.message ?? text}`, about);
}

async function askOnce(
  { url, fetch, model, headers, params, stream, timeout }: Endpoint,
  messages: readonly ChatMessage[],
): Promise<TimedReply> {
  const started = performance.now();
  const signal = AbortSignal.timeout(Math.ceil(1000 * timeout));
  const fields = { ...(stream && { stream, stream_options: { include_usage: true } }), ...params, model, messages };
  try {
    const response = await fetch(url.href, {
      method: "POST",
      headers: {
        "content-type": "application/json",
        accept: stream ? "text/event-stream" : "application/json",
        ...headers,
      },
      body: JSON.stringify(Object.fromEntries(Object.entries(fields).filter(([, value]) => value !== null))),
      // The body and the headers may hold a key, which is for this address alone.
      redirect: "manual",
      signal,
    });
    return { ...parseCompletion(await completionIn(response, stream)), ms: Math.round(performance.now() - started) };
  } catch (error) {
    if (error instanceof ProviderFault) throw error;
    throw new ProviderFault(signal.aborted ? `no reply came within ${timeout} s (see --timeout)` : reasonOf(error));
  }
}

function adviceOn({ message, about: { status, isFiltered } }: ProviderFault, { params, stream }: Endpoint): string {
  if (isFiltered || ACCOUNT_FAULT.test(message)) return "";
  if (!stream && (status === 504 || status === 524 || /\bstream(ing)?\b/i.test(message))) return " Try --stream.";
  if (status === 401 || status === 403)
    return ' Check --key, or give the key as the endpoint wants it, such as --header "api-key: …".';
  if (status === 404) return " Check --model, and that --url ends in /v1 or is the whole endpoint.";
  const named = status === 400 && Object.keys(params).find((name) => message.includes(name));
  return named ? ` Change or drop --param ${named}.` : "";
}

export const modelAt =
  (settings: Endpoint): Ask =>
  async (messages, stop) => {
    for (let attempt = 1; ; attempt++) {
      const fault = await askOnce(settings, messages).catch((error: ProviderFault) => error);
      if (!(fault instanceof ProviderFault)) return fault;
      const { status = 500, isFiltered } = fault.about;
      const cause = settings
        .hide(fault.message)
        .slice(0, 400)
        .replace(/[.\s]+$/, "");
      const failed = `the model's endpoint failed${attempt > 1 ? ` ${attempt} times` : ""}: ${cause}.`;
      const mayPass = status >= 500 || [408, 409, 429].includes(status);
      if (!mayPass || attempt >= (status === 429 ? ATTEMPTS.rateLimited : ATTEMPTS.usual)) {
        const message = failed + adviceOn(fault, settings);
        const mayBePrompt = isFiltered || ([400, 403, 413, 422].includes(status) && !ACCOUNT_FAULT.test(cause));
        throw mayBePrompt ? new PromptRefused(message, isFiltered) : new UserError(message);
      }
      const seconds = secondsAskedFor(fault.about.retryAfter, Date.now()) ?? 2 ** attempt / 4;
      const wait = enFormat.duration(Math.ceil(seconds), 2);
      if (seconds > WAIT_SECONDS.longest) {
        const time = new Date(Date.now() + 1000 * seconds).toISOString().replace(/T(.{8}).*/, " $1 UTC");
        throw new UserError(`${failed} It asks for a wait of ${wait}, so resume after ${time}.`);
      }
      if (seconds > WAIT_SECONDS.announced) console.error(printable(`Waiting ${wait}, since ${failed}`));
      await sleep(1000 * seconds, undefined, { signal: stop });
    }
  };
