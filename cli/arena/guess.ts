import { readCode, type Size, withAsciiDigits } from "../../core/noel/code.js";
import type { ModelReply } from "./completion.js";
import { fieldOf, jsonIn } from "./provider-fault.js";

// A reply is played only where it can mean one thing. About any other, the model is asked.

type Said = Pick<ModelReply, "text" | "calls">;

/** Only what styles or encloses. A sign that can change the meaning, such as `\neq`, `<` or a strike-through, stays. */
const MARKUP = new RegExp(
  [
    // A chat template's own tokens, HTML tags, and spaces written as entities.
    /<\|?[\w▁]{1,40}\|>|<\|\w{1,40}>|\[\/?(?:INST|EOS)\]/,
    /<\/?[a-z]\w{0,20}(?: [\w-]{1,20}="[^"<>]{0,80}"){0,4} ?\/?>/,
    /&(?:nbsp|thinsp|ensp|emsp|quot|#160);/,
    // LaTeX's styles and spaces.
    /\\(?:boxed|fbox|text[a-z]{0,3}|math[a-z]{2,3}|displaystyle|underline|large|left|right|q?quad)(?![a-z])|\\[,;:! ()[\]{}]/,
    // A code fence with its name, a quoted line, angle brackets round digits, and a tie between them.
    /```[a-z]*|^>|<(?=[\d ]{1,20}>)|(?<=<[\d ]{1,20})>|(?<=\d)~(?=\d)/,
    /[*_`$#"'“”‘’«»()[\]{}|\p{M}\p{Cf}]/u,
  ]
    .map(({ source }) => source)
    .join("|"),
  "gimu",
);

/** A text with its markup and its closing punctuation set aside. */
const plain = (text: string): string =>
  text
    // Of all that normalising would change, only full-width forms matter, and they cost no quadratic time.
    .replace(/[\uff01-\uff5e]/g, (wide) => wide.normalize("NFKC"))
    .replace(MARKUP, " ")
    .replace(/[^\S\n]+/g, " ")
    .replace(/(?<![\s\p{P}])[\s\p{P}]+$/u, "")
    .trim();

function asCode(written: unknown, size: Size): string | undefined {
  const read = readCode(String(written), size);
  return "code" in read ? read.code : undefined;
}

/** The code that a reply plays at once, if it has one. */
export function guessIn({ text, calls }: Said, size: Size): string | undefined {
  if (calls.length > 0) return calls.length === 1 ? asCode(fieldOf(jsonIn(calls[0]), "guess"), size) : undefined;
  const json = text.replace(/<\|[\w▁]{1,40}\|>/g, "").trim();
  const field = fieldOf(jsonIn(json.replace(/^```\w*|```$/g, "")), "guess");
  if (field !== undefined) return asCode(field, size);
  const prose = plain(text);
  const lastLine = prose.slice(prose.lastIndexOf("\n") + 1);
  return asCode(/^ ?GUESS ?:(.*)/.exec(lastLine)?.[1], size) ?? asCode(prose.replace(/^guess ?:/i, ""), size);
}

/** Digits on one line, with what may separate those of a code. The decimals of a number are none. */
const DIGIT_RUN = /(?<!\d\.?)\d(?:[ ,\p{Dash_Punctuation}]{0,3}\d)*/gu;

/** A run of digits is one spaced code, or else numbers of which some may be codes. */
function codesInRun(run: string, size: Size): string[] {
  const whole = asCode(run, size);
  if (whole) return [whole];
  return run
    .split(/\D+/)
    .map((digits) => asCode(digits, size))
    .filter((code) => code !== undefined);
}

/** Every code that a text holds, in order. */
export const codesIn = (text: string, size: Size): string[] =>
  [...withAsciiDigits(plain(text)).matchAll(DIGIT_RUN)].flatMap(([run]) => codesInRun(run, size));

/**
 * The code that a model's answer plays, once it has been asked for just its code. Some models never change their form,
 * so it is enough that the answer ends with a code, holds no other, and is not quoting an `earlier` guess.
 */
export function guessInAnswer(answer: Said, size: Size, earlier: readonly string[]): string | undefined {
  const clear = guessIn(answer, size);
  if (clear || answer.calls.length > 0) return clear;
  const [code, ...others] = new Set(codesIn(answer.text, size));
  if (code === undefined || others.length > 0 || earlier.includes(code)) return undefined;
  const ending = withAsciiDigits(plain(answer.text).slice(-4 * size.length)).replace(/[ ,\p{Dash_Punctuation}]/gu, "");
  return ending.endsWith(code) ? code : undefined;
}
