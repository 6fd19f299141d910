import { mapConcurrently } from "./concurrently.js";
import { type Item, type Key, keyAttributes, type Table, type Test, toAttribute } from "./table.js";

/** The newest that this release reads. An item has the oldest that cannot misread it, which for most is 1. */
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

/** Removes all else in a record's partition, and gives whether there was anything. */
export async function sweep(table: Table, { pk, sk }: Key): Promise<boolean> {
  const others = (await table.keysIn(pk)).filter((other) => other.sk !== sk);
  await mapConcurrently(others, (other) => table.delete(other));
  return others.length > 0;
}

/** Does the work of DynamoDB's TTL, for a local server. Gives how many items it removed. */
export async function removeExpired(table: Table, now: number): Promise<number> {
  const hasExpired: Test[] = [["expiresAt", "<=", Math.floor(now / 1000)], IS_KNOWN_FORMAT];
  const removed = await mapConcurrently(await table.keysWhere([hasExpired]), (key) => table.delete(key, [hasExpired]));
  // A writer that was killed may have added to a deleted record's partition, and a local queue forgets its message.
  for (const tombstone of await table.keysWhere([[["deletion", "present"], IS_KNOWN_FORMAT]]))
    await sweep(table, tombstone);
  return removed.filter(Boolean).length;
}
