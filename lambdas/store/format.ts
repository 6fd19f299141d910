import { type Item, type Key, keyAttributes } from "./table.js";

/** Rises with any change that an older release could misread. docs/design.md says what such a change must bring. */
export const FORMAT_VERSION = 1;

/** A later release wrote the item. This one neither reads nor overwrites it. */
export class NewerFormat extends Error {
  override readonly name = "NewerFormat";

  constructor(readonly found: number) {
    super(`An item has format ${found}, and this release reads up to ${FORMAT_VERSION}`);
  }
}

/** As an `expiresAt`: the last second of the year 9999. */
export const NEVER = 253_402_300_799;

export const numberAttribute = (value: number): { N: string } => ({ N: String(value) });

/** What every item has. `expiresAt`, in seconds since the epoch, is the table's TTL attribute. */
export const itemHeader = (key: Key, expiresAt: number): Item => ({
  ...keyAttributes(key),
  formatVersion: numberAttribute(FORMAT_VERSION),
  expiresAt: numberAttribute(expiresAt),
});

export function checkFormat(item: Item): void {
  const found = Number(item.formatVersion.N);
  if (found > FORMAT_VERSION) throw new NewerFormat(found);
}

/** DynamoDB keeps expired items for days. `now` is in milliseconds. */
export const isExpired = (item: Item, now: number): boolean => Number(item.expiresAt.N) * 1000 <= now;
