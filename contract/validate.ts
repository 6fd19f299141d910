import type * as z from "zod";
import type { Message } from "../core/language.js";
import { say } from "./messages.js";
import { invalidFields } from "./problem.js";

const MOST_ERRORS = 10;
const LONGEST_FIELD_NAME = 60;

function fieldName(path: readonly PropertyKey[]): string {
  const steps = path.map((step) =>
    typeof step === "number" ? `[${step}]` : `.${String(step).slice(0, LONGEST_FIELD_NAME)}`,
  );
  // The name may be the caller's own text, on its way to their terminal or log.
  return (
    steps
      .join("")
      .replace(/^\./, "")
      .replace(/[\p{Cc}\p{Cf}\p{Cs}]/gu, "\ufffd") || "body"
  );
}

function messageFor(issue: z.core.$ZodIssue): Message {
  if (issue.code === "custom") return issue.params?.message;
  if (issue.code === "too_small") return say("tooFewItems", Number(issue.minimum));
  if (issue.code === "too_big") return say("tooManyItems", Number(issue.maximum));
  return say(issue.code === "invalid_type" && issue.expected === "array" ? "array" : "object");
}

function errorsOf(issue: z.core.$ZodIssue): { field: string; message: Message }[] {
  if (issue.code !== "unrecognized_keys") return [{ field: fieldName(issue.path), message: messageFor(issue) }];
  return issue.keys.slice(0, MOST_ERRORS).map((key) => ({
    field: fieldName([...issue.path, key]),
    message: say("unknownField"),
  }));
}

/** Throws a 400 that names each wrong field, unknown ones and long lists first, since they often explain the rest. */
export function validate<Output>(schema: z.ZodType<Output>, input: unknown): Output {
  const result = schema.safeParse(input);
  if (result.success) return result.data;
  const rank = ({ code }: z.core.$ZodIssue): number => (code === "unrecognized_keys" || code === "too_big" ? 0 : 1);
  throw invalidFields(
    result.error.issues
      .toSorted((a, b) => rank(a) - rank(b))
      .flatMap(errorsOf)
      .slice(0, MOST_ERRORS),
  );
}
