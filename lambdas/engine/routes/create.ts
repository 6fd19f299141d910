import type { Operation } from "../../../contract/operation.js";
import { notFound, Problem } from "../../../contract/problem.js";
import type { Language } from "../../../core/language.js";
import type { Reply } from "../../http/exchange.js";
import type { SeatLock, Stored } from "../../store/repository.js";
import { isMetered, paying } from "../access/allowance.js";
import { grant } from "../access/authorise.js";
import { derivedId, hashToken, isId, randomId } from "../access/tokens.js";
import type { RequestContext } from "../context.js";
import { commit, firstVersion, load } from "../records/commit.js";
import { creationKey } from "../records/receipts.js";
import { type Representation, represent, show } from "../records/representation.js";
import type { AnyRecord, Resource } from "../records/resource.js";
import type { PlainRoute } from "./route.js";
import { type Route, route } from "./route.js";

export interface Beginning {
  /** For when the input gives none. */
  readonly seed: string;
  readonly language: Language;
  readonly now: number;
  readonly threads: number;
}

export interface Creation<State, Input> extends Omit<PlainRoute<Input>, "handle"> {
  /** In points of the caller's allowance. By default 1. */
  cost?(input: Input): number;
  /** The first state. It may throw a 400. */
  start(input: Input, beginning: Beginning): State;
  /** By seat, what its lock holds beside the token's hash; null for a computer. By default, the one seat 0. */
  seats?(state: State): readonly (Omit<SeatLock, "hash"> | null)[];
}

/** A retry is never refused. If the caller cannot pay for the other items of the view, it goes without them. */
async function viewAgain<R extends AnyRecord>(
  context: RequestContext,
  resource: Resource<R>,
  id: string,
  seat: number | null,
): Promise<Representation> {
  const record = await load(context, resource, id);
  try {
    return await paying(context, resource.pointsToGather?.(record) ?? 0, () =>
      represent(context, resource, record, seat),
    );
  } catch (error) {
    if (error instanceof Problem && error.code === "rate_limited") return show(context, resource, record, seat);
    throw error;
  }
}

/**
 * Stores something new, and hands out its tokens. The id and the tokens are derived from a secret: the caller's key,
 * if it is a random UUID. So a retry meets the record that it made, and gets the same tokens though none is stored.
 */
async function create<State extends object, Input>(
  context: RequestContext,
  resource: Resource<Stored<State>>,
  creation: Creation<State, Input>,
  input: Input,
  secret = creationKey(context) ?? context.nonce,
): Promise<Reply> {
  const { services, language, now } = context;
  const derive = (purpose: string): string => derivedId(secret, context.operation, JSON.stringify(input), purpose);
  const id = derive("id");
  const tokenOf = (seat: number): string => derive(`token ${seat}`);
  const findEarlier = (): Promise<Stored<State> | undefined> => resource.repository(services.table).read(id, now);
  const price = creation.cost?.(input) ?? 1;

  async function store(): Promise<Stored<State> | undefined> {
    const state = creation.start(input, {
      seed: services.newSeed?.() ?? randomId(),
      language,
      now,
      threads: services.threads,
    });
    const locks = (creation.seats?.(state) ?? [{}]).map(
      (lock, seat) => lock && { hash: hashToken(tokenOf(seat)), ...lock },
    );
    const stored = await commit(context, resource, { after: firstVersion(id, state, now, locks) });
    if (stored) services.telemetry.count("Created");
    // A copy of this request came first, and paid. Only a search was done twice.
    else context.bill.used = creation.searches ? price - 1 : 0;
    return stored;
  }

  // A retry is not charged again, so where there are allowances it is looked for first.
  const known = creationKey(context) && (await isMetered(context)) ? await findEarlier() : undefined;
  const made = known ? undefined : await paying(context, price, store);
  const record = made ?? known ?? (await findEarlier());
  // What this key made has expired, though the table still holds it.
  if (!record) return create({ ...context, bill: {} }, resource, creation, input, derivedId(secret, "again"));
  // The first attempt may have died between its write and what follows.
  if (!made && record.revision === 1) await resource.afterCommit?.(context, { after: record });

  // With several seats, the creator is none of them in particular.
  const ownSeat = record.seats.length === 1 ? 0 : null;
  const { body, etag } = made
    ? show(context, resource, made, ownSeat)
    : await viewAgain({ ...context, bill: {} }, resource, id, ownSeat);
  const access = record.seats.flatMap((lock, seat) =>
    lock ? [grant(context, resource.name, id, seat, tokenOf(seat))] : [],
  );
  return { body: { ...body, access }, etag, headers: { Location: `${creation.path.split("/", 3).join("/")}/${id}` } };
}

export const creationRoute = <State extends object, Input>(
  resource: Resource<Stored<State>>,
  creation: Creation<State, Input>,
): Route => ({
  ...route({ ...creation, cost: undefined, handle: (context, input) => create(context, resource, creation, input) }),
  kind: "create",
  resource,
});

/** It loads nothing, so it also removes what has expired, and finishes a deletion that was cut short. */
export const deletionRoute = <R extends AnyRecord>(
  resource: Resource<R>,
  operation: Operation & { access: "operator" },
): Route =>
  route({
    ...operation,
    async handle({ services, params: { id } }) {
      if (!isId(id) || !(await resource.repository(services.table).remove(id))) throw notFound();
      return {};
    },
  });
