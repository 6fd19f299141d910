export interface Size {
  readonly length: number;
  readonly base: number;
}

export const DEFAULT_SIZE: Size = { length: 5, base: 10 };
export const MAX_LENGTH = 6;
export const MAX_BASE = 10;

/**
 * A code as solvers hold it: five bits a digit, the first digit highest, so that packed codes sort as the codes do.
 * The fifth bit stays clear, and lets one subtraction compare all digits at once.
 */
export type Packed = number;
export const DIGIT_BITS = 5;

export const codeCount = ({ length, base }: Size): number => base ** length;

export const digitAt = (code: Packed, position: number, length: number): number =>
  (code >> (DIGIT_BITS * (length - 1 - position))) & 15;

export function pack(code: string): Packed {
  let packed = 0;
  for (let i = 0; i < code.length; i++) packed = (packed << DIGIT_BITS) | (code.charCodeAt(i) & 15);
  return packed;
}

export function unpack(code: Packed, length: number): string {
  let text = "";
  for (let position = 0; position < length; position++) text += digitAt(code, position, length);
  return text;
}

/** The code that stands at `index`, from 0, in rising order. */
export function codeAt(index: number, { length, base }: Size): Packed {
  let packed = 0;
  for (let place = 0, rest = index | 0; place < length; place++, rest = (rest / base) | 0) {
    packed |= (rest % base) << (DIGIT_BITS * place);
  }
  return packed;
}

export type CodeFault = "not-digits" | "leading-zeros" | "wrong-length" | "digit-too-high";
export type ReadCode = { readonly code: string } | { readonly fault: CodeFault };

/** Unicode sets each script's ten digits side by side from zero, though one set may follow another. */
function digitValue(digit: string): number {
  let below = 0;
  while (/\p{Nd}/u.test(String.fromCodePoint((digit.codePointAt(0) ?? 0) - below - 1))) below++;
  return below % 10;
}

export const withAsciiDigits = (text: string): string =>
  text.replace(/[^\P{Nd}0-9]/gu, (digit) => String(digitValue(digit)));

/** A separator counts only between digits, so a leading minus sign is still an error. */
const SEPARATORS = /(\d)[\s,\p{Dash_Punctuation}]+(?=\d)/gu;

/** Longer text is no code, and normalising it could take quadratic time. */
const LONGEST_WRITTEN = 200;

/** Reads a code as people write it: spaced, hyphenated, in any script, a list of digits, or a number with all its digits. */
export function readCode(input: string | number | readonly (string | number)[], { length, base }: Size): ReadCode {
  // A fast path for plain digits, which a solver sends a hundred thousand times in a benchmark.
  if (typeof input === "string" && input.length === length && base === MAX_BASE && /^\d+$/.test(input))
    return { code: input };
  if (String(input).trim().length > LONGEST_WRITTEN) return { fault: "wrong-length" };
  const digitsOf = (part: string | number): string =>
    typeof part === "number" ? String(part) : withAsciiDigits(part.normalize("NFKC")).trim().replace(SEPARATORS, "$1");
  const parts = typeof input === "object" ? input.map(digitsOf) : [...digitsOf(input)];
  if (!parts.every((part) => /^\d$/.test(part))) return { fault: "not-digits" };
  if (typeof input === "number" && parts.length < length) return { fault: "leading-zeros" };
  if (parts.length !== length) return { fault: "wrong-length" };
  if (parts.some((part) => Number(part) >= base)) return { fault: "digit-too-high" };
  return { code: parts.join("") };
}
