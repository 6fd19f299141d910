import { isDeepStrictEqual } from "node:util";
import { say } from "../../../contract/messages.js";
import { invalid } from "../../../contract/problem.js";
import { parseJson } from "../../http/body.js";
import { digest, randomId, seatToken } from "../access/tokens.js";
import type { RequestContext } from "../context.js";

// Every write leaves a receipt in its record. A caller's retry finds it there, and so does a write whose reply was
// lost and that another has followed: the SDK sends that again, and it then fails its own condition.

export const RECEIPTS_KEPT = 16;
export const MAX_KEY_LENGTH = 128;
const KEY_DIGEST = 9;
const REQUEST_DIGEST = 6;
/** Marks a receipt that is not for a caller's key. These have a ring of their own, so they push out no key. */
const UNKEYED = "~";

const RANDOM_UUID = /^[\da-f]{8}-[\da-f]{4}-[47][\da-f]{3}-[89ab][\da-f]{3}-[\da-f]{12}$/i;

const keyIn = ({ headers }: RequestContext): string | undefined =>
  headers["idempotency-key"]?.trim().replace(/^"(.*)"$/, "$1");

/** Such a key leads to the tokens of what it creates, so only one that nobody can guess is taken. */
export const creationKey = (context: RequestContext): string | undefined =>
  RANDOM_UUID.exec(keyIn(context) ?? "")?.[0].toLowerCase();

export function idempotencyKey(context: RequestContext): string | undefined {
  const key = keyIn(context);
  if (key === undefined || (key.length > 0 && key.length <= MAX_KEY_LENGTH)) return key;
  throw invalid("Idempotency-Key", say("characters", 1, MAX_KEY_LENGTH));
}

/**
 * What a key is tied to: the fields that the caller sent, as they were parsed. A default that a later release adds or
 * changes then makes no other request of a retry. `keyedDefaults` stand in for fields that were left out.
 */
export function asSent(input: unknown, { body }: RequestContext, keyedDefaults: object = {}): unknown {
  function keep(parsed: unknown, sent: unknown, defaults: object): unknown {
    // A field that was passed through whole, such as a run's metadata, is kept with any nulls in it.
    if (
      typeof parsed !== "object" ||
      parsed === null ||
      (isDeepStrictEqual(parsed, sent) && defaults !== keyedDefaults)
    )
      return parsed;
    if (Array.isArray(parsed)) return parsed.map((item, i) => keep(item, Object(sent)[i], {}));
    const fields = Object.entries(parsed).map(([name, value]) => {
      const given = Object(sent)[name];
      return [name, given == null ? Reflect.get(defaults, name) : keep(value, given, {})];
    });
    return Object.fromEntries(fields);
  }
  return keep(input, parseJson(body), keyedDefaults);
}

export function receiptFor(context: RequestContext, input: unknown): string {
  const key = idempotencyKey(context);
  if (key === undefined) return UNKEYED + randomId().slice(-KEY_DIGEST);
  return (
    digest(`${seatToken(context)} ${key}`, KEY_DIGEST) +
    digest(`${context.operation} ${JSON.stringify(asSent(input, context))}`, REQUEST_DIGEST)
  );
}

/** For a refusal that is recorded. A retry finds it, yet the key stays free for the mended request. */
export const refusalReceipt = (context: RequestContext): string =>
  UNKEYED +
  digest(
    `${context.headers["idempotency-key"] ?? randomId()} ${Buffer.from(context.body).toString("base64")}`,
    KEY_DIGEST,
  );

export const isKeyReused = (receipts: readonly string[], receipt: string): boolean =>
  receipts.some((known) => known !== receipt && known.startsWith(receipt.slice(0, KEY_DIGEST)));

export function addReceipt(receipts: readonly string[], receipt: string, kept = RECEIPTS_KEPT): string[] {
  const ring = receipts.filter((known) => known.startsWith(UNKEYED) === receipt.startsWith(UNKEYED));
  return [...receipts.filter((known) => ring.length < kept || known !== ring[0]), receipt];
}
