import { itemHeader } from "./format.js";
import { IS_ABSENT, type Table, toAttribute } from "./table.js";

const KEY = { pk: "workers", sk: "heartbeat" };
const KEPT_SECONDS = 24 * 3600;

/** Notes that a worker has finished something. `now` is in milliseconds since the epoch. */
export async function noteHeartbeat(table: Table, now: number): Promise<void> {
  const item = { ...itemHeader(KEY, Math.floor(now / 1000) + KEPT_SECONDS), beatAt: toAttribute(now) };
  await table.put(item, [IS_ABSENT, [["beatAt", "<", now]]]);
}

export const lastHeartbeat = async (table: Table): Promise<number> => Number((await table.get(KEY))?.beatAt.N ?? 0);
