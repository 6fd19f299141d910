import type { Services } from "../../../lambdas/engine/context.js";
import { removeExpired } from "../../../lambdas/store/table-admin.js";
import { describeError } from "../../../lambdas/telemetry.js";

const SWEEP_EVERY_MS = 3_600_000;

/** Does the work of DynamoDB's TTL: now, and then every hour. Returns a function that stops it. */
export function sweepExpired({ table, telemetry, now }: Services): () => void {
  const sweep = (): Promise<void> =>
    removeExpired(table, now()).then(
      (removed) => telemetry.log("info", "expired items removed", { removed }),
      (error: unknown) => telemetry.log("warn", "expired items not removed", describeError(error)),
    );
  void sweep();
  const timer = setInterval(sweep, SWEEP_EVERY_MS);
  return () => clearInterval(timer);
}
