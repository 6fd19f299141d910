import * as z from "zod";
import { access } from "../../contract/common-schemas.js";
import type { Route } from "../engine/routes/route.js";

export type JsonSchema = z.core.JSONSchema.JSONSchema;

/**
 * Requests are described as they are sent, and refuse unknown fields. Responses may gain fields in a later release.
 * A schema with an `id` goes under `$defs`.
 */
export function jsonSchemaOf(schema: z.ZodType): JsonSchema {
  const { $schema: _, ...document } = z.toJSONSchema(schema, {
    io: "input",
    override({ zodSchema, jsonSchema }) {
      if (jsonSchema.minimum === Number.MIN_SAFE_INTEGER) delete jsonSchema.minimum;
      if (jsonSchema.maximum === Number.MAX_SAFE_INTEGER) delete jsonSchema.maximum;
      if (jsonSchema.format === "date-time") delete jsonSchema.pattern;
      // zod drops the examples of a schema that transforms, though ours show its input.
      const examples = z.globalRegistry.get(zodSchema)?.examples;
      if (Array.isArray(examples)) jsonSchema.examples = examples;
    },
  });
  return document;
}

export const idOf = (schema: z.ZodType): string => String(schema.meta()?.id);

const granting = new WeakMap<z.ZodType, z.ZodType>();

function withAccess(view: z.ZodType): z.ZodType {
  const extend = (): z.ZodType =>
    view instanceof z.ZodDiscriminatedUnion
      ? z.xor(view.options.map((option) => withAccess(option as z.ZodType)))
      : (view as z.ZodObject).extend({ access });
  const schema = granting.get(view) ?? extend().meta({ id: `${idOf(view)}WithAccess` });
  granting.set(view, schema);
  return schema;
}

/** Of what a route answers with as JSON, if it does. */
export async function responseSchemaOf({ response, grantsAccess }: Route): Promise<z.ZodType | undefined> {
  const view = response === "download" ? undefined : await response?.();
  return view && grantsAccess ? withAccess(view) : view;
}
