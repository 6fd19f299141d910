// The figures that both the server and its stack are built on.

/** Points an hour on AWS, unless the stack says otherwise. */
export const DEFAULT_ALLOWANCES = { caller: 10_000, total: 150_000 };

/** The wait on AWS after each failed delivery of a shard but the last. */
export const RETRY_SECONDS = [5, 15, 45, 120];

/** After this many failed deliveries a message becomes a dead letter. */
export const MAX_DELIVERIES = RETRY_SECONDS.length + 1;

/** Work is given up once no worker has finished anything for this long. All deliveries of a message fit within it. */
export const STALLED_AFTER_SECONDS = 30 * 60;

/** The least memory that gives a Lambda a whole core, which is what a search is short of. */
export const FULL_CORE_MB = 1769;

/** The most that a new account may allow. */
export const LEAST_MEMORY_MB = 512;

/** Of the cookie in which a browser's seats outlive its storage. */
export const MOST_COOKIE_CHARACTERS = 3000;
