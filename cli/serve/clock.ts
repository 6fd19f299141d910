import { setTimeout as sleep } from "node:timers/promises";
import { itemHeader, NEVER } from "../../lambdas/store/format.js";
import { IS_ABSENT, type Item, type Table, toAttribute } from "../../lambdas/store/table.js";
import { note, reasonOf } from "../terminal.js";

const BEAT_MS = 5000;
const RETRY_MS = 1000;
/** How far the clock may run past the last time that it stored. */
const LEASE_MS = 20_000;

export const CLOCK_KEY = { pk: "server", sk: "uptime" };

export const clockItem = (time: number, lag: number): Item => ({
  ...itemHeader(CLOCK_KEY, NEVER),
  aliveAt: toAttribute(time),
  lag: toAttribute(lag),
});

/**
 * The time that counts, for games, jobs and expiry. It follows the machine's clock, but never runs far past what it has
 * stored, so it stands still through a stop, a sleep, a full disk and a change of the date alike. It goes back only
 * after a kill, and then no further than the last time that it stored.
 */
export class Clock {
  private time: number;
  private behind: number;
  private leaseEnd: number;
  private isStoring = true;

  /** `stored` is its own item, if the table has one. */
  constructor(
    private readonly table: Table,
    stored?: Item,
  ) {
    this.time = Number(stored?.aliveAt.N ?? Date.now());
    this.behind = Number(stored?.lag?.N ?? 0);
    this.leaseEnd = this.time + LEASE_MS;
  }

  readonly now = (): number => {
    const date = Date.now();
    const time = date - this.behind;
    if (this.isStoring && time >= this.time && time <= this.leaseEnd) this.time = time;
    else this.behind = date - this.time;
    return this.time;
  };

  readonly lag = (): number => this.behind;

  /** Stores the time, which renews the lease. It throws if the table takes no writes. */
  readonly beat = async (): Promise<void> => {
    const time = this.now();
    try {
      const isLatest = await this.table.put(clockItem(time, this.behind), [IS_ABSENT, [["aliveAt", "<=", time]]]);
      // Another server that shares the table has gone on meanwhile.
      if (!isLatest) this.time = Math.max(this.time, Number((await this.table.get(CLOCK_KEY))?.aliveAt.N ?? 0));
    } catch (error) {
      if (this.isStoring) note(`warning: nothing can be stored, so moves get 503 and clocks wait: ${reasonOf(error)}`);
      this.isStoring = false;
      throw error;
    }
    if (!this.isStoring) note("Games can be stored again.");
    this.leaseEnd = this.now() + LEASE_MS;
    this.isStoring = true;
  };

  /** Waits until the table takes writes, and gives whether it had to. */
  async waitForStore(): Promise<boolean> {
    for (let hasWaited = false; ; hasWaited = true) {
      try {
        await this.beat();
        return hasWaited;
      } catch {
        await sleep(RETRY_MS, undefined, { ref: false });
      }
    }
  }

  /** Gives a function that stops it. */
  start(): () => Promise<void> {
    const beat = (): Promise<void> => this.beat().catch(() => undefined);
    const beating = setInterval(beat, BEAT_MS);
    return () => {
      clearInterval(beating);
      return beat();
    };
  }
}
