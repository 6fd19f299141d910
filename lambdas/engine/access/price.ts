/** What a request uses, beyond what every request does. */
export interface Usage {
  /** Consistent reads of 4 KB. */
  readonly reads?: number;
  /** Writes of 1 KB. */
  readonly writes?: number;
  /** Of the function's time. */
  readonly ms?: number;
  readonly bytesOut?: number;
}

/** In millionths of a dollar. docs/cost.md has the prices that these come from. */
export const PRICES = { read: 0.125, write: 0.625, ms: 0.023, byteOut: 0.00009, point: 4 };

/** A response of this size is ordinary: the page's script, or the view of the longest game. */
export const FREE_BYTES_OUT = 64_000;

/** Whole points, so that what costs less than one is free. */
export const pointsFor = ({ reads = 0, writes = 0, ms = 0, bytesOut = 0 }: Usage): number =>
  Math.floor((reads * PRICES.read + writes * PRICES.write + ms * PRICES.ms + bytesOut * PRICES.byteOut) / PRICES.point);

/** Points an hour on AWS, unless the stack says otherwise. */
export const DEFAULT_ALLOWANCES = { caller: 10_000, total: 150_000 };
