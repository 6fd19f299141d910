import { test } from "vitest";

// `npm run test:release` runs the same tests as CI, at full size and with every row of their tables.

export const IS_RELEASE = Boolean(process.env.RELEASE_TESTS);

export const sized = (usually, beforeRelease) => (IS_RELEASE ? beforeRelease : usually);

/** Of rows that show one behaviour many times. */
export const someOf = (rows, count = 1) => sized(rows.slice(0, count), rows);

export const releaseTest = test.runIf(IS_RELEASE);
