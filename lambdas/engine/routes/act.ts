import { say } from "../../../contract/messages.js";
import type { SeatAccess } from "../../../contract/operation.js";
import { Problem } from "../../../contract/problem.js";
import type { Refusal } from "../../../core/refusal.js";
import { isRefusal } from "../../../core/refusal.js";
import { isStale } from "../../http/request.js";
import { Unavailable } from "../../unavailable.js";
import type { RequestContext } from "../context.js";
import { commit, load, nextVersion } from "../records/commit.js";
import { addReceipt, isKeyReused, RECEIPTS_KEPT, receiptFor } from "../records/receipts.js";
import { problemWith, represent } from "../records/representation.js";
import type { AnyRecord, Refused, Resource } from "../records/resource.js";
import type { RecordRoute } from "./route.js";
import { type Admitted, type RecordDeclaration, type Route, recordRoute } from "./route.js";

/** Pure. The new state; or the same object, if what was asked for is already so. */
export type Decide<R extends AnyRecord, Input, Reason extends string> = (
  record: R,
  input: Input,
  by: { readonly seat: number; readonly now: number },
) => R["state"] | Refusal<Reason>;

/** An action needs a seat, since its receipts are kept by token. */
export type ActionDeclaration<R, Body, Input> = RecordDeclaration<R, Body, Input> & { readonly access: SeatAccess };

export const STALE: Refused = { code: "stale_version", detail: say("stale") };
export const LOST_RACE: Refused = { code: "conflict", detail: say("lostRace") };

/**
 * The loop behind every action: the checks in the contract's order, a decision, one conditional write. A failed
 * condition sends it round again, where it finds its own receipt, or a state that refuses it. `complete` does what an
 * action changes beyond the state, and may run more than once.
 */
export async function act<R extends AnyRecord, Input, Reason extends string>(
  context: RequestContext,
  resource: Resource<R, Reason>,
  { record: first, seat, input }: Admitted<R, Input>,
  decide: Decide<R, Input, NoInfer<Reason>>,
  complete = async (next: R): Promise<R> => next,
): Promise<R> {
  const { now } = context;
  const { receiptsKept = RECEIPTS_KEPT } = resource;
  const receipt = receiptFor(context, input);
  for (let record = first; ; record = await load(context, resource)) {
    if (record.receipts.includes(receipt)) return record;
    if (isKeyReused(record.receipts, receipt)) throw new Problem("idempotency_mismatch", say("keyReused"));
    // So many writes have passed that our own could have left the ring: neither yes nor no would be honest.
    if (record.revision - first.revision > receiptsKept) throw new Unavailable("store", new Error("Outrun"));
    if (isStale(context.headers["if-match"], record.version)) throw await problemWith(context, resource, record, STALE);

    const state = decide(record, input, { seat, now });
    if (state === record.state) return record;
    const refusal = isRefusal(state) ? resource.refusals[state.refused as Reason] : undefined;
    if (record.version !== first.version && !resource.stillStands?.(first, record, seat)) {
      context.services.telemetry.count("LostRaces");
      const hasPlainerReason = refusal && refusal.code !== "illegal_move";
      if (!hasPlainerReason) throw await problemWith(context, resource, record, LOST_RACE);
    }
    if (refusal) throw await problemWith(context, resource, record, refusal);

    const after = await complete({
      ...nextVersion(resource, record, state, now),
      receipts: addReceipt(record.receipts, receipt, receiptsKept),
    });
    const written = await commit(context, resource, { before: record, after, by: seat });
    if (written) return written;
  }
}

/** A POST by which a seat changes a record, with versions and retries. Its `handle` calls `act`. */
export const actingRoute = <R extends AnyRecord, Body, Input = Body>(
  resource: Resource<R>,
  declared: ActionDeclaration<R, Body, Input> & RecordRoute<R, Body, Input>,
): Route => ({ ...recordRoute(resource, declared), kind: "act" });

/** The usual action: a decision, and then the record's view. */
export const actionRoute = <R extends AnyRecord, Reason extends string, Body, Input = Body>(
  resource: Resource<R, Reason>,
  { decide, ...declared }: ActionDeclaration<R, Body, Input> & { readonly decide: Decide<R, Input, NoInfer<Reason>> },
): Route =>
  actingRoute<R, Body, Input>(resource, {
    ...declared,
    handle: async (context, admitted) => represent(context, resource, await act(context, resource, admitted, decide)),
  });
