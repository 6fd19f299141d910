import { FORMAT_VERSION, itemHeader } from "./format.js";
import { IS_ABSENT, type Key, type Table, toAttribute } from "./table.js";

/** A time at which to look at a record. What is then to be done is in the record, so a timer too many does no harm. */
export interface Timer {
  /** In milliseconds since the epoch. */
  readonly at: number;
  readonly feature: string;
  readonly id: string;
  /** The revision that the record will have after the write that this timer is for. The timer is stored first. */
  readonly revision: number;
}

const PARTITION = "timers";
/** The most that one round takes. */
const PAGE = 1000;

const sortable = (time: number): string => String(Math.floor(time)).padStart(15, "0");

const keyOf = ({ at, feature, id }: Timer): Key => ({ pk: PARTITION, sk: `${sortable(at)}#${feature}#${id}` });

export async function addTimer(table: Table, timer: Timer, expiresAt: number): Promise<void> {
  const item = { ...itemHeader(keyOf(timer), expiresAt), revision: toAttribute(timer.revision) };
  await table.put(item, [IS_ABSENT, [["revision", "<", timer.revision]]]);
}

export const removeTimer = (table: Table, timer: Timer): Promise<boolean> => table.delete(keyOf(timer));

/** The soonest first. */
export async function timersUntil(table: Table, time: number, most = PAGE): Promise<Timer[]> {
  const items = await table.firstBefore({ pk: PARTITION, sk: sortable(time + 1) }, most);
  return items.flatMap(({ sk, revision, formatVersion }) => {
    const [at, feature, id] = (sk.S ?? "").split("#");
    return Number(formatVersion.N) > FORMAT_VERSION
      ? []
      : { at: Number(at), feature, id, revision: Number(revision.N) };
  });
}
