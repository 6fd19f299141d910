import type { Stop } from "../../core/match.js";
import type { Table } from "../../lambdas/store/table.js";
import type { Uptime } from "../../lambdas/store/uptime.js";
import { readUptime, writeUptime } from "../../lambdas/store/uptime.js";

const BEAT_MS = 20_000;
/** A longer silence than this is a stop, whether the process ended or the machine slept. */
const SHORTEST_STOP_MS = 30_000;
/** A game that has not changed for this long has expired. */
const KEPT_MS = 91 * 86_400_000;
const MOST_KEPT = 1000;

export interface StopWatch {
  stops(): readonly Stop[];
  close(): Promise<void>;
}

/** Notes in the table that the server is running, and so finds the times when it was not. */
export async function watchStops(table: Table, lastWrite = Date.now()): Promise<StopWatch> {
  let uptime: Uptime = (await readUptime(table)) ?? { aliveAt: lastWrite, stops: [] };
  // A note that fails is made again with the next beat.
  const save = (): Promise<void> => writeUptime(table, uptime).catch(() => undefined);

  /** It looks at the time itself, since after a sleep a request may come before the next beat. */
  function stops(): readonly Stop[] {
    const [from, to] = [uptime.aliveAt, Date.now()];
    const hasStopped = to - from >= SHORTEST_STOP_MS;
    const recent = (): Stop[] => uptime.stops.filter((stop) => stop.to > to - KEPT_MS).slice(-MOST_KEPT);
    uptime = { aliveAt: to, stops: hasStopped ? [...recent(), { from, to }] : uptime.stops };
    if (hasStopped) void save();
    return uptime.stops;
  }

  function beat(): Promise<void> {
    stops();
    return save();
  }
  await beat();
  const beating = setInterval(beat, BEAT_MS);
  return {
    stops,
    close() {
      clearInterval(beating);
      return beat();
    },
  };
}
