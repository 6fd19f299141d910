import type * as z from "zod";

/** Only the OpenAPI document and MCP need response schemas, so they are built on first use and do not slow a cold start. */
export type LazySchema<Schema extends z.ZodType = z.ZodType> = () => Promise<Schema>;

export const schemasIn =
  <Module>(load: () => Promise<Module>) =>
  <Name extends keyof Module>(name: Name) =>
  async (): Promise<Module[Name]> =>
    (await load())[name];

/** A parameter of a path other than `id`. */
export interface PathParameter {
  /** Its name as an MCP tool's argument. */
  readonly argument: string;
  readonly schema: { readonly type: "integer"; readonly minimum: number; readonly description: string };
}

/** An `invitation` is a seat's token, or the spent one that led to it. */
export type SeatAccess = "seat" | "invitation" | "seat-or-operator";
export type OperatorAccess = "operator" | "operator-if-any";

/** What a route says of itself. The engine enforces it, and the client, the OpenAPI document and MCP repeat it. */
export interface Operation<Input = unknown> {
  /** The OpenAPI operation id. Receipts hold it, so it never changes. */
  readonly name: string;
  readonly method: "GET" | "POST" | "PUT" | "DELETE";
  /** With parameters in braces, as OpenAPI writes them. */
  readonly path: string;
  readonly parameters?: Readonly<Record<string, PathParameter>>;
  readonly summary: string;
  /** By default anyone may call it. */
  readonly access?: SeatAccess | OperatorAccess;
  /** A route takes a body or a query, and not both. */
  readonly body?: z.ZodType<Input>;
  readonly query?: z.ZodType<Input>;
  /** 200 unless given. */
  readonly status?: 201 | 202 | 204 | 404;
  readonly response?: LazySchema | "download";
  /** The defaults that a creation's id has always been derived from. Never add to these, or change them. */
  readonly keyedDefaults?: object;
  /** The response also has `access`. */
  readonly grantsAccess?: true;
}

/** A seat's token, and the link that carries it. */
export interface Access {
  readonly seat: number;
  readonly token: string;
  readonly link: string;
}

type Table = Record<string, Omit<Operation, "name">>;

/** Names each operation by its key. */
export const operations = <const Operations extends Table>(
  table: Operations,
): { [Name in keyof Operations]: Operations[Name] & { name: string } } =>
  Object.fromEntries(Object.entries(table).map(([name, operation]) => [name, { ...operation, name }])) as never;

/** What the usual kinds of operation have in common. */
export const CREATION = { method: "POST", status: 201, grantsAccess: true } as const;
export const ACTION = { method: "POST", access: "seat" } as const;
export const DELETION = {
  method: "DELETE",
  access: "operator",
  status: 204,
  summary: "Remove it whole, with the operator's key",
} as const;
