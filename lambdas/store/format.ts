import { type Item, type Key, keyAttributes, type Test, toAttribute } from "./table.js";

/**
 * The newest format that this release reads. Each item is marked with the oldest format whose release would read it
 * correctly, which for most is 1, so that a rollback can still open them.
 */
export const FORMAT_VERSION = 3;

/** A later release wrote the item. This one neither reads nor overwrites it. */
export class NewerFormat extends Error {
  override readonly name = "NewerFormat";

  constructor(readonly found: number) {
    super(`An item has format ${found}, and this release reads up to ${FORMAT_VERSION}`);
  }
}

/** As an `expiresAt`: the last second of the year 9999. */
export const NEVER = 253_402_300_799;

export const IS_KNOWN_FORMAT: Test = ["formatVersion", "<=", FORMAT_VERSION];

/** What every item has. `expiresAt`, in seconds since the epoch, is the table's TTL attribute. */
export const itemHeader = (key: Key, expiresAt: number, format = 1): Item => ({
  ...keyAttributes(key),
  formatVersion: toAttribute(format),
  expiresAt: toAttribute(expiresAt),
});

export function checkFormat(item: Item): void {
  const found = Number(item.formatVersion.N);
  if (found > FORMAT_VERSION) throw new NewerFormat(found);
}

/** DynamoDB keeps expired items for days. `now` is in milliseconds. */
export const isExpired = (item: Item, now: number): boolean => Number(item.expiresAt.N) * 1000 <= now;
