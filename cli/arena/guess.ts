import { withAsciiDigits } from "../../core/noel/code.js";

// Markup is first reduced to spaces, so that what follows knows no markup. Then each way of naming a guess is tried,
// from the most explicit. A reply that names none is played only if it can mean just one code.

/** LaTeX commands, HTML tags and entities, a code fence's name, and signs that only style or enclose. */
const MARKUP =
  /\\[a-z]+|\\[,;:!]|<\/?[a-z]\w{0,20}(?: [\w-]{1,20}="[^"<>]{0,80}"){0,4} ?\/?>|&#?\w{1,8};|```[a-z]*|[*_`~$\\"'“”‘’«»()[\]{}<>|\p{M}\p{Cf}]/giu;

const withoutMarkup = (text: string): string =>
  withAsciiDigits(text)
    // Of all that normalising would change, only full-width forms matter, and they cost no quadratic time.
    .replace(/[\uff01-\uff5e]/g, (wide) => wide.normalize("NFKC"))
    .replace(MARKUP, " ")
    .replace(/[^\S\n]+/g, " ")
    .replace(/ ?\n ?/g, "\n");

/** "My last guess: …" looks back, and chooses nothing. */
const MARK = /(?<!\p{L}|(?:previous|last|earlier|prior|old) )guess ?:/giu;
const CAPITAL_MARK = /(?<!\p{L}|(?:PREVIOUS|LAST|EARLIER|PRIOR|OLD|[Pp]revious|[Ll]ast) )GUESS ?:/gu;

const FINAL_ANSWER = /(?<!\p{L})final answer ?:/giu;
const TAG = /<(?:answer|guess)>/gi;
const BOX = /\\boxed\s*\{/g;

/** Digits side by side, or each set apart in the same way. */
function codePattern(length: number): string {
  const apart = `\\d(?<gap> ?[,;–-] ?|,?\\n| )\\d(?:\\k<gap>\\d){${Math.max(0, length - 2)}}(?!\\k<gap>\\d)`;
  return `(?<code>\\d{${length}}${length > 1 ? `|${apart}` : ""})(?!\\d)`;
}

const digitsOf = (text: string): string => text.replace(/\D/g, "");

/** The digits that a text opens with, even too few or too many. After a mark they may be grouped, as in 45 454. */
function openingDigits(text: string, code: RegExp): string | undefined {
  const fromDigits = text.slice(0, 200).replace(/^[^\p{L}\p{N}]+/u, "");
  const found = code.exec(fromDigits) ?? /^\d(?:[ ,-]{0,2}\d){0,40}/.exec(fromDigits);
  return found ? digitsOf(found[0]) : undefined;
}

/** The outermost stretches of a text that begin as a JSON object does, and whose braces match. */
function objectsIn(text: string): string[] {
  const opened: number[] = [];
  const spans: [start: number, end: number][] = [];
  let isInString = false;
  for (const { 0: token, index } of text.matchAll(/\\.|\{(?:\s*(?="))?|["}\n]/g)) {
    if (token === '"' || token === "\n") isInString = token === '"' && !isInString && opened.length > 0;
    else if (isInString) continue;
    else if (token[0] === "{" && (opened.length > 0 || text[index + token.length] === '"')) opened.push(index);
    else if (token === "}" && opened.length > 0) {
      const [start] = opened.splice(-1);
      while ((spans.at(-1)?.[0] ?? -1) > start) spans.pop();
      spans.push([start, index + 1]);
    }
  }
  return spans.map((span) => text.slice(...span));
}

function guessField(json: string): string | undefined {
  try {
    const field = Object.entries(JSON.parse(json)).find(([name]) => name.toLowerCase() === "guess");
    return field && String(field[1]);
  } catch {
    return undefined;
  }
}

/** What follows each match of a mark, as far as the text that closes it. */
const after = (mark: RegExp, text: string, closing?: RegExp): string[] =>
  Array.from(text.matchAll(mark), ({ 0: found, index }) => text.slice(index + found.length, index + 400))
    .slice(-1000)
    .map((rest) => withoutMarkup(closing ? rest.split(closing)[0] : rest));

/** The code that a reply ends on, unless it holds another that the model might have meant. */
function onlyCode(prose: string, length: number, played: readonly string[]): string | undefined {
  const standingAlone = new RegExp(`(?<![\\p{L}\\d]|\\d[.,])${codePattern(length)}(?!\\p{L}|[.,]\\d)`, "gu");
  const codes = [...prose.matchAll(standingAlone)];
  const last = codes.at(-1);
  if (!last || /[\p{L}\p{N}]/u.test(prose.slice(last.index + last[0].length))) return undefined;
  const known = [...played, digitsOf(last[0])];
  return codes.every(([found]) => known.includes(digitsOf(found))) ? digitsOf(last[0]) : undefined;
}

/** The code that a reply's text plays. It may have the wrong length, so that the model is told just that. */
export function guessIn(text: string, length: number, played: readonly string[] = []): string | undefined {
  const objects = objectsIn(text).flatMap((json) => (guessField(json) === undefined ? [] : json));
  // What such an object says in its other fields is no mark.
  const marked = objects.slice(-10).reduce((rest, json) => rest.replace(json, "\n"), text);
  const prose = withoutMarkup(marked);
  const fromMostExplicit = [
    after(CAPITAL_MARK, prose),
    objects.map((json) => withoutMarkup(guessField(json) ?? "")),
    after(TAG, marked, /<\/(?:answer|guess)>/i),
    after(FINAL_ANSWER, prose),
    after(BOX, marked),
    after(MARK, prose),
  ];
  if (fromMostExplicit.every((named) => named.length === 0)) return onlyCode(prose, length, played);

  const code = new RegExp(`^${codePattern(length)}`);
  const named = fromMostExplicit
    .map((way) => way.flatMap((each) => openingDigits(each, code) ?? []))
    .find((way) => way.length > 0);
  return named?.findLast((digits) => digits.length === length) ?? named?.at(-1);
}
