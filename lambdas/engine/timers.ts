import { mapConcurrently } from "../store/concurrently.js";
import { removeTimer, timersUntil } from "../store/timers.js";
import { describeError } from "../telemetry.js";
import type { WorkerServices } from "./context.js";
import type { Feature } from "./feature.js";

/** No work that was under way when a server stopped has a timer further off than this. */
export const LONGEST_LEASE_MS = 3 * 3600 * 1000;

/**
 * Hands each timer that is due to its feature. A schedule calls this on AWS, and a sleeping loop on a laptop. A server
 * that has just started `isAlone`, and also takes up at once what it was doing when it stopped.
 */
export async function runTimers(
  services: WorkerServices,
  features: readonly Feature[],
  isAlone = false,
): Promise<void> {
  const { table, telemetry } = services;
  await mapConcurrently(await timersUntil(table, services.now() + (isAlone ? LONGEST_LEASE_MS : 0)), async (timer) => {
    const now = services.now();
    try {
      const isSpent = await features
        .find(({ name }) => name === timer.feature)
        ?.onTimer?.({ services, now }, timer, isAlone);
      if (isSpent && timer.at <= now) await removeTimer(table, timer);
    } catch (error) {
      // It stays in the table for the next round, and holds up no other.
      telemetry.log("error", "timer failed", describeError(error));
      telemetry.count("TimersFailed");
    }
  });
}
