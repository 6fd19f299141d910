import * as z from "zod";
import { fieldOf, ProviderFault, throwAnyFault } from "./provider-fault.js";

/** What a model said, with its thinking set apart. */
export interface ModelReply {
  readonly text: string;
  readonly thinking: string;
  /** The arguments of each tool call. */
  readonly calls: readonly string[];
  /** The token limit ended it, so whatever code it holds may not be the model's choice. */
  readonly isCutOff: boolean;
  /** `output` includes thinking. */
  readonly tokens: { readonly input: number; readonly output: number } | null;
  /** The reply's own `model` field. */
  readonly servedModel?: string;
}

const completion = z.object({
  model: z.string().max(200).optional().catch(undefined),
  choices: z.tuple(
    [
      z.object({
        finish_reason: z.string().nullish(),
        message: z.looseObject({ content: z.union([z.string(), z.array(z.unknown())]).nullish() }).nullish(),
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
const CUT_OFF = /length|max_(output_)?tokens|context_window/i;
const FILTERED = /filter|safety|recitation|blocklist|prohibited|sensitive|guardrail|moderat|refusal|spii/i;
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
  const said: string[] = [];
  const thoughts: string[] = [];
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

function textIn(part: unknown): string {
  if (Array.isArray(part)) return part.map(textIn).join("");
  if (typeof part !== "object" || part === null) return typeof part === "string" ? part : "";
  return textIn(fieldOf(part, "text") ?? fieldOf(part, "thinking") ?? fieldOf(part, "reasoning"));
}

const isThinking = (part: unknown): boolean =>
  /think|reason/.test(String(fieldOf(part, "type"))) || fieldOf(part, "thought") === true;

/** Of a message, or of one delta of a stream. */
export function partsOf(message: unknown): { content: string; thinking: string } {
  const parts = [fieldOf(message, "content")].flat();
  const apart = fieldOf(message, "reasoning_content") ?? fieldOf(message, "reasoning") ?? fieldOf(message, "thinking");
  return {
    content: textIn(parts.filter((part) => !isThinking(part))),
    thinking: textIn([apart, parts.filter(isThinking)]),
  };
}

export function argumentsOf(toolCall: unknown): string {
  const given = fieldOf(fieldOf(toolCall, "function") ?? toolCall, "arguments") ?? "";
  return typeof given === "string" ? given : JSON.stringify(given);
}

/** Reads the body of a chat completion that came with status 200. */
export function parseCompletion(body: unknown): ModelReply {
  throwAnyFault(body);
  const { data } = completion.safeParse(body);
  const { message, finish_reason } = data?.choices[0] ?? {};
  const ending = message?.refusal && !message.content ? "refusal" : (finish_reason ?? "");
  if (FILTERED.test(ending) || BROKEN_OFF.test(ending))
    throw new ProviderFault(`its reply ended with finish_reason "${ending}"`, { isFiltered: FILTERED.test(ending) });
  if (!data || !(message || CUT_OFF.test(ending))) throw new ProviderFault("its reply has no choices with a message");

  const { usage, model } = data;
  const { content, thinking } = partsOf(message);
  const { text, thoughts } = splitThinking(content);

  const calls = [message?.tool_calls ?? message?.function_call ?? []].flat().map(argumentsOf);
  return {
    text,
    calls,
    thinking: [thinking, ...thoughts].filter(Boolean).join("\n"),
    isCutOff: CUT_OFF.test(ending),
    // Some providers count thinking in the total alone.
    tokens: usage && {
      input: usage.prompt_tokens,
      output: Math.max(usage.completion_tokens, usage.total_tokens - usage.prompt_tokens),
    },
    servedModel: model || undefined,
  };
}
