import type { Operation } from "../../../contract/operation.js";
import { notFound } from "../../../contract/problem.js";
import type { Language } from "../../../core/language.js";
import type { Reply } from "../../http/exchange.js";
import type { SeatLock, Stored } from "../../store/repository.js";
import { grant } from "../access/authorise.js";
import { derivedId, hashToken, isId, randomId } from "../access/tokens.js";
import type { RequestContext } from "../context.js";
import { commit, firstVersion, load } from "../records/commit.js";
import { creationKey } from "../records/receipts.js";
import { represent, show } from "../records/representation.js";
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
  const state = creation.start(input, {
    seed: services.newSeed?.() ?? randomId(),
    language,
    now,
    threads: services.threads,
  });
  const seats = creation.seats?.(state) ?? [{}];
  const derive = (purpose: string): string => derivedId(secret, context.operation, JSON.stringify(input), purpose);
  const id = derive("id");
  const tokens = seats.map((_, seat) => derive(`token ${seat}`));
  const locks = seats.map((lock, seat) => lock && { hash: hashToken(tokens[seat]), ...lock });
  const record = firstVersion(id, state, now, locks);
  // With several seats, the creator is none of them in particular.
  const ownSeat = seats.length === 1 ? 0 : null;
  const isNew = await commit(context, resource, { after: record });
  if (isNew) services.telemetry.count("Created");
  else {
    const earlier = await resource.repository(services.table).read(id, now);
    // What this key made has expired, though the table still holds it.
    if (!earlier) return create(context, resource, creation, input, derivedId(secret, "again"));
    // The first attempt may have died between its write and what follows.
    if (earlier.revision === 1) await resource.afterCommit?.(context, { after: earlier });
  }
  const { body, etag } = isNew
    ? show(context, resource, record, ownSeat)
    : await represent(context, resource, await load(context, resource, id), ownSeat);
  const access = seats.flatMap((lock, seat) => (lock ? [grant(context, resource.name, id, seat, tokens[seat])] : []));
  return { body: { ...body, access }, etag, headers: { Location: `${creation.path.split("/", 3).join("/")}/${id}` } };
}

export const creationRoute = <State extends object, Input>(
  resource: Resource<Stored<State>>,
  creation: Creation<State, Input>,
): Route => ({
  ...route({
    cost: () => 1,
    ...creation,
    handle: (context, input) => create(context, resource, creation, input),
  }),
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
