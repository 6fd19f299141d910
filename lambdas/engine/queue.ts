/** Urgent messages have a queue of their own, so that they never wait behind a batch. */
export type Lane = "batch" | "urgent";

/** Delivers each message at least once, in any order. `send` throws `Unavailable` unless it took them all. */
export interface Queue {
  send(messages: readonly object[], lane: Lane): Promise<void>;
  /** Told of each timer, for a host that sleeps until the next one instead of looking every minute. */
  wakeAt?(time: number): void;
}

/** The wait on AWS after each failed delivery of a batch's message but the last. */
export const RETRY_SECONDS = [5, 15, 45, 120];

/** After this many failed deliveries a message becomes a dead letter. */
export const MAX_DELIVERIES = RETRY_SECONDS.length + 1;

/** Work is given up once no worker has finished anything for this long. All deliveries of a message fit within it. */
export const STALLED_AFTER_SECONDS = 30 * 60;
