import * as z from "zod";

/** What a model said, with its thinking set apart. */
export interface ModelReply {
  readonly text: string;
  readonly thinking: string;
  /** The token limit ended it, so whatever code it holds may not be the model's choice. */
  readonly isCutOff: boolean;
  readonly tokens: { readonly input: number; readonly output: number } | null;
}

/** The provider's failure, as opposed to the model's. It is never scored. */
export class ProviderFault extends Error {}

const completion = z.object({
  choices: z.tuple(
    [
      z.object({
        finish_reason: z.string().nullish(),
        message: z.looseObject({ content: z.union([z.string(), z.array(z.unknown())]).nullish() }),
      }),
    ],
    z.unknown(),
  ),
  usage: z.object({ prompt_tokens: z.number(), completion_tokens: z.number() }).nullable().catch(null),
});

const fieldOf = (value: unknown, name: string): unknown => Reflect.get(Object(value), name);

function textIn(part: unknown): string {
  if (Array.isArray(part)) return part.map(textIn).join("");
  if (typeof part !== "object" || part === null) return typeof part === "string" ? part : "";
  return textIn(fieldOf(part, "text") ?? fieldOf(part, "thinking") ?? fieldOf(part, "reasoning"));
}

const isThinking = (part: unknown): boolean =>
  /think|reason/.test(String(fieldOf(part, "type"))) || fieldOf(part, "thought") === true;

/** A chat template may have written the opening tag itself, and a cut-off reply lacks the closing one. */
function splitThinking(content: string): { text: string; thoughts: string[] } {
  const thoughts: string[] = [];
  const outside = content.replace(/<think(?:ing)?>([\s\S]*?)(?:<\/think(?:ing)?>|$)/gi, (_, thought: string) => {
    thoughts.push(thought);
    return "\n";
  });
  const pieces = outside.split(/<\/think(?:ing)?>/i);
  return { text: pieces[pieces.length - 1].trim(), thoughts: [...pieces.slice(0, -1), ...thoughts] };
}

/** Reads the body of a chat completion that came with status 200. */
export function parseReply(body: unknown): ModelReply {
  const error = fieldOf(body, "error") ?? fieldOf(fieldOf(fieldOf(body, "choices"), "0"), "error");
  if (error) throw new ProviderFault(`it sent an error: ${JSON.stringify(fieldOf(error, "message") ?? error)}`);
  const { data } = completion.safeParse(body);
  if (!data) throw new ProviderFault("its reply has no choices with a message");
  const [{ finish_reason: ending, message }] = data.choices;
  if (ending === "error") throw new ProviderFault('its reply ended with finish_reason "error"');
  const parts = [message.content].flat();
  const { text, thoughts } = splitThinking(textIn(parts.filter((part) => !isThinking(part))));
  const apart = [message.reasoning_content ?? message.reasoning ?? message.thinking, parts.filter(isThinking)].map(
    textIn,
  );
  return {
    text,
    thinking: [...apart, ...thoughts].filter(Boolean).join("\n"),
    isCutOff: ending === "length" || ending === "max_tokens",
    tokens: data.usage && { input: data.usage.prompt_tokens, output: data.usage.completion_tokens },
  };
}

/** `GUESS:` anywhere. In lower case only where it opens a line, since "my last guess: …" is no choice. */
const MARK = /GUESS[*_`"' ]{0,6}:|^[^\p{L}\p{N}\n]{0,8}(?:[Ff]inal |[Nn]ext )?[Gg]uess[*_`"' ]{0,6}:/gmu;
/** LaTeX commands, HTML tags and the name on a code fence. Other wrapping has no letters. */
const WRAPPING = /\\[a-z]+|<\/?[a-z]+>|```[a-z]*/gi;

/** The code that a reply plays: the one after its last mark, or with no mark its last. The server judges its form. */
export function guessIn({ text, isCutOff }: ModelReply, length: number): string | undefined {
  if (isCutOff) return undefined;
  // Of all that normalising would change, only full-width forms matter, and they cost no quadratic time.
  const plain = text.replace(/[\uff01-\uff5e]/g, (wide) => wide.normalize("NFKC"));
  const code = `\\d{${length}}(?![\\d])|\\d(?:[ ,"'-]{1,4}\\d){${length - 1}}(?![ ,"'-]{0,4}\\d)`;
  const mark = [...plain.matchAll(MARK)].at(-1);
  const found = mark
    ? new RegExp(`^[^\\p{L}\\p{N}]*(${code}|\\d(?:[ ,-]?\\d){0,40})`, "u").exec(
        plain.slice(mark.index + mark[0].length).replace(WRAPPING, " "),
      )
    : [...plain.matchAll(new RegExp(`(?<![\\p{L}\\d]|\\d[.,])(${code})(?![\\p{L}]|[.,]\\d)`, "gu"))].at(-1);
  return found?.[1].replace(/\D/g, "");
}
