import { availableParallelism } from "node:os";

const QUICK_MS = 0.5;
const HAS_SPARE_CORE = availableParallelism() > 1;

/**
 * A quick solver and its referee take turns many thousand times a second. Waking a process that has gone to sleep then
 * takes longer than a guess does, so each side polls for a moment first. It does so only while its waits are short.
 */
export class QuickWait {
  private since?: number;
  private wasQuick = false;
  private isPolling = false;

  begin(): void {
    this.since = performance.now();
    if (HAS_SPARE_CORE && this.wasQuick && !this.isPolling) this.poll();
  }

  end(): void {
    this.wasQuick = this.isQuick();
    this.since = undefined;
  }

  private isQuick(): boolean {
    return this.since !== undefined && performance.now() - this.since < QUICK_MS;
  }

  /** Node's event loop does not sleep while an immediate is due. */
  private readonly poll = (): void => {
    this.isPolling = this.isQuick();
    if (this.isPolling) setImmediate(this.poll);
  };
}
