import { legacyHookDecode } from "@exodus/bytes/encoding-lite.js";
import { generateRequestDetails, getVapidHeaders, type VapidKeys } from "web-push";
import { secondsAskedFor } from "../../contract/retry-after.js";
import type { Subscription } from "../store/repository.js";
import { describeError, type LogFields } from "../telemetry.js";

const PATIENCE_MS = 5000;
const KEPT_BY_SERVICE_SECONDS = 7 * 24 * 3600;
/** Apple asks that a token be renewed at most hourly. One is valid for twice as long as it is used. */
const TOKEN_USED_MS = 6 * 3600 * 1000;
const MOST_TOKENS = 100;

export interface Receipt {
  readonly fate: "delivered" | "gone" | "refused" | "may-pass";
  /** For the log. It names no subscription. */
  readonly why: LogFields;
  readonly retryAfterSeconds?: number;
}

const tokens = new Map<string, { authorization: string; usedUntil: number }>();

/** A service wants a contact. Apple takes a `mailto` address, or an HTTPS one whose name could be public. */
export function subjectFor(origin: string): string {
  const { protocol, hostname } = new URL(origin);
  const isPublic =
    /\.[a-z]{2,}$/.test(hostname) &&
    !/\.(local(host|domain)?|lan|home|internal|arpa|test|invalid|example)$/.test(hostname);
  return protocol === "https:" && isPublic ? `https://${hostname}` : "mailto:nobody@example.com";
}

function authorization({ endpoint, origin }: Subscription, { publicKey, privateKey }: VapidKeys): string {
  const audience = new URL(endpoint).origin;
  const subject = subjectFor(origin);
  const key = `${audience} ${subject} ${publicKey}`;
  const now = Date.now();
  const known = tokens.get(key);
  if (known && now < known.usedUntil) return known.authorization;
  const { Authorization } = getVapidHeaders(
    audience,
    subject,
    publicKey,
    privateKey,
    "aes128gcm",
    Math.floor((now + 2 * TOKEN_USED_MS) / 1000),
  );
  if (tokens.size >= MOST_TOKENS) tokens.clear();
  tokens.set(key, { authorization: Authorization, usedUntil: now + TOKEN_USED_MS });
  return Authorization;
}

function fateOf(status: number): Receipt["fate"] {
  if (status >= 200 && status < 300) return "delivered";
  if (status === 404 || status === 410) return "gone";
  // Windows' service throttles with 406.
  return status >= 500 || [406, 408, 429].includes(status) ? "may-pass" : "refused";
}

/** The start of what a service says of a failure, less anything long enough to be part of a subscription or a token. */
async function reasonIn({ ok, body }: Response): Promise<string | undefined> {
  const reader = body?.getReader();
  const first = ok ? undefined : await reader?.read().catch(() => undefined);
  await reader?.cancel().catch(() => undefined);
  return (
    first?.value &&
    legacyHookDecode(first.value.subarray(0, 300))
      .replace(/https?:\S+|[\w%:+/=-]{32,}/g, "…")
      .trim()
  );
}

/** With no `Topic`, since Google's service throttles messages that have one. */
export async function post(subscription: Subscription, keys: VapidKeys, payload: object): Promise<Receipt> {
  const pushService = new URL(subscription.endpoint).hostname;
  // Android holds back a notice of normal urgency while it dozes.
  const { headers, body } = generateRequestDetails(subscription, JSON.stringify(payload), {
    TTL: KEPT_BY_SERVICE_SECONDS,
    urgency: "high",
  });
  try {
    const response = await fetch(subscription.endpoint, {
      method: "POST",
      headers: { ...headers, Authorization: authorization(subscription, keys) },
      body: body && new Uint8Array(body),
      redirect: "manual",
      signal: AbortSignal.timeout(PATIENCE_MS),
    });

    const { status } = response;
    return {
      fate: fateOf(status),
      why: { pushService, status, reason: await reasonIn(response) },
      retryAfterSeconds: secondsAskedFor(response.headers.get("Retry-After"), Date.now()),
    };
  } catch (error) {
    return { fate: "may-pass", why: { pushService, ...describeError(error), stack: undefined } };
  }
}
