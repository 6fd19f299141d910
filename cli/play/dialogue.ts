import { createInterface } from "node:readline";
import { Readable } from "node:stream";
import { legacyHookDecode } from "@exodus/bytes/encoding-lite.js";
import { Problem } from "../../contract/problem.js";
import { isGarbled } from "../../contract/text.js";
import { type Language, pickLanguage } from "../../core/language.js";
import { printable, UserError } from "../terminal.js";
import { messages } from "./messages.js";

class EndOfInput extends Error {}

/** What was wrong with an answer. The question is then asked again. */
export class Typo extends Error {}

export interface Dialogue {
  readonly language: Language;
  /** Asks until `parse` takes the answer. It refuses one by throwing a `Typo`, or the API's own problem. */
  ask<Answer>(question: string, parse: (line: string) => Answer): Promise<Answer>;
}

function localeLanguage({ LC_ALL, LC_MESSAGES, LANG }: NodeJS.ProcessEnv): Language {
  return pickLanguage([LC_ALL || LC_MESSAGES || LANG || Intl.DateTimeFormat().resolvedOptions().locale]);
}

const MOST_PIPED_BYTES = 2 ** 20;

/**
 * A byte-order mark comes only at the start, so all the input so far is decoded again, and only the new lines are
 * passed on.
 */
async function* decoded(pipe: AsyncIterable<Buffer>): AsyncGenerator<string> {
  let bytes = Buffer.alloc(0);
  let given = 0;
  for await (const chunk of pipe) {
    bytes = Buffer.concat([bytes, chunk]);
    const text = legacyHookDecode(bytes);
    const end = Math.max(text.lastIndexOf("\n"), text.lastIndexOf("\r")) + 1;
    yield text.slice(given, end);
    given = end;
    if (bytes.length > MOST_PIPED_BYTES) throw new UserError("the input is over 1 MB");
  }
  yield legacyHookDecode(bytes).slice(given);
}

/** Holds a conversation at a terminal or through a pipe. Leaving says goodbye, and a pipe that runs dry is an error. */
export async function converse(
  asked: Language | undefined,
  play: (dialogue: Dialogue) => Promise<void>,
): Promise<void> {
  const language = asked ?? localeLanguage(process.env);
  const { stdin, stdout } = process;
  const terminal = Boolean(stdin.isTTY && stdout.isTTY);
  const input = stdin.isTTY ? stdin : Readable.from(decoded(stdin)).on("error", () => undefined);
  const reader = createInterface({ input, output: stdout, terminal, crlfDelay: Infinity });
  const lines = reader[Symbol.asyncIterator]();
  let isClosed = false;
  function interrupt(): void {
    process.exitCode = 130;
    reader.close();
  }
  process.on("SIGINT", interrupt);
  reader.on("SIGINT", interrupt).on("close", () => {
    isClosed = true;
  });

  async function ask<Answer>(question: string, parse: (line: string) => Answer): Promise<Answer> {
    for (;;) {
      reader.setPrompt(`${question} `);
      // A pipe may have ended while its last lines are still to be read.
      if (isClosed) stdout.write(`${question} `);
      else reader.prompt();
      const { value, done } = await lines.next();
      if (done) throw new EndOfInput();
      if (!stdin.isTTY && isGarbled(value)) throw new UserError(messages[language].notUtf8);
      const line = String(value).trim();
      if (!stdin.isTTY) console.log(printable(line));
      try {
        return parse(line);
      } catch (error) {
        if (error instanceof Problem) console.log(error.body(language).errors?.[0].message);
        else if (error instanceof Typo) console.log(error.message);
        else throw error;
      }
    }
  }

  try {
    await play({ language, ask });
  } catch (error) {
    if (!(error instanceof EndOfInput)) throw error;
    console.log(`\n${messages[language].goodbye}`);
    if (!stdin.isTTY && !process.exitCode) throw new UserError(messages[language].tooFewLines);
  } finally {
    reader.close();
    stdin.destroy();
  }
}
