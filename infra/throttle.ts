export const DEFAULT_REQUESTS_PER_SECOND = 20;

/** At the default rate it is 200, which lets a class load the page together. */
export const burstFor = (rate: number): number => Math.ceil(Math.max(5 * rate, Math.min(10 * rate, 200)));
