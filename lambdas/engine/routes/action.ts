import { say } from "../../../contract/messages.js";
import type { SeatAccess } from "../../../contract/operation.js";
import { Problem } from "../../../contract/problem.js";
import { isRefusal, type Refusal } from "../../../core/refusal.js";
import type { Reply } from "../../http/exchange.js";
import { isStale } from "../../http/request.js";
import { Unavailable } from "../../unavailable.js";
import { authorise } from "../access/authorise.js";
import type { RequestContext } from "../context.js";
import { addReceipt, isKeyReused, RECEIPTS_KEPT, receiptFor } from "../records/receipts.js";
import { refusalWith, represent } from "../records/representation.js";
import type { AnyRecord, Refused, Resource } from "../records/resource.js";
import { nextVersion } from "../records/versions.js";
import { type Admitted, admit, chargeForWrite, type RecordDeclaration, type Route } from "./route.js";

/** How actions on one record meet each other. */
export interface Races<State> {
  /** Whether an action that lost a race from `first` may be decided again on `latest`. */
  stillStands(first: State, latest: State, seat: number): boolean;
  /** Enough to outlast all that others may do while one caller retries. */
  readonly receiptsKept: number;
}

const ONE_AT_A_TIME: Races<object> = { stillStands: () => false, receiptsKept: RECEIPTS_KEPT };

export interface Action<R extends AnyRecord, Reason extends string, Body, Input>
  extends RecordDeclaration<R, Body, Input> {
  /** An action needs a seat, since its receipts are kept by token. */
  readonly access: SeatAccess;
  /** Pure. The new state; or the same object, if what was asked for is already so. */
  decide(record: R, input: Input, by: { readonly seat: number; readonly now: number }): R["state"] | Refusal<Reason>;
  /** Does what the action changes beyond the state, just before the write. It may run more than once. */
  complete?(context: RequestContext, next: R, seat: number): Promise<R>;
  /** By default the record's view. */
  reply?(context: RequestContext, record: R, admitted: Admitted<R, Input>): Promise<Reply>;
  readonly races?: Races<R["state"]>;
}

export const STALE: Refused = { code: "stale_version", detail: say("stale") };
export const LOST_RACE: Refused = { code: "conflict", detail: say("lostRace") };

/**
 * The loop behind every action: the checks in the contract's order, a decision, its price, one conditional write. A
 * failed condition sends it round again, where it finds its own receipt, or else everything is decided again.
 */
async function act<R extends AnyRecord, Reason extends string, Body, Input>(
  context: RequestContext,
  resource: Resource<R, Reason>,
  action: Action<R, Reason, Body, Input>,
  { record: first, seat, input }: Admitted<R, Input>,
): Promise<R> {
  const { stillStands, receiptsKept } = action.races ?? ONE_AT_A_TIME;
  const receipt = receiptFor(context, input);
  let hasPaid = false;
  for (let record = first; ; record = await resource.read(context, first.id)) {
    const refuse = async (refused: Refused): Promise<Problem> =>
      refusalWith(await represent(context, resource, record), refused);
    if (record.receipts.includes(receipt)) return record;
    // So many writes have passed that our own could have left the ring: neither yes nor no would be honest.
    if (record.revision - first.revision > receiptsKept) throw new Unavailable("store", new Error("Outrun"));
    // The write that came first may have spent this token.
    if (record !== first) await authorise(context, action.access, record.seats);
    if (isKeyReused(record.receipts, receipt)) throw new Problem("idempotency_mismatch", say("keyReused"));
    if (isStale(context.headers["if-match"], record.version)) throw await refuse(STALE);

    const state = action.decide(record, input, { seat, now: context.now });
    if (state === record.state) return record;
    const refusal = isRefusal(state) ? resource.refusals[state.refused as Reason] : undefined;
    if (record.version !== first.version && !stillStands(first.state, record.state, seat)) {
      context.services.telemetry.count("LostRaces");
      const hasPlainerReason = refusal && refusal.code !== "illegal_move";
      if (!hasPlainerReason) throw await refuse(LOST_RACE);
    }
    if (refusal) throw await refuse(refusal);

    if (!hasPaid)
      await chargeForWrite(context, action, action.price?.(record, input, seat) ?? 0, `${record.id}/${record.version}`);
    hasPaid = true;
    const next = { ...nextVersion(record, state), receipts: addReceipt(record.receipts, receipt, receiptsKept) };
    const after = (await action.complete?.(context, next, seat)) ?? next;
    const written = await resource.write(context, { before: record, after, by: seat });
    if (written) return written;
  }
}

/** A POST by which a seat changes a record, with versions and retries. */
export const actionRoute = <R extends AnyRecord, Reason extends string, Body, Input = Body>(
  resource: Resource<R, Reason>,
  action: Action<R, NoInfer<Reason>, Body, Input>,
): Route => ({
  ...action,
  kind: "act",
  resource,
  async serve(context) {
    const admitted = await admit(context, resource, action);
    const record = await act(context, resource, action, admitted);
    return action.reply ? action.reply(context, record, admitted) : represent(context, resource, record);
  },
});
