import type { Key, Table } from "./table.js";

interface Addition extends Record<"amount" | "limit" | "expiresAt", number> {
  /** An addition with the same receipt as the one before it is a copy of that one, and adds nothing. */
  readonly receipt: string;
}

/** False, with nothing added, if the sum would pass `limit`. */
export async function addToCounter(table: Table, key: Key, addition: Addition): Promise<boolean> {
  const { amount, limit, expiresAt, receipt } = addition;
  if (amount > limit) return false;
  const update = { set: { expiresAt, formatVersion: 1, receipt }, add: { spent: amount } };
  const isAdded = await table.update(key, update, [
    [["spent", "absent"]],
    [
      ["spent", "<=", limit - amount],
      ["receipt", "<>", receipt],
    ],
  ]);
  return isAdded || (await table.get(key))?.receipt?.S === receipt;
}
