import type { Match } from "../../core/match.js";
import type { WorkerServices } from "../../lambdas/engine/context.js";
import { nextVersion, update } from "../../lambdas/engine/records/versions.js";
import { FEATURES } from "../../lambdas/features/index.js";
import { mapConcurrently } from "../../lambdas/store/concurrently.js";
import { IS_KNOWN_FORMAT } from "../../lambdas/store/format.js";
import type { Item } from "../../lambdas/store/table.js";

// Release 2.0.0 listed its stops, and put a game's clocks back for them only when the game was next read.

type OldMatch = Match & { readonly resumedAt?: number };

function afterStop(game: OldMatch, { from, to }: { from: number; to: number }): OldMatch {
  function putOff(deadline: number): number {
    const stoodFrom = Math.max(from, deadline - 1000 * (game.turnSeconds ?? 0), game.resumedAt ?? 0);
    return stoodFrom < Math.min(to, deadline) ? deadline + to - stoodFrom : deadline;
  }
  const { deadline, deadlines } = game;
  if (![deadline, ...(deadlines ?? [])].some((time) => time && putOff(time) !== time)) return game;
  const clocks = { deadline: deadline && putOff(deadline), deadlines: deadlines?.map((time) => time && putOff(time)) };
  return { ...game, ...clocks, resumedAt: to };
}

/** Gives every game the time that it is still owed. The clock's first beat then drops the list. */
export async function settleOldStops(services: WorkerServices, clockItem?: Item): Promise<void> {
  const stops: { from: number; to: number }[] = JSON.parse(clockItem?.stops?.S ?? "[]");
  if (stops.length === 0) return;
  // `now` is before every deadline, which keeps a read from storing a loss on time before the game has its time back.
  const scope = { services, now: 0 };
  await mapConcurrently(
    await services.table.keysWhere([[["sk", "=", "game"], ["revision", "present"], IS_KNOWN_FORMAT]]),
    async ({ pk }) => {
      const [kind, id] = pk.split("#");
      const resource = FEATURES.find(({ name }) => name === kind)?.polled;
      if (!resource) return;
      await update(scope, resource, await resource.read(scope, id), (record) => {
        const state = stops.reduce(afterStop, record.state as OldMatch);
        return state === record.state ? undefined : nextVersion(record, state);
      });
    },
  );
}
