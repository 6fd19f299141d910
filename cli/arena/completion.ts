import * as z from "zod";

/** What a model said, with its thinking set apart. */
export interface ModelReply {
  readonly text: string;
  readonly thinking: string;
  /** The token limit ended it, so whatever code it holds may not be the model's choice. */
  readonly isCutOff: boolean;
  /** `output` includes thinking. */
  readonly tokens: { readonly input: number; readonly output: number } | null;
  /** The reply's own `model` field. */
  readonly servedModel?: string;
}

/** The provider's failure, as opposed to the model's. It is never scored. */
export class ProviderFault extends Error {
  constructor(
    message: string,
    readonly about: { status?: number; retryAfter?: string | null; isFiltered?: boolean } = {},
  ) {
    super(message);
  }
}

const completion = z.object({
  model: z.string().max(200).optional().catch(undefined),
  choices: z.tuple(
    [
      z.object({
        finish_reason: z.string().nullish(),
        message: z.looseObject({ content: z.union([z.string(), z.array(z.unknown())]).nullish() }),
      }),
    ],
    z.unknown(),
  ),
  usage: z
    .object({ prompt_tokens: z.number(), completion_tokens: z.number().catch(0), total_tokens: z.number().catch(0) })
    .nullable()
    .catch(null),
});

// Providers have no common list of `finish_reason`s, but they use the same words.
const CUT_OFF = /length|max_(output_)?tokens/i;
const FILTERED = /filter|safety|recitation|blocklist|prohibited|sensitive|guardrail/i;
const BROKEN_OFF = /error|abort|cancel|insufficient|time_?out/i;

/** Each way in which models mark their thinking in the text: what opens it, and what closes it. */
const THINKING = [
  [/<(?:\w+:)?(?:think|thinking|thoughts?|reasoning)>/, /<\/(?:\w+:)?(?:think|thinking|thoughts?|reasoning)>/],
  [/\[THINK\]/, /\[\/THINK\]/],
  [/◁think▷/, /◁\/think▷/],
  [/<\|(?:begin_of_thought|start_thinking)\|>/, /<\|end_(?:of_thought|thinking)\|>/],
  [
    /<\|channel\|>(?:analysis|commentary)<\|message\|>/,
    /(?:<\|start\|>assistant)?<\|channel\|>final<\|message\|>|assistantfinal/,
  ],
  [/<\|channel>thought/, /<channel\|>/],
];
const DELIMITER = new RegExp(THINKING.flatMap((pair) => pair.map(({ source }) => `(${source})`)).join("|"), "gi");

/** A chat template may have written the opening itself, and a cut-off reply lacks the closing. */
function splitThinking(content: string): { text: string; thoughts: string[] } {
  const [said, thoughts]: string[][] = [[], []];
  let openedBy: number | undefined;
  let from = 0;
  for (const match of content.matchAll(DELIMITER)) {
    const delimiter = match.slice(1).findIndex(Boolean);
    const opens = delimiter % 2 === 0;
    if (openedBy !== undefined && delimiter !== openedBy + 1) continue;
    if (!opens && openedBy === undefined) thoughts.push(said.splice(0).join("\n"));
    (opens ? said : thoughts).push(content.slice(from, match.index));
    openedBy = opens ? delimiter : undefined;
    from = match.index + match[0].length;
  }
  (openedBy === undefined ? said : thoughts).push(content.slice(from));
  return { text: said.join("\n").trim(), thoughts };
}

const fieldOf = (value: unknown, name: string): unknown => Reflect.get(Object(value), name);

function textIn(part: unknown): string {
  if (Array.isArray(part)) return part.map(textIn).join("");
  if (typeof part !== "object" || part === null) return typeof part === "string" ? part : "";
  return textIn(fieldOf(part, "text") ?? fieldOf(part, "thinking") ?? fieldOf(part, "reasoning"));
}

const isThinking = (part: unknown): boolean =>
  /think|reason/.test(String(fieldOf(part, "type"))) || fieldOf(part, "thought") === true;

/** The error that a body holds, at its top, in an array or in its first choice. */
export function errorIn(body: unknown): { message: string; status?: number } | undefined {
  const [top] = [body].flat();
  const error = fieldOf(top, "error") ?? fieldOf(fieldOf(fieldOf(top, "choices"), "0"), "error");
  if (!error) return undefined;
  const cause = fieldOf(error, "message") ?? error;
  const code = Number(fieldOf(error, "code"));
  return {
    message: typeof cause === "string" ? cause : JSON.stringify(cause),
    status: code >= 400 && code < 600 ? code : undefined,
  };
}

/** Reads the body of a chat completion that came with status 200. */
export function parseCompletion(body: unknown): ModelReply {
  const error = errorIn(body);
  if (error) throw new ProviderFault(`it sent an error: ${error.message}`, { status: error.status });
  const { data } = completion.safeParse(body);
  if (!data) throw new ProviderFault("its reply has no choices with a message");
  const { usage, model, choices } = data;
  const { message } = choices[0];
  const ending = choices[0].finish_reason ?? "";
  if (FILTERED.test(ending) || BROKEN_OFF.test(ending))
    throw new ProviderFault(`its reply ended with finish_reason "${ending}"`, { isFiltered: FILTERED.test(ending) });
  const parts = [message.content].flat();
  const { text, thoughts } = splitThinking(textIn(parts.filter((part) => !isThinking(part))));
  const apart = [message.reasoning_content ?? message.reasoning ?? message.thinking, parts.filter(isThinking)];
  return {
    text,
    thinking: [...apart.map(textIn), ...thoughts].filter(Boolean).join("\n"),
    isCutOff: CUT_OFF.test(ending),
    // Some providers count thinking in the total alone.
    tokens: usage && {
      input: usage.prompt_tokens,
      output: Math.max(usage.completion_tokens, usage.total_tokens - usage.prompt_tokens),
    },
    servedModel: model || undefined,
  };
}
