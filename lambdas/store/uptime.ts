import type { Stop } from "../../core/match.js";
import { itemHeader, NEVER, numberAttribute } from "./format.js";
import type { Table } from "./table.js";

/** What a local server notes of itself, so that it can tell how long it was stopped. */
export interface Uptime {
  /** In milliseconds since the epoch. */
  readonly aliveAt: number;
  readonly stops: readonly Stop[];
}

const KEY = { pk: "server", sk: "uptime" };

export async function readUptime(table: Table): Promise<Uptime | undefined> {
  const item = await table.get(KEY);
  return item && { aliveAt: Number(item.aliveAt.N), stops: JSON.parse(item.stops.S ?? "[]") };
}

export async function writeUptime(table: Table, { aliveAt, stops }: Uptime): Promise<void> {
  const at = numberAttribute(aliveAt);
  const isLatest = { expression: "attribute_not_exists(pk) OR aliveAt <= :at", values: { ":at": at } };
  await table.put({ ...itemHeader(KEY, NEVER), aliveAt: at, stops: { S: JSON.stringify(stops) } }, isLatest);
}
