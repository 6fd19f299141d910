import { readFileSync, statSync } from "node:fs";
import { legacyHookDecode } from "@exodus/bytes/encoding-lite.js";
import { gameRules } from "../../contract/arena/describe.js";
import { messages as noelMessages } from "../../contract/noel/messages.js";
import { isGarbled } from "../../contract/text.js";
import type { Run } from "../../core/arena/run.js";
import type { Turn } from "../../core/noel/answer.js";
import type { Size } from "../../core/noel/code.js";
import { reasonOf, UserError } from "../terminal.js";

export const BUILT_IN_TEMPLATE = `{{rules}}

Your guesses so far:
{{history}}

Guesses left: {{guessesLeft}}. End your reply with "GUESS: " and your {{length}}-digit code.`;

export const AFTER_CUT_OFF = "Your last reply was cut off by the token limit, so no guess was played. Be briefer.";

export const askAgain = ({ length, base }: Size): string =>
  `No guess was played, since that reply did not end with one code. Reply with just "GUESS: " and your code, of ${length} digits from 0 to ${base - 1}.`;

export const askWhich = (size: Size): string => `${askAgain(size)} It must be one of the codes in that reply.`;

export type History = Readonly<Record<"given" | "turns", readonly Turn[]>>;

const NAMES = ["rules", "history", "guessesLeft", "length"] as const;
const PLACEHOLDER = /\{\{\s*([^{}"\s][^{}"]{0,60}?)\s*\}\}/g;
const MOST_BYTES = 100_000;

/** A file's text, whatever its line ends. */
export function readTemplate(flag: string, path: string): string {
  let text: string;
  try {
    if (statSync(path).size > MOST_BYTES) throw new Error(`it is over ${MOST_BYTES / 1000} KB`);
    text = legacyHookDecode(readFileSync(path)).replaceAll("\r\n", "\n").trimEnd();
    if (isGarbled(text)) throw new Error("it is neither UTF-8 nor UTF-16 with its byte-order mark");
  } catch (error) {
    throw new UserError(`${flag}: cannot read ${path}: ${reasonOf(error)}`);
  }
  if (!text) throw new UserError(`${flag}: ${path} is empty`);
  const unknown = [...text.matchAll(PLACEHOLDER)].find(([, name]) => !NAMES.some((known) => known === name));
  if (unknown)
    throw new UserError(
      `${flag}: ${path} has ${unknown[0]}, which is not one of ${NAMES.map((name) => `{{${name}}}`).join(", ")}`,
    );
  return text;
}

export const historyLines = ({ given, turns }: History): string[] =>
  [...given, ...turns].map(({ guess, tooSmall, tooLarge }) => `${guess}: ${tooSmall} too small, ${tooLarge} too large`);

/** Nothing of the run goes in but its size and its limit, so that runs of any length ask the same. */
export function fill(template: string, run: Omit<Run, "games" | "seed">, game: History): string {
  const values: Record<(typeof NAMES)[number], string> = {
    rules: [...noelMessages.en.rules(run), ...gameRules(run, "en")].join("\n"),
    history: historyLines(game).join("\n") || "None yet.",
    guessesLeft: String(run.maxGuesses - game.turns.length),
    length: String(run.length),
  };
  return template.replace(PLACEHOLDER, (_, name: keyof typeof values) => values[name]);
}
