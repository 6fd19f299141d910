import { itemHeader, NEVER } from "./format.js";
import { IS_ABSENT, type Table } from "./table.js";

const known = new WeakMap<Table, Map<string, string>>();

/** A secret that is made on first use, and then shared by all the servers of one table. */
export async function sharedSecret(table: Table, name: string, make: () => string, expiresAt = NEVER): Promise<string> {
  const cache = known.get(table) ?? new Map<string, string>();
  known.set(table, cache);
  const key = { pk: `secret#${name}`, sk: "secret" };
  for (;;) {
    const value = cache.get(name) ?? (await table.get(key))?.secret.S;
    if (value !== undefined) {
      cache.set(name, value);
      return value;
    }
    await table.put({ ...itemHeader(key, expiresAt), secret: { S: make() } }, [IS_ABSENT]);
  }
}
