/** Urgent messages have a queue of their own, so that they never wait behind a batch. */
export type Lane = "batch" | "urgent";

/** Delivers each message at least once, in any order. `send` throws `Unavailable` unless it took them all. */
export interface Queue {
  send(messages: readonly object[], lane: Lane): Promise<void>;
  /** Told of each timer, for a host that sleeps until the next one instead of looking every minute. */
  wakeAt?(time: number): void;
}
