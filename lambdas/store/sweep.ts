import { mapConcurrently } from "./concurrently.js";
import { IS_KNOWN_FORMAT } from "./format.js";
import type { Key, Table, Test } from "./table.js";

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
