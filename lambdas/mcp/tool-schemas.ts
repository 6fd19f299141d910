import type { PathParameter } from "../../contract/operation.js";
import type { Route } from "../engine/routes/route.js";
import { type JsonSchema, jsonSchemaOf, responseSchemaOf } from "../openapi/json-schema.js";

const ID = { argument: "id", schema: { type: "string", description: "The `id` that starting gave." } } as const;

/** The parameters of a route's path, by their names there. */
export const locatorsOf = ({ path, parameters }: Route): [string, PathParameter | typeof ID][] =>
  [...path.matchAll(/\{(\w+)\}/g)].map(([, name]) => [name, parameters?.[name] ?? ID]);

const mapProperties = (
  properties: JsonSchema["properties"] = {},
  change: (schema: JsonSchema) => JsonSchema,
): Record<string, JsonSchema> =>
  Object.fromEntries(Object.entries(properties).map(([name, schema]) => [name, change(schema as JsonSchema)]));

/** Each field gets its usual type alone, since some clients reject a whole list of tools over one union. */
function plain({ anyOf, oneOf: _, ...outer }: JsonSchema): JsonSchema {
  const { type: types = "object", items, properties, ...rest } = { ...(anyOf && plain(anyOf[0])), ...outer };
  const [type] = [types].flat();
  return {
    ...rest,
    type,
    ...(items && { items: plain(items as JsonSchema) }),
    ...(properties && { properties: mapProperties(properties, plain) }),
  };
}

/** Reads arguments as models write them: "" for an optional field that they leave out, and JSON text for a list. */
export function tidyArguments(value: unknown, schema: JsonSchema = {}): unknown {
  const { type, items, properties, required = [] } = schema;
  // A string field that also takes a list, such as a code, has `items`.
  const mayBeNested = type === "object" || items !== undefined;
  if (typeof value === "string" && mayBeNested && /^\s*[[{]/.test(value)) {
    try {
      return tidyArguments(JSON.parse(value), schema);
    } catch {
      return value;
    }
  }
  if (Array.isArray(value)) return items ? value.map((item) => tidyArguments(item, items as JsonSchema)) : value;
  if (!properties || typeof value !== "object" || value === null) return value;
  const given = Object.entries(value).filter(
    ([name, inner]) => inner !== "" || !properties[name] || required.includes(name),
  );
  return Object.fromEntries(given.map(([name, inner]) => [name, tidyArguments(inner, properties[name] as JsonSchema)]));
}

export function inputSchemaOf(route: Route): JsonSchema {
  const { properties = {}, required = [] } = route.body ? plain(jsonSchemaOf(route.body)) : {};
  const needed: Record<string, JsonSchema> = {
    ...Object.fromEntries(locatorsOf(route).map(([, { argument, schema }]) => [argument, schema])),
    ...(route.access && { token: { type: "string", description: "Your token, from `access`." } }),
  };
  const retry: JsonSchema = {
    type: "string",
    description: "Any new text. Repeating a call with the same key has no second effect.",
  };
  return {
    type: "object",
    properties: { ...needed, ...properties, ...(route.kind === "act" && { idempotencyKey: retry }) },
    required: [...Object.keys(needed), ...required],
    additionalProperties: false,
  };
}

/** Written out in full, and with no list of types, since not every client takes references or such lists. */
export async function outputSchemaOf(route: Route): Promise<JsonSchema | undefined> {
  const view = await responseSchemaOf(route);
  if (!view) return undefined;
  const { $defs = {}, ...root } = jsonSchemaOf(view);
  const inline = (schema: object): JsonSchema =>
    JSON.parse(JSON.stringify(schema), (_, value: JsonSchema | null) => {
      if (Array.isArray(value?.type)) {
        const { type: types, description, ...rest } = value;
        return { description, anyOf: types.map((type) => (type === "null" ? { type } : { ...rest, type })) };
      }
      if (!value?.$ref) return value;
      const { $ref, ...beside } = value;
      return { ...inline($defs[$ref.replace("#/$defs/", "")]), ...beside };
    });
  return inline(root);
}

/** Only a list may have `items` in what clients are shown. */
export const withoutStrayItems = (schema: JsonSchema): JsonSchema =>
  JSON.parse(JSON.stringify(schema, (_, value) => (value?.type === "string" ? { ...value, items: undefined } : value)));
