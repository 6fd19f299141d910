import { FORMAT_VERSION, numberAttribute } from "./format.js";
import type { Key, Table } from "./table.js";

interface Addition extends Record<"amount" | "limit" | "expiresAt", number> {
  /** An addition with the same receipt as the one before it is a copy of that one, and adds nothing. */
  readonly receipt: string;
}

/** False, with nothing added, if the sum would pass `limit`. */
export async function addToCounter(
  table: Table,
  key: Key,
  { amount, limit, expiresAt, receipt }: Addition,
): Promise<boolean> {
  if (amount > limit) return false;
  const change = {
    expression: "SET expiresAt = :expiry, formatVersion = :format, receipt = :receipt ADD spent :amount",
    values: {
      ":expiry": numberAttribute(expiresAt),
      ":format": numberAttribute(FORMAT_VERSION),
      ":amount": numberAttribute(amount),
      ":receipt": { S: receipt },
    },
  };
  const condition = {
    expression: "attribute_not_exists(spent) OR spent <= :room AND receipt <> :receipt",
    values: { ":room": numberAttribute(limit - amount) },
  };
  return (await table.update(key, change, condition)) !== undefined || (await table.get(key))?.receipt?.S === receipt;
}
