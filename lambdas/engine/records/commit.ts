import { notFound } from "../../../contract/problem.js";
import type { SeatLock, Stored } from "../../store/repository.js";
import { isId } from "../access/tokens.js";
import type { RequestContext, Scope } from "../context.js";
import type { AnyRecord, Change, Resource } from "./resource.js";

const LIFETIME_SECONDS = 90 * 24 * 3600;

const expiryFrom = (now: number): number => Math.floor(now / 1000) + LIFETIME_SECONDS;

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

export const nextVersion = <R extends AnyRecord>(
  { renews }: Resource<R>,
  record: R,
  state: R["state"],
  now: number,
): R => ({
  ...record,
  state,
  version: record.version + 1,
  revision: record.revision + 1,
  expiresAt: renews ? expiryFrom(now) : record.expiresAt,
});

/** The one way that a record is written. Gives what was written, or undefined if another write came first. */
export async function commit<R extends AnyRecord>(
  scope: Scope,
  resource: Resource<R>,
  change: Change<R>,
): Promise<R | undefined> {
  const after = (await resource.beforeCommit?.(scope, change)) ?? change.after;
  if (!(await resource.repository(scope.services.table).write(after, change.before))) return undefined;
  await resource.afterCommit?.(scope, { ...change, after });
  return after;
}

/** Commits what `change` makes of a record, if anything. When another write comes first, it looks again. */
export async function update<R extends AnyRecord>(
  scope: Scope,
  resource: Resource<R>,
  first: R,
  change: (record: R) => R | undefined | Promise<R | undefined>,
  readAgain: () => Promise<R>,
  by?: number,
): Promise<R> {
  for (let before = first; ; before = await readAgain()) {
    const after = await change(before);
    if (!after) return before;
    const written = await commit(scope, resource, { before, after, by });
    if (written) return written;
  }
}

/** A record as it is stored. Throws a 404 if there is none. */
export async function reread<R extends AnyRecord>(
  { services, now }: Scope,
  resource: Resource<R>,
  id: string,
): Promise<R> {
  const record = isId(id) && (await resource.repository(services.table).read(id, now));
  if (!record) throw notFound();
  return record as R;
}

export const find = <R extends AnyRecord>(context: RequestContext, resource: Resource<R>, id: string): Promise<R> =>
  resource.find?.(context, id) ?? reread(context, resource, id);

/** Stores whatever time has done to a record. */
export function settle<R extends AnyRecord>(
  context: Scope,
  resource: Resource<R>,
  first: R,
  readAgain: () => Promise<R>,
): Promise<R> {
  async function applyDue(record: R): Promise<R | undefined> {
    const state = await resource.due?.(record, context);
    return state && nextVersion(resource, record, state, context.now);
  }
  return update(context, resource, first, applyDue, readAgain);
}

/** The record as of now. Throws a 404 if there is none. */
export async function load<R extends AnyRecord>(
  context: RequestContext,
  resource: Resource<R>,
  id = context.params.id,
): Promise<R> {
  const read = (): Promise<R> => find(context, resource, id);
  return settle(context, resource, await read(), read);
}
