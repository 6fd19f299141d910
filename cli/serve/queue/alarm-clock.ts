import type { WorkerServices } from "../../../lambdas/engine/context.js";
import { runTimers } from "../../../lambdas/engine/timers.js";
import { FEATURES } from "../../../lambdas/features/index.js";
import { timersUntil } from "../../../lambdas/store/timers.js";
import { describeError } from "../../../lambdas/telemetry.js";

/** The longest sleep. Another server that shares the table may set timers that this one is not told of. */
const LONGEST_SLEEP_MS = 60_000;
/** For timers that failed, or whose write has yet to come. */
const AGAIN_MS = 1000;

/** What a schedule does on AWS. It sleeps until the next timer, so that an idle server hardly calls its table. */
export class AlarmClock {
  private next?: { at: number; timeout: NodeJS.Timeout };
  private ringing: Promise<void> = Promise.resolve();
  private isStopped = false;

  constructor(private readonly services: WorkerServices) {}

  set(at: number): void {
    if (this.isStopped || at >= (this.next?.at ?? this.services.now() + LONGEST_SLEEP_MS + 1)) return;
    clearTimeout(this.next?.timeout);
    const timeout = setTimeout(
      () => {
        this.next = undefined;
        this.ringing = this.ringing.then(() => this.ring());
      },
      Math.max(0, at - this.services.now()),
    );
    this.next = { at, timeout };
  }

  stop(): Promise<void> {
    this.isStopped = true;
    clearTimeout(this.next?.timeout);
    return this.ringing;
  }

  private async ring(): Promise<void> {
    const started = this.services.now();
    try {
      await runTimers(this.services, FEATURES);
      const [soonest] = await timersUntil(this.services.table, started + LONGEST_SLEEP_MS, 1);
      const at = soonest?.at ?? started + LONGEST_SLEEP_MS;
      this.set(at < started ? this.services.now() + AGAIN_MS : at);
    } catch (error) {
      this.services.telemetry.log("warn", "timers not read", describeError(error));
      this.set(this.services.now() + AGAIN_MS);
    }
  }
}
