import { legacyHookDecode } from "@exodus/bytes/encoding-lite.js";
import { say } from "../../contract/messages.js";
import { invalid } from "../../contract/problem.js";
import { isGarbled } from "../../contract/text.js";

export const MAX_BODY_BYTES = 64 * 1024;
const MAX_DEPTH = 16;

const isDeeperThan = (depth: number, value: unknown): boolean =>
  typeof value === "object" &&
  value !== null &&
  (depth === 0 || Object.values(value).some((inner) => isDeeperThan(depth - 1, inner)));

function parse(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch (error) {
    // A form is recognised by its text. The content type says nothing, since curl labels every body as a form.
    if (/^([\w.%[\]-]+=|--\S+\r\ncontent-disposition)/i.test(text)) throw invalid("body", say("isForm"));
    // The parser's own message is in English and quotes the body, so only its position is passed on.
    const position = /JSON at position (\d+)/.exec(String(error))?.[1];
    throw invalid("body", say("notJson", position ? Number(position) + 1 : undefined));
  }
}

/** JSON whatever the content type says. An empty body is `{}`. */
export function parseJson(bytes: Uint8Array): unknown {
  const text = legacyHookDecode(bytes).trim();
  if (isGarbled(text)) throw invalid("body", say("notUnicode"));
  const value = text === "" ? {} : parse(text);
  if (isDeeperThan(MAX_DEPTH, value)) throw invalid("body", say("tooDeep", MAX_DEPTH));
  return value;
}
