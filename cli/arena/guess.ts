import { readCode, type Size } from "../../core/noel/code.js";
import type { ModelReply } from "./completion.js";
import { fieldOf, jsonIn } from "./provider-fault.js";

// A reply is played only where it can mean one thing. About any other, the model is asked.

/** LaTeX commands, HTML tags and entities, a code fence's name, and signs that only style or enclose. */
const MARKUP =
  /\\[a-z]+|\\[,;:!]|<\/?[a-z]\w{0,20}(?: [\w-]{1,20}="[^"<>]{0,80}"){0,4} ?\/?>|&#?\w{1,8};|```[a-z]*|[*_`~$#\\"'“”‘’«»()[\]{}<>|\p{M}\p{Cf}]/giu;

const withoutMarkup = (text: string): string =>
  text
    // Of all that normalising would change, only full-width forms matter, and they cost no quadratic time.
    .replace(/[\uff01-\uff5e]/g, (wide) => wide.normalize("NFKC"))
    .replace(MARKUP, " ")
    .replace(/[^\S\n]+/g, " ");

const MARK = /(?<!\p{L})guess ?:/giu;

/** What a reply puts forward as its code. */
function choicesIn({ text, calls }: Pick<ModelReply, "text" | "calls">): unknown[] {
  if (calls.length > 0) return calls.map((call) => fieldOf(jsonIn(call), "guess"));
  const field = fieldOf(jsonIn(text.replace(/^```\w*|```$/g, "")), "guess");
  if (field !== undefined) return [field];
  const prose = withoutMarkup(text).replace(/(?<![\s\p{P}])[\s\p{P}]+$/u, "");
  const marks = [...prose.matchAll(MARK)];
  if (marks.length === 0) return [prose];
  const { 0: mark, index } = marks[marks.length - 1];
  const beginsLine = prose.slice(prose.lastIndexOf("\n", index) + 1, index).trim() === "";
  return beginsLine || (marks.length === 1 && mark.startsWith("GUESS")) ? [prose.slice(index + mark.length)] : [];
}

export function guessIn(reply: Pick<ModelReply, "text" | "calls">, size: Size): string | undefined {
  const [choice, ...others] = choicesIn(reply).map((each) => readCode(String(each), size));
  return choice && "code" in choice && others.length === 0 ? choice.code : undefined;
}
