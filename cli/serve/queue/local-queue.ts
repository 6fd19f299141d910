import pLimit from "p-limit";
import { MAX_DELIVERIES } from "../../../contract/limits.js";
import type { Services } from "../../../lambdas/engine/context.js";
import { consume, type Delivery } from "../../../lambdas/engine/feature.js";
import type { Lane, Queue } from "../../../lambdas/engine/queue.js";
import { FEATURES } from "../../../lambdas/features/index.js";
import type { Table } from "../../../lambdas/store/table.js";
import { SERVER_THREAD, ShardThreads } from "../../threads.js";
import type { Clock } from "../clock.js";
import { answerOn } from "../threads/host.js";
import { type LocalSettings, localServices } from "../wiring.js";
import { AlarmClock } from "./alarm-clock.js";

const URGENT_AT_ONCE = 256;

type Attempt = Delivery & { readonly count: number };

/** What SQS and Lambda do together: run a message's task, try a failed one again, and at last give it up. */
export class LocalQueue implements Queue {
  private readonly alarmClock: AlarmClock;
  private readonly threads: ShardThreads<Attempt, boolean>;
  readonly services: Services;
  private readonly inTurn = pLimit(URGENT_AT_ONCE);
  private isClosed = false;

  constructor(
    settings: LocalSettings,
    table: Table,
    private readonly clock: Clock,
  ) {
    this.services = localServices(settings, {
      table,
      queue: this,
      now: clock.now,
      lag: clock.lag,
      checkStore: clock.beat,
    });
    const options = { ...SERVER_THREAD, name: "work", workerData: settings };
    this.threads = new ShardThreads(settings.threads, options, (port) => answerOn(port, this.services));
    this.alarmClock = new AlarmClock(this.services);
  }

  wakeAt(time: number): void {
    this.alarmClock.set(time);
  }

  async send(messages: readonly object[], lane: Lane): Promise<void> {
    // The request that sent them is answered first.
    setTimeout(() => {
      // Urgent messages only wait on the network, so this thread takes them itself.
      if (lane === "urgent")
        for (const message of messages) void this.inTurn(consume, this.services, FEATURES, { message });
      else this.runOnThreads(messages.map((message) => ({ message, count: 1 })));
    });
  }

  /** Shards under way are dropped. The next start takes them up. */
  async close(): Promise<void> {
    this.isClosed = true;
    await Promise.all([this.alarmClock.stop(), this.threads.close()]);
  }

  private runOnThreads(attempts: Attempt[]): void {
    void this.threads.share(attempts, async (hasSucceeded, { message, count, isDead }) => {
      const isLast = count === MAX_DELIVERIES;
      if ((await hasSucceeded.catch(() => false)) || this.isClosed) return;
      // A delivery that failed while nothing could be stored does not count.
      if (await this.clock.waitForStore()) return this.runOnThreads([{ message, count, isDead }]);
      if (isLast && isDead) return;
      const again = isLast ? { message, count: 1, isDead: true } : { message, count: count + 1, isDead };
      setTimeout(() => this.runOnThreads([again]), isLast ? 0 : 500 * 2 ** count).unref();
    });
  }
}
