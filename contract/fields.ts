import * as z from "zod";
import type { Message } from "../core/language.js";
import { messages, say } from "./messages.js";
import { invalid } from "./problem.js";

// Each field has one check and one message that says all that it accepts, whichever way the value was wrong.

/** Attached to a failed check, so that `validate` can put the message into the caller's language. */
export const withMessage = (message: Message): { params: { message: Message } } => ({ params: { message } });

export const missing =
  (expected: Message): Message =>
  (language) =>
    messages[language].required(expected(language));

/** Text as a person typed it. Any field takes it, and the server judges it. */
export type Typed = string & { readonly isTyped: true };

export type Field<Value> = z.ZodType<Value, Value | Typed>;

type Omissible<Value, Input> = z.ZodPipe<z.ZodOptional<z.ZodNullable<z.ZodType<unknown, Input>>>, z.ZodType<Value>>;

/** `parse` gives the value, or undefined to refuse it. `documented` is the JSON Schema of its usual form. */
export function field<Value>(
  documented: z.GlobalMeta,
  expected: Message,
  parse: (input: unknown) => Value | undefined,
): Field<Value> {
  return z
    .unknown()
    .meta(documented)
    .transform((input, context) => {
      const value = parse(input);
      if (value !== undefined) return value;
      context.addIssue({ code: "custom", ...withMessage(input == null ? missing(expected) : expected) });
      return z.NEVER;
    }) as Field<Value>;
}

/** `null` means absent. */
export const optional = <Value, Input>(schema: z.ZodType<Value, Input>): Omissible<Value | undefined, Input> =>
  schema.nullish().transform((value) => value ?? undefined);

export const orElse = <Value, Input>(
  fallback: NoInfer<Value>,
  schema: z.ZodType<Value, Input>,
  about = "",
): Omissible<Value, Input> =>
  schema
    .nullish()
    .meta({ description: `${about} By default ${JSON.stringify(fallback)}.`.trim() })
    .transform((value) => value ?? fallback);

/** A request body's schema. It is built on first use, since building them all would slow a cold start. */
export const bodyOf = <Shape extends z.ZodRawShape>(
  fields: () => Shape,
  example?: object,
): z.ZodLazy<z.ZodObject<Shape, z.core.$strict>> =>
  z.lazy(() => z.strictObject(fields()).meta(example ? { examples: [example] } : {}));

export const fieldsOf = (body: z.ZodType): string[] =>
  body instanceof z.ZodLazy
    ? fieldsOf(body.unwrap() as z.ZodType)
    : body instanceof z.ZodObject
      ? Object.keys(body.shape)
      : [];

/** Normalising takes quadratic time on a long run of accents, so text that no field could take is not normalised. */
const LONGEST_TEXT = 1000;

function tidy(input: unknown, form: "NFC" | "NFKC"): string {
  const text = typeof input === "string" ? input.trim() : "";
  return text.length > LONGEST_TEXT ? "" : text.normalize(form);
}

function parseWhole(input: unknown, least = -Infinity, most = Infinity): number | undefined {
  const text = tidy(input, "NFKC");
  const value = /^[+-]?\d+$/.test(text) ? Number(text) : input;
  return typeof value === "number" && Number.isInteger(value) && value >= least && value <= most
    ? value + 0
    : undefined;
}

function parseOption<const Word extends string>(input: unknown, options: readonly Word[]): Word | undefined {
  const word = tidy(input, "NFKC").toLowerCase();
  return options.find((option) => option === word);
}

export const whole = (minimum?: number, maximum?: number): Field<number> =>
  field({ type: "integer", minimum, maximum }, say("whole", minimum, maximum), (input) =>
    parseWhole(input, minimum, maximum),
  );

export const option = <const Word extends string>(options: readonly Word[]): Field<Word> =>
  field({ type: "string", enum: [...options] }, say("oneOf", options), (input) => parseOption(input, options));

export const countOrAll: Field<number | "all"> = field(
  {
    anyOf: [
      { type: "integer", minimum: 1 },
      { type: "string", enum: ["all"] },
    ],
  },
  say("countOrAll"),
  (input) => parseOption(input, ["all"]) ?? parseWhole(input, 1),
);

export const flag: Field<boolean> = field({ type: "boolean" }, say("oneOf", ["true", "false"]), (input) => {
  const word = parseOption(typeof input === "boolean" ? String(input) : input, ["true", "false"]);
  return word && word === "true";
});

const CONTROLS = /[\p{Cc}\p{Cs}\p{Zl}\p{Zp}\u202a-\u202e\u2066-\u2069]/u;
const VISIBLE = /[^\p{Default_Ignorable_Code_Point}\s]/u;

/** The gateway turns bytes that are not UTF-8 into U+FFFD, so a name that holds one has been damaged. */
export const name = (most: number): Field<string> =>
  field({ type: "string", minLength: 1, maxLength: most }, say("name", most), (input) => {
    const text = tidy(input, "NFC");
    return VISIBLE.test(text) && !CONTROLS.test(text) && [...text].length <= most ? text : undefined;
  }).refine((text) => !text.includes("\ufffd"), withMessage(say("replacementCharacter")));

const MAX_SEED = 128;

export const seed: Field<string> = field(
  { type: ["string", "integer"], maxLength: MAX_SEED, description: "Fixes every random choice." },
  say("seed", MAX_SEED),
  (input) => {
    if (Number.isSafeInteger(input)) return String(input);
    return typeof input === "string" && [...input].length <= MAX_SEED ? input : undefined;
  },
);

/** A list of `least` to `most` items. One item too many shows that it is too long, so the rest are not checked. */
export const list = <Item, Input>(
  item: z.ZodType<Item, Input>,
  least: number,
  most: number,
): z.ZodType<Item[], readonly Input[]> =>
  z.preprocess(
    (input: readonly Input[]) => (Array.isArray(input) ? input.slice(0, most + 1) : input),
    z.array(item).min(least).max(most),
  );

export const noFields = z.strictObject({});

/** Refuses fields that do not apply when `setting` has `value`, so that none is silently ignored. */
export function refuseFields<Input extends object>(
  fields: Input,
  names: readonly (keyof Input & string)[],
  setting: string,
  value: string,
): void {
  const given = names.find((fieldName) => fields[fieldName] !== undefined);
  if (given) throw invalid(given, say("notWith", setting, value));
}

export type DownloadFormat = "ndjson" | "csv";

export const downloadQuery = z.strictObject({
  format: optional(option(["ndjson", "csv"]).describe("By default CSV if `Accept` prefers it, and otherwise NDJSON.")),
  page: orElse(1, whole(1)),
});
