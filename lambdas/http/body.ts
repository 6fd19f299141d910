import { say } from "../../contract/messages.js";
import { invalid } from "../../contract/problem.js";

export const MAX_BODY_BYTES = 64 * 1024;
const MAX_DEPTH = 16;

/** JSON begins with an ASCII character, so UTF-16 shows in its first two bytes, with or without a byte-order mark. */
function encodingOf([first, second]: Uint8Array): string {
  if ((first === 0xff && second === 0xfe) || (first !== 0 && second === 0)) return "utf-16le";
  return (first === 0xfe && second === 0xff) || (first === 0 && second > 0) ? "utf-16be" : "utf-8";
}

function decode(bytes: Uint8Array): string {
  try {
    return new TextDecoder(encodingOf(bytes), { fatal: true }).decode(bytes);
  } catch {
    throw invalid("body", say("notUnicode"));
  }
}

const isDeeperThan = (depth: number, value: unknown): boolean =>
  typeof value === "object" &&
  value !== null &&
  (depth === 0 || Object.values(value).some((inner) => isDeeperThan(depth - 1, inner)));

function parse(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch (error) {
    // The parser's own message is in English and quotes the body, so only its position is passed on.
    const position = /JSON at position (\d+)/.exec(String(error))?.[1];
    throw invalid("body", say("notJson", position ? Number(position) + 1 : undefined));
  }
}

/** JSON whatever the content type says. An empty body is `{}`. */
export function parseJson(bytes: Uint8Array): unknown {
  const text = decode(bytes).trim();
  const value = text === "" ? {} : parse(text);
  if (isDeeperThan(MAX_DEPTH, value)) throw invalid("body", say("tooDeep", MAX_DEPTH));
  return value;
}
