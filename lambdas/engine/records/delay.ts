import type { Scope } from "../context.js";
import type { AnyRecord, Resource } from "./resource.js";

/** How far a local server's time is behind the date, in milliseconds. */
export const lagOf = ({ services }: Pick<Scope, "services">): number => services.lag?.() ?? 0;

/**
 * How many milliseconds later than its version first showed them a record's dates now are, since a local server's time
 * stands still through a stop. It is worked out at each read, so a stop changes nothing that is stored.
 *
 * A view with no deadline keeps its `expiresAt` for as long as that is still to come, so that a result stays as it was.
 */
export function delayOf<R extends AnyRecord>(scope: Scope, resource: Resource<R>, record: R): number {
  const delay = lagOf(scope) - (record.lag ?? 0);
  const isExpiryStillTrue = delay >= 0 && scope.now + delay < 1000 * record.expiresAt;
  return isExpiryStillTrue && !resource.hasDeadline?.(record) ? 0 : delay;
}
