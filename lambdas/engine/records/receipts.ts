import { digest, randomId, seatToken } from "../access/tokens.js";
import type { RequestContext } from "../context.js";
import { idempotencyKey, requestAsSent } from "./idempotency.js";

// An action leaves a receipt in its record. A caller's retry finds it there. So does a write whose reply was lost and
// that another has followed: the SDK sends that again, and it then fails its own condition.
//
// With a key, a receipt is a digest of the token and the key, and then one of the request. Without, it is `~` and
// something random. The two kinds have a ring each, so that actions without a key push out no key.

export const RECEIPTS_KEPT = 16;
const KEY_DIGEST = 9;
const REQUEST_DIGEST = 6;
const UNKEYED = "~";

export function receiptFor(context: RequestContext, input: unknown): string {
  const key = idempotencyKey(context);
  if (key === undefined) return UNKEYED + randomId().slice(-KEY_DIGEST);
  const request = `${context.operation} ${requestAsSent(input, context)}`;
  return digest(`${seatToken(context)} ${key}`, KEY_DIGEST) + digest(request, REQUEST_DIGEST);
}

/** The receipt of a refusal that is counted. A retry is not counted twice, and a corrected request may use the same key. */
export function refusalReceipt({ headers, body }: RequestContext): string {
  const key = headers["idempotency-key"] ?? randomId();
  return UNKEYED + digest(`${key} ${Buffer.from(body).toString("base64")}`, KEY_DIGEST);
}

export const isKeyReused = (receipts: readonly string[], receipt: string): boolean =>
  receipts.some((known) => known !== receipt && known.startsWith(receipt.slice(0, KEY_DIGEST)));

export function addReceipt(receipts: readonly string[], receipt: string, kept = RECEIPTS_KEPT): string[] {
  const ring = receipts.filter((known) => known.startsWith(UNKEYED) === receipt.startsWith(UNKEYED));
  const pushedOut = ring.length >= kept ? ring[0] : undefined;
  return [...receipts.filter((known) => known !== pushedOut), receipt];
}
