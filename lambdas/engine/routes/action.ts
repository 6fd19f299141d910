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
  /** How many of the latest receipts are kept. It must exceed the writes that others can make while one caller retries. */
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

/** One request to act, as it was admitted. */
interface Request<R extends AnyRecord, Reason extends string, Body, Input> {
  readonly context: RequestContext;
  readonly resource: Resource<R, Reason>;
  readonly action: Action<R, Reason, Body, Input>;
  readonly races: Races<R["state"]>;
  /** The record as it was first read. */
  readonly first: R;
  readonly seat: number;
  readonly input: Input;
  readonly receipt: string;
}

/** A refusal carries the record's view, so that the caller need not read it again. */
async function refusalOf<R extends AnyRecord, Reason extends string, Body, Input>(
  { context, resource }: Request<R, Reason, Body, Input>,
  record: R,
  refused: Refused,
): Promise<Problem> {
  return refusalWith(await represent(context, resource, record), refused);
}

/** Throws unless the request may be decided on this record. The checks are in the order that the API promises. */
async function checkMayAct<R extends AnyRecord, Reason extends string, Body, Input>(
  request: Request<R, Reason, Body, Input>,
  record: R,
): Promise<void> {
  const { context, action, races, first, receipt } = request;
  // After this many writes our own receipt could have been pushed out, so we cannot tell whether we have acted.
  if (record.revision - first.revision > races.receiptsKept) throw new Unavailable("store", new Error("Outrun"));
  // The write that won the race may have spent this token.
  if (record !== first) await authorise(context, action.access, record.seats);
  if (isKeyReused(record.receipts, receipt)) throw new Problem("idempotency_mismatch", say("keyReused"));
  if (isStale(context.headers["if-match"], record.version)) throw await refusalOf(request, record, STALE);
}

/** The state to write, or undefined if there is nothing to change. It throws if the action is refused. */
async function decide<R extends AnyRecord, Reason extends string, Body, Input>(
  request: Request<R, Reason, Body, Input>,
  record: R,
): Promise<R["state"] | undefined> {
  const { context, resource, action, races, first, seat, input } = request;
  const decision = action.decide(record, input, { seat, now: context.now });
  if (decision === record.state) return undefined;
  const refused = isRefusal(decision) ? resource.refusals[decision.refused as Reason] : undefined;

  const hasLostRace = record.version !== first.version && !races.stillStands(first.state, record.state, seat);
  if (hasLostRace) {
    context.services.telemetry.count("LostRaces");
    // "It is not your turn" tells the loser more than "conflict" does. "Illegal" would blame a move that was legal when sent.
    const hasPlainerReason = refused !== undefined && refused.code !== "illegal_move";
    throw await refusalOf(request, record, hasPlainerReason ? refused : LOST_RACE);
  }
  if (refused) throw await refusalOf(request, record, refused);
  return decision;
}

/**
 * The loop behind every action: check, decide, pay once, and make one conditional write. If another write came first,
 * the record is read again. Either it holds this request's receipt, or everything is checked and decided again.
 */
async function act<R extends AnyRecord, Reason extends string, Body, Input>(
  request: Request<R, Reason, Body, Input>,
): Promise<R> {
  const { context, resource, action, races, first, seat, input, receipt } = request;
  let record = first;
  let hasPaid = false;
  while (!record.receipts.includes(receipt)) {
    await checkMayAct(request, record);
    const state = await decide(request, record);
    if (!state) return record;

    if (!hasPaid) {
      const points = action.price?.(record, input, seat) ?? 0;
      await chargeForWrite(context, action, points, `${record.id}/${record.version}`);
      hasPaid = true;
    }

    const next = { ...nextVersion(record, state), receipts: addReceipt(record.receipts, receipt, races.receiptsKept) };
    const after = action.complete ? await action.complete(context, next, seat) : next;
    const written = await resource.write(context, { before: record, after, by: seat });
    if (written) return written;
    record = await resource.read(context, first.id);
  }
  return record;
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
    const { record: first, seat, input } = admitted;
    const races = action.races ?? ONE_AT_A_TIME;
    const receipt = receiptFor(context, input);
    const record = await act({ context, resource, action, races, first, seat, input, receipt });
    return action.reply ? action.reply(context, record, admitted) : represent(context, resource, record);
  },
});
