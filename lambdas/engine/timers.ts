import { mapConcurrently } from "../store/concurrently.js";
import { removeTimer, timersUntil } from "../store/timers.js";
import { describeError } from "../telemetry.js";
import type { WorkerServices } from "./context.js";
import type { Feature } from "./feature.js";

/** Hands each timer that is due to its feature. A schedule calls this on AWS, and a sleeping loop on a laptop. */
export async function runTimers(services: WorkerServices, features: readonly Feature[]): Promise<void> {
  const { table, telemetry } = services;
  await mapConcurrently(await timersUntil(table, services.now()), async (timer) => {
    const now = services.now();
    try {
      const isSpent = await features.find(({ name }) => name === timer.feature)?.onTimer?.({ services, now }, timer);
      if (isSpent) await removeTimer(table, timer);
    } catch (error) {
      // It stays in the table for the next round, and holds up no other.
      telemetry.log("error", "timer failed", describeError(error));
      telemetry.count("TimersFailed");
    }
  });
}
