// Types alone, which leave nothing in a bundle. So the page is checked against the contract, and never loads it.

import type * as z from "zod";
import type { arenaOperations } from "../contract/arena/routes.js";
import type { benchmarksOperations } from "../contract/benchmarks/routes.js";
import type { duelOperations } from "../contract/duel/routes.js";
import type { marblesOperations } from "../contract/marbles/routes.js";
import type { MatchView } from "../contract/match/schemas.js";
import type { noelOperations } from "../contract/noel/routes.js";
import type { Access, LazySchema } from "../contract/operation.js";
import type { pollOperation, serviceOperations } from "../contract/service/routes.js";

type ValueOf<Table> = Table extends unknown ? Table[keyof Table] : never;

interface Schemas {
  marbles: typeof marblesOperations.get.response;
  noel: typeof noelOperations.getNoel.response;
  duel: typeof duelOperations.get.response;
  benchmarks: typeof benchmarksOperations.getBenchmark.response;
  arena: typeof arenaOperations.getReport.response;
}

type Operation =
  | ValueOf<
      | typeof marblesOperations
      | typeof duelOperations
      | typeof noelOperations
      | typeof benchmarksOperations
      | typeof arenaOperations
      | typeof serviceOperations
    >
  | ReturnType<typeof pollOperation<Omit<Schemas, "arena">>>;

type Routes = { [Each in Operation as `${Each["method"]} ${Each["path"]}`]: Each };

/** Such as `POST /v1/marbles/{id}/moves`. */
export type Route = keyof Routes;

type ViewIn<Schema> = Schema extends LazySchema<infer Loaded> ? z.output<Loaded> : string;

export type WithAccess<View> = View & { readonly access: Access[] };

export type ReplyOf<R extends Route> = R extends unknown
  ? Routes[R] extends { response: infer Schema }
    ? Routes[R] extends { grantsAccess: true }
      ? WithAccess<ViewIn<Schema>>
      : ViewIn<Schema>
    : undefined
  : never;

export type BodyOf<R extends Route> = R extends unknown
  ? Routes[R] extends { body: infer Body }
    ? z.input<Body>
    : never
  : never;

/** What a route must be given: its path's parameters, and its body or query. */
export type InputOf<R extends Route> = (R extends `${string}{id}${string}` ? { readonly id: string } : unknown) &
  (R extends `${string}{n}${string}` ? { readonly n: number } : unknown) &
  ([BodyOf<R>] extends [never] ? { readonly body?: never } : { readonly body: BodyOf<R> }) &
  (Routes[R] extends { query: infer Query } ? { readonly query?: z.input<Query> } : unknown);

/** By its name in a link to the page. */
export type Views = { [Name in keyof Schemas]: ViewIn<Schemas[Name]> };
export type Kind = keyof Views;

/** A kind's segment in the API's paths. */
export type Collection<K extends Kind> = K extends "duel" ? "duels" : K;

/** The POSTs under one of a kind's ids, such as `moves`, with their bodies. */
export type ActionsOf<K extends Kind> = {
  [R in Route as R extends `POST /v1/${Collection<K>}/{id}/${infer Action}` ? Action : never]: BodyOf<R>;
};

/** The two-player games. */
export type MatchKind = { [K in Kind]: Views[K] extends MatchView ? K : never }[Kind];
