import { setTimeout as sleep } from "node:timers/promises";
import { secondsAskedFor } from "../../contract/retry-after.js";
import { enFormat } from "../../core/language.js";
import { proxiedFetch } from "../proxy.js";
import { printable, reasonOf, UserError } from "../terminal.js";
import { errorIn, type ModelReply, ProviderFault, parseCompletion } from "./completion.js";

export interface ModelSettings {
  /** The chat-completions endpoint itself. */
  readonly url: string;
  readonly model: string;
  readonly key?: string;
  readonly param?: Record<string, unknown>;
  /** In seconds, for a whole reply. */
  readonly timeout: number;
}

export interface ChatMessage {
  readonly role: "system" | "user" | "assistant";
  readonly content: string;
}

export type TimedReply = ModelReply & { readonly ms: number };

/** `stop` ends a wait, and never a request, since that may already be paid for. */
export type Ask = (messages: readonly ChatMessage[], stop: AbortSignal) => Promise<TimedReply>;

/** The endpoint will not take this prompt, though it may take others. */
export class PromptRefused extends UserError {}

/** A rate limit gets more, so that the waits add up to the minute that such limits usually span. */
const ATTEMPTS = { usual: 6, rateLimited: 8 };
const WAIT_SECONDS = { announced: 10, longest: 600 };
const MOST_REPLY_MB = 16;

/** A provider may quote the key, in an error or a reply. A very short one is no secret, and would garble the text. */
export const withoutKey = (text: string, key = ""): string => (key.length < 8 ? text : text.replaceAll(key, "[key]"));

async function textOf({ body }: Response): Promise<string> {
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of body ?? []) {
    size += chunk.length;
    if (size > MOST_REPLY_MB * 2 ** 20) throw new ProviderFault(`its reply is over ${MOST_REPLY_MB} MB`);
    chunks.push(chunk);
  }
  return new TextDecoder().decode(Buffer.concat(chunks));
}

function jsonIn(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

async function askOnce(
  { url, model, key, param, timeout }: ModelSettings,
  messages: readonly ChatMessage[],
): Promise<TimedReply> {
  const started = performance.now();
  const signal = AbortSignal.timeout(Math.ceil(1000 * timeout));
  try {
    const response = await proxiedFetch(url, {
      method: "POST",
      headers: {
        "Content-Type": "application/json",
        Accept: "application/json",
        ...(key && { Authorization: `Bearer ${key}` }),
      },
      body: JSON.stringify({ ...param, model, messages }),
      signal,
    });
    const { ok, status, headers } = response;
    const text = await textOf(response);
    const body = jsonIn(text);
    if (!ok)
      throw new ProviderFault(`${status} ${errorIn(body)?.message ?? text}`, {
        status,
        retryAfter: headers.get("Retry-After"),
      });
    if (body === undefined) throw new ProviderFault("its reply is not JSON");
    return { ...parseCompletion(body), ms: Math.round(performance.now() - started) };
  } catch (error) {
    if (error instanceof ProviderFault) throw error;
    throw new ProviderFault(signal.aborted ? `no reply came within ${timeout} s (see --timeout)` : reasonOf(error));
  }
}

function adviceOn({ message, about: { status } }: ProviderFault, { param = {} }: ModelSettings): string {
  if (status === 401 || status === 403) return " Check --key.";
  if (status === 404)
    return " Check --model, and that --url is the whole endpoint, which usually ends in /chat/completions.";
  const named = status === 400 && Object.keys(param).find((name) => message.includes(name));
  return named ? ` Change or drop --param ${named}.` : "";
}

export const modelAt =
  (settings: ModelSettings): Ask =>
  async (messages, stop) => {
    for (let attempt = 1; ; attempt++) {
      const fault = await askOnce(settings, messages).catch((error: ProviderFault) => error);
      if (!(fault instanceof ProviderFault)) return fault;
      const { status = 500, isFiltered } = fault.about;
      const cause = withoutKey(fault.message, settings.key)
        .slice(0, 400)
        .replace(/[.\s]+$/, "");
      const failed = `the model's endpoint failed${attempt > 1 ? ` ${attempt} times` : ""}: ${cause}.`;
      const mayPass = status >= 500 || [408, 409, 429].includes(status);
      if (!mayPass || attempt >= (status === 429 ? ATTEMPTS.rateLimited : ATTEMPTS.usual)) {
        const Failure = isFiltered || [400, 413, 422].includes(status) ? PromptRefused : UserError;
        throw new Failure(failed + adviceOn(fault, settings));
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
