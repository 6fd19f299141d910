import type { Message } from "../../core/language.js";
import { DEFAULT_SIZE, MAX_BASE, MAX_LENGTH, readCode, type Size } from "../../core/noel/code.js";
import { type Field, field, orElse, whole } from "../fields.js";
import { invalid } from "../problem.js";
import { messages, sayNoel } from "./messages.js";

export const size = {
  length: orElse(DEFAULT_SIZE.length, whole(1, MAX_LENGTH), "Digits in a code."),
  base: orElse(DEFAULT_SIZE.base, whole(2, MAX_BASE), "Values of a digit."),
};

export type WrittenCode = Parameters<typeof readCode>[0];

const isScalar = (input: unknown): input is string | number => typeof input === "string" || typeof input === "number";

export const codeForm: Message = sayNoel("codeForm");

/** Checks only a code's form. Its length and digits depend on the game's size, so `codeOf` checks those later. */
export const code: Field<WrittenCode> = field(
  { type: ["string", "integer", "array"], items: { type: "integer" }, description: 'A code, such as "04711".' },
  codeForm,
  (input) => (isScalar(input) || (Array.isArray(input) && input.every(isScalar)) ? input : undefined),
);

export function codeOf(fieldName: string, written: WrittenCode, codeSize: Size): string;
export function codeOf(fieldName: string, written: WrittenCode | undefined, codeSize: Size): string | undefined;
export function codeOf(fieldName: string, written: WrittenCode | undefined, codeSize: Size): string | undefined {
  if (written === undefined) return undefined;
  const read = readCode(written, codeSize);
  if ("code" in read) return read.code;
  throw invalid(fieldName, (language) => messages[language].code[read.fault](codeSize));
}

/** Every game of a batch has a secret of its own. */
export function checkGameCount(games: number, codes: number): void {
  if (games > codes) throw invalid("games", sayNoel("moreGamesThanCodes", codes));
}
