import { isDeepStrictEqual } from "node:util";
import { say } from "../../../contract/messages.js";
import { invalid } from "../../../contract/problem.js";
import { parseJson } from "../../http/body.js";
import type { RequestContext } from "../context.js";

// A caller's `Idempotency-Key`, and the request that it is tied to.

export const MAX_KEY_LENGTH = 128;

const RANDOM_UUID = /^[\da-f]{8}-[\da-f]{4}-[47][\da-f]{3}-[89ab][\da-f]{3}-[\da-f]{12}$/i;

const keyIn = ({ headers }: RequestContext): string | undefined =>
  headers["idempotency-key"]?.trim().replace(/^"(.*)"$/, "$1");

/** Whoever knows a creation's key can get its tokens, so only a key that nobody can guess is accepted. */
export const creationKey = (context: RequestContext): string | undefined =>
  RANDOM_UUID.exec(keyIn(context) ?? "")?.[0].toLowerCase();

export function idempotencyKey(context: RequestContext): string | undefined {
  const key = keyIn(context);
  if (key === undefined || (key.length > 0 && key.length <= MAX_KEY_LENGTH)) return key;
  throw invalid("Idempotency-Key", say("characters", 1, MAX_KEY_LENGTH));
}

/** A parsed value without what the parser filled in, at any depth. */
function sentPartOf(parsed: unknown, sent: unknown, defaults: object = {}): unknown {
  if (typeof parsed !== "object" || parsed === null) return parsed;
  if (Array.isArray(parsed)) return parsed.map((item, i) => fieldAsSent(item, Object(sent)[i]));
  const fields = Object.entries(parsed).map(([name, value]) => {
    const given = Object(sent)[name];
    return [name, given == null ? Reflect.get(defaults, name) : fieldAsSent(value, given)];
  });
  return Object.fromEntries(fields);
}

/** A value that the parser passed through whole, such as a run's metadata, is kept with any nulls in it. */
const fieldAsSent = (parsed: unknown, sent: unknown): unknown =>
  isDeepStrictEqual(parsed, sent) ? parsed : sentPartOf(parsed, sent);

/**
 * The fields that the caller sent, as they were parsed. A default that a later release adds or changes then makes no
 * other request of a retry. `keyedDefaults` stand in for fields that were left out.
 */
export const requestAsSent = (input: unknown, { body }: RequestContext, keyedDefaults?: object): string =>
  JSON.stringify(sentPartOf(input, parseJson(body), keyedDefaults));
