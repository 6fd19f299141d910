import type { SeatLock, Stored } from "../../store/repository.js";
import type { Scope } from "../context.js";
import type { AnyRecord, Change, Resource } from "./resource.js";

const LIFETIME_SECONDS = 90 * 24 * 3600;

export const expiryFrom = (now: number): number => Math.floor(now / 1000) + LIFETIME_SECONDS;

export const firstVersion = <State>(
  id: string,
  state: State,
  now: number,
  seats: readonly (SeatLock | null)[],
): Stored<State> => ({ id, version: 1, revision: 1, expiresAt: expiryFrom(now), seats, receipts: [], state });

export const exampleRecord = <State>(state: State): Stored<State> =>
  firstVersion("7d1k0zq3m8w2c5v9x4b6n0h2t", state, Date.UTC(2027, 0, 1), []);

/** A write that callers do not see as a change, so it makes nobody's `If-Match` stale. */
export const nextRevision = <R extends AnyRecord>(record: R): R => ({
  ...record,
  revision: record.revision + 1,
});

export const nextVersion = <R extends AnyRecord>(record: R, state: R["state"]): R => ({
  ...nextRevision(record),
  state,
  version: record.version + 1,
});

/** Writes what `change` makes of a record, if anything. When another write comes first, it looks again. */
export async function update<R extends AnyRecord>(
  scope: Scope,
  resource: Resource<R>,
  first: R,
  change: (record: R) => R | undefined | Promise<R | undefined>,
  by?: number,
): Promise<R> {
  for (let before = first; ; before = await resource.read(scope, first.id)) {
    const after = await change(before);
    if (!after) return before;
    const written = await resource.write(scope, { before, after, by });
    if (written) return written;
  }
}

/** Each new version keeps a record for another lifetime. */
export const renewed = <R extends AnyRecord>({ before, after }: Change<R>, now: number): R =>
  before?.version === after.version ? after : { ...after, expiresAt: Math.max(after.expiresAt, expiryFrom(now)) };

/** The same resource, in which a read first stores what has fallen `due`, such as a loss on time. */
export const settling = <R extends AnyRecord, Reason extends string>(
  resource: Resource<R, Reason>,
  due: (record: R, scope: Scope) => R | undefined | Promise<R | undefined>,
): Resource<R, Reason> => ({
  ...resource,
  read: async (scope, id) => update(scope, resource, await resource.read(scope, id), (record) => due(record, scope)),
});
