import type { Operation } from "../../../contract/operation.js";
import { notFound, Problem } from "../../../contract/problem.js";
import type { Language } from "../../../core/language.js";
import type { Reply } from "../../http/exchange.js";
import type { SeatLock, Stored } from "../../store/repository.js";
import { isMetered } from "../access/allowance.js";
import { grant } from "../access/authorise.js";
import { derivedId, hashToken, randomId } from "../access/tokens.js";
import type { RequestContext } from "../context.js";
import { creationKey, requestAsSent } from "../records/idempotency.js";
import { plainView, represent } from "../records/representation.js";
import { type AnyRecord, Deleted, type Resource } from "../records/resource.js";
import { firstVersion } from "../records/versions.js";
import { chargeForWrite, type PlainRoute, type Route, route } from "./route.js";

export interface Beginning {
  /** For when the input gives none. */
  readonly seed: string;
  readonly language: Language;
  readonly now: number;
  readonly threads: number;
}

export interface Creation<State, Input> extends Omit<PlainRoute<Input>, "handle"> {
  /** In points of the caller's allowance. By default 1. */
  price?(input: Input): number;
  /** Throws a 400 for what the schema cannot check alone. It comes before the price is taken. */
  check?(input: Input): unknown;
  /** The first state. */
  start(input: Input, beginning: Beginning): State;
  /** By seat, what its lock holds beside the token's hash; null for a computer. By default, the one seat 0. */
  seats?(state: State): readonly (Omit<SeatLock, "hash"> | null)[];
  /** The seat whose view the creator gets. By default 0. */
  creatorIn?(state: State): number | null;
  /** What must follow the write. A retry does it again, since the first attempt may have died in between. */
  afterwards?(context: RequestContext, record: Stored<State>): Promise<void>;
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
  const asked = requestAsSent(input, context, creation.keyedDefaults);
  const derive = (purpose: string): string => derivedId(secret, context.operation, asked, purpose);
  const id = derive("id");
  const tokenOf = (seat: number): string => derive(`token ${seat}`);
  const findEarlier = (): Promise<Stored<State> | undefined> =>
    resource.read(context, id).catch((error: unknown) => {
      if (error instanceof Deleted || !(error instanceof Problem)) throw error;
      return undefined;
    });

  async function store(): Promise<Stored<State> | undefined> {
    await chargeForWrite(context, creation, creation.price?.(input) ?? 1, id);
    const state = creation.start(input, { seed: randomId(), language, now, threads: services.threads });
    const locks = (creation.seats?.(state) ?? [{}]).map(
      (lock, seat) => lock && { hash: hashToken(tokenOf(seat)), ...lock },
    );
    const stored = await resource.write(context, { after: firstVersion(id, state, now, locks) });
    if (stored) services.telemetry.count("Created");
    return stored;
  }

  // A retry is not charged again, so where there are allowances it is looked for first.
  const known = creationKey(context) && (await isMetered(context)) ? await findEarlier() : undefined;
  const made = known ? undefined : await store();
  const record = made ?? known ?? (await findEarlier());
  // This key's earlier record has expired, but the table still holds it, so the new one needs another id.
  if (!record) return create(context, resource, creation, input, derivedId(secret, "again"));
  await creation.afterwards?.(context, record);

  const ownSeat = creation.creatorIn ? creation.creatorIn(record.state) : 0;
  const { body, etag } = made
    ? plainView(context, resource, made, ownSeat)
    : await represent(context, resource, record, ownSeat);
  const access = record.seats.flatMap((lock, seat) =>
    lock ? [grant(context, resource.name, id, seat, tokenOf(seat))] : [],
  );
  return { body: { ...body, access }, etag, headers: { Location: `${creation.path.split("/", 3).join("/")}/${id}` } };
}

export const creationRoute = <State extends object, Input>(
  resource: Resource<Stored<State>>,
  creation: Creation<State, Input>,
): Route => ({
  ...route({
    ...creation,
    price: undefined,
    handle(context, input) {
      creation.check?.(input);
      return create(context, resource, creation, input);
    },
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
    async handle(context) {
      if (!(await resource.remove(context, context.params.id))) throw notFound();
      return {};
    },
  });
