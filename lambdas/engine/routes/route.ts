import { fieldsOf } from "../../../contract/fields.js";
import { say } from "../../../contract/messages.js";
import type { Operation, OperatorAccess } from "../../../contract/operation.js";
import { invalid } from "../../../contract/problem.js";
import { validate } from "../../../contract/validate.js";
import type { Language } from "../../../core/language.js";
import { parseJson } from "../../http/body.js";
import type { Reply } from "../../http/exchange.js";
import { queryOf } from "../../http/request.js";
import { charge } from "../access/allowance.js";
import { authorise } from "../access/authorise.js";
import type { RequestContext } from "../context.js";
import { represent } from "../records/representation.js";
import type { AnyRecord, Resource } from "../records/resource.js";

/** The MCP tool that a route is also offered as. Its arguments and its result are the route's own. */
export interface Tool {
  readonly name: string;
  readonly description: string;
  readonly isDestructive?: true;
  /** Fields to add to a result, which save an agent a further call. `get` gives undefined if it is refused. */
  followUp?(
    view: object,
    call: { id: string; language: Language; get(path: string): Promise<object | undefined> },
  ): Promise<object>;
}

/** An operation of the contract, with what only the server needs to know of it. */
export interface Declaration<Input = unknown> extends Operation<Input> {
  /** It may compute for long enough to hold up other requests, on a server that has only one thread for them. */
  readonly searches?: true;
  readonly tool?: Tool;
}

export interface Route extends Declaration {
  /** What it does to stored things, which decides the headers that it reads and the problems that it can give. */
  readonly kind: "plain" | "create" | "record" | "act";
  readonly resource?: Resource;
  serve(context: RequestContext): Promise<Reply>;
}

function parseInput<Input>({ body, query }: Declaration<Input>, context: RequestContext): Input {
  const parameters = queryOf(context.target);
  if (!body) return (query && validate(query, parameters)) as Input;
  // Other parameters, such as a cache's or a tracker's, ask for nothing.
  const misplaced = Object.keys(parameters).find((name) => fieldsOf(body).includes(name));
  if (misplaced) throw invalid(misplaced, say("inQuery"));
  return validate(body, parseJson(context.body));
}

export interface PlainRoute<Input> extends Declaration<Input> {
  /** It has no record, and so no seats. */
  readonly access?: OperatorAccess;
  /** In points of the caller's allowance. By default none. */
  price?(input: Input): number;
  handle(context: RequestContext, input: Input): Reply | Promise<Reply>;
}

/** A route that loads nothing: authorise, parse, charge, handle. */
export const route = <Input>(declared: PlainRoute<Input>): Route => ({
  ...declared,
  kind: "plain",
  async serve(context) {
    await authorise(context, declared.access);
    const input = parseInput(declared, context);
    await charge(context, declared.price?.(input) ?? 0);
    return declared.handle(context, input);
  },
});

export interface RecordDeclaration<R, Body, Input> extends Declaration<Body> {
  /**
   * Finishes what the schema cannot check alone, and throws a 400. It may look only at what never changes, such as a
   * code's size, or a retry could fail it.
   */
  parse?(body: Body, record: R, seat: number, context: RequestContext): Input;
  /** In points of the caller's allowance. By default none. */
  price?(record: R, input: Input, seat: number): number;
}

export interface Admitted<R, Input> {
  readonly record: R;
  /** The caller's seat, where the route asks for one. */
  readonly seat: number;
  readonly input: Input;
}

/** Read, authorise, parse. That is also the order of the refusals. */
export async function admit<R extends AnyRecord, Body, Input>(
  context: RequestContext,
  resource: Resource<R>,
  declared: RecordDeclaration<R, Body, Input>,
): Promise<Admitted<R, Input>> {
  const record = await resource.read(context, idIn(context));
  const seat = await authorise(context, declared.access, record.seats);
  const body = parseInput(declared, context);
  return {
    record,
    seat,
    input: declared.parse ? declared.parse(body, record, seat, context) : (body as unknown as Input),
  };
}

/** The id of a nested record, such as a run's game, is its parent's id, a slash, and its own. */
export const idIn = ({ params }: RequestContext): string => Object.values(params).join("/");

/** Requests that race to make the same `write` share one charge. Where each makes a costly search, each pays. */
export const chargeForWrite = (
  context: RequestContext,
  { searches }: Declaration,
  points: number,
  write: string,
): Promise<void> => charge(context, points, searches && points > 1 ? undefined : write);

export interface RecordRoute<R, Body, Input> extends RecordDeclaration<R, Body, Input> {
  /** By default it gives the record's view. */
  handle?(context: RequestContext, admitted: Admitted<R, Input>): Reply | Promise<Reply>;
}

/** A route on one record that leaves its version alone. */
export const recordRoute = <R extends AnyRecord, Body, Input = Body>(
  resource: Resource<R>,
  declared: RecordRoute<R, Body, Input>,
): Route => ({
  ...declared,
  kind: "record",
  resource,
  async serve(context) {
    const admitted = await admit(context, resource, declared);
    await charge(context, declared.price?.(admitted.record, admitted.input, admitted.seat) ?? 0);
    return declared.handle ? declared.handle(context, admitted) : represent(context, resource, admitted.record);
  },
});
