import { createHmac } from "node:crypto";
import { say } from "../../../contract/messages.js";
import { Problem } from "../../../contract/problem.js";
import { addToCounter } from "../../store/counter.js";
import { sharedSecret } from "../../store/secrets.js";
import type { RequestContext } from "../context.js";
import { lagOf } from "../records/delay.js";
import { isOperator } from "./authorise.js";
import { digest, randomId } from "./tokens.js";

const HOUR_SECONDS = 3600;
const DAY_SECONDS = 24 * HOUR_SECONDS;

/** One home or phone has a whole IPv6 /64. */
async function networkOf(address: string): Promise<string> {
  if (!address.includes(":")) return address;
  const { default: ipaddr } = await import("ipaddr.js");
  const bytes = ipaddr.isValid(address) ? ipaddr.process(address).toByteArray() : [];
  return bytes.slice(0, 8).join(".");
}

// Allowances follow the hours of the date, while items expire by the server's own time, which a stop leaves behind.

const dateInSeconds = (context: RequestContext): number => Math.floor((context.now + lagOf(context)) / 1000);

const secondsLeftOf = (context: RequestContext, period: number): number => period - (dateInSeconds(context) % period);

const expiryAtEndOf = (context: RequestContext, period: number): number =>
  Math.floor(context.now / 1000) + secondsLeftOf(context, period);

/** Keyed with a secret that lasts a day, so that an old item cannot be traced to an address even with the table. */
async function callerHash(context: RequestContext): Promise<string> {
  const { services, caller } = context;
  const day = Math.floor(dateInSeconds(context) / DAY_SECONDS);
  const expiresAt = expiryAtEndOf(context, DAY_SECONDS) + HOUR_SECONDS;
  const key = await sharedSecret(services.table, `callers/${day}`, randomId, expiresAt);
  return createHmac("sha256", key)
    .update(await networkOf(caller))
    .digest("base64url")
    .slice(0, 22);
}

export const rateLimited = (whose: "caller" | "total", points: number, limit: number, seconds: number): Problem =>
  new Problem(
    "rate_limited",
    points > limit ? say("overAllowance", points, limit) : say(`${whose}Spent`, Math.ceil(seconds / 60)),
    { headers: { "Retry-After": String(seconds) }, exceedsAllowance: points > limit || undefined },
  );

export const isMetered = async (context: RequestContext): Promise<boolean> => {
  const { caller, total } = context.services.allowances ?? {};
  return (caller !== undefined || total !== undefined) && !(await isOperator(context));
};

const addThisHour = (
  context: RequestContext,
  name: string,
  amount: number,
  limit: number,
  receipt: string,
): Promise<boolean> =>
  addToCounter(
    context.services.table,
    { pk: `allowance#${name}`, sk: `hour#${Math.floor(dateInSeconds(context) / HOUR_SECONDS)}` },
    { amount, limit, expiresAt: expiryAtEndOf(context, HOUR_SECONDS), receipt: digest(receipt, 12) },
  );

interface Allowance {
  readonly whose: "caller" | "total";
  readonly name: string;
  readonly limit: number;
}

/** The caller's own allowance is charged first, so that a caller who is over it uses none of the shared one. */
async function allowancesOf(context: RequestContext): Promise<Allowance[]> {
  const { caller, total } = context.services.allowances ?? {};
  return [
    ...(caller === undefined ? [] : [{ whose: "caller" as const, name: await callerHash(context), limit: caller }]),
    ...(total === undefined ? [] : [{ whose: "total" as const, name: "total", limit: total }]),
  ];
}

async function refuse(context: RequestContext, points: number, { whose, limit }: Allowance): Promise<never> {
  const { telemetry } = context.services;
  telemetry.count("RateLimited");
  if (await addThisHour(context, `refused#${await callerHash(context)}`, 1, 1, context.nonce))
    telemetry.log("warn", "caller refused", {
      code: "rate_limited",
      allowance: whose,
      operation: context.operation,
      points,
      limit,
    });
  throw rateLimited(whose, points, limit, secondsLeftOf(context, HOUR_SECONDS));
}

/**
 * Takes a request's price from this hour's allowances, or throws a 429. It comes before any effect, and nothing is given
 * back. Each allowance is one conditional write, so races cannot overspend. Copies that race with one `receipt` pay once.
 */
export async function charge(context: RequestContext, points: number, receipt = randomId()): Promise<void> {
  if (points <= 0 || !(await isMetered(context))) return;
  for (const allowance of await allowancesOf(context))
    if (!(await addThisHour(context, allowance.name, points, allowance.limit, receipt)))
      await refuse(context, points, allowance);
}

/** The price of a large response, such as a file, the OpenAPI document or a poll. A game's page costs nothing. */
export const pointsForSending = (bytes: number): number => Math.floor(bytes / 64_000);
