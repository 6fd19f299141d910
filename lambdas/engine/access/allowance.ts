import { createHmac } from "node:crypto";
import { say } from "../../../contract/messages.js";
import { Problem } from "../../../contract/problem.js";
import { addToCounter } from "../../store/counter.js";
import { sharedSecret } from "../../store/secrets.js";
import type { RequestContext } from "../context.js";
import { isOperator } from "./authorise.js";
import { randomId } from "./tokens.js";

const HOUR_SECONDS = 3600;
const DAY_SECONDS = 24 * HOUR_SECONDS;

/** One home or phone has a whole IPv6 /64. */
async function networkOf(address: string): Promise<string> {
  if (!address.includes(":")) return address;
  const { default: ipaddr } = await import("ipaddr.js");
  const bytes = ipaddr.isValid(address) ? ipaddr.process(address).toByteArray() : [];
  return bytes.slice(0, 8).join(".");
}

/** Keyed with a secret that lasts a day, so that an old item cannot be traced to an address even with the table. */
async function callerHash({ services, caller }: RequestContext, seconds: number): Promise<string> {
  const day = Math.floor(seconds / DAY_SECONDS);
  const key = await sharedSecret(services.table, `callers/${day}`, randomId, (day + 1) * DAY_SECONDS + HOUR_SECONDS);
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

/** Takes points from this hour's allowances, or throws a 429. Each is one conditional write, so races cannot overspend. */
export async function charge(context: RequestContext, points: number): Promise<void> {
  const { table, allowances = {}, telemetry } = context.services;
  const { caller, total } = allowances;
  if (points <= 0 || (caller === undefined && total === undefined) || (await isOperator(context))) return;
  const seconds = Math.floor(context.now / 1000);
  const hour = Math.floor(seconds / HOUR_SECONDS);
  const endsAt = (hour + 1) * HOUR_SECONDS;
  const spend = (name: string, amount: number, limit: number): Promise<boolean> =>
    addToCounter(table, { pk: `allowance#${name}`, sk: `hour#${hour}` }, { amount, limit, expiresAt: endsAt });

  function refuse(whose: "caller" | "total", limit: number): never {
    telemetry.count("RateLimited");
    throw rateLimited(whose, points, limit, endsAt - seconds);
  }

  // The caller's comes first, so that one who is over it takes nothing from the others.
  const own = caller === undefined ? undefined : { name: await callerHash(context, seconds), limit: caller };
  if (own && !(await spend(own.name, points, own.limit))) refuse("caller", own.limit);
  if (total === undefined || (await spend("total", points, total))) return;
  if (own) await spend(own.name, -points, own.limit);
  refuse("total", total);
}
