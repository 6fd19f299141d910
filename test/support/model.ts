import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { json } from "node:stream/consumers";
import { afterAll, beforeEach } from "vitest";
import { listen, shutDown } from "../../cli/serve/http/listen.js";
import { noel } from "../../dist/core/index.js";
import { NO_CLOCK } from "./arbitraries.js";
import { ndjson } from "./client.js";
import { marblesNoel, scratchFolder } from "./command.js";

export const sends =
  (body, status = 200) =>
  (response) =>
    response.writeHead(status, { "Retry-After": "0.01" }).end(JSON.stringify(body));

export const says = (content) =>
  sends({ choices: [{ message: { content } }], usage: { prompt_tokens: 100, completion_tokens: 7 } });

export const streams =
  (...chunks) =>
  (response) =>
    response
      .writeHead(200, { "Content-Type": "text/event-stream" })
      .end(chunks.map((chunk) => `: ping\r\n\r\ndata: ${JSON.stringify(chunk)}\r\n\r\n`).join(""));

export const turnsIn = (prompt) =>
  [...prompt.matchAll(/(\d+): (\d) too small, (\d) too large/g)].map(([, guess, ...counts]) => ({
    guess,
    tooSmall: Number(counts[0]),
    tooLarge: Number(counts[1]),
  }));

const STYLES = [
  (guess) => `Hmm, 11111 is tempting, and so is GUESS: 22222. But no.\n\n**GUESS:** \`${guess}\``,
  (guess) => `Not that one again.\nGUESS: ${guess}.`,
  (guess) => `guess: ${[...guess].join(" ")}`,
];

/** Each request takes the next step of `script`, or else the one that `rule` gives. With neither, the endpoint chattily plays the solver named as its model. */
export async function useScriptedModel() {
  const chat = { script: [], requests: [] };
  const endpoint = createServer(async (request, response) => {
    const { messages, ...fields } = await json(request);
    // A model that is asked about its reply still has the turn's prompt before it.
    const prompt = messages.findLast(
      ({ role, content }) => role === "user" && !content.startsWith("No guess was played"),
    ).content;
    Object.assign(chat, { messages, headers: request.headers, target: request.url });
    chat.requests.push({ ...fields, key: request.headers.authorization, prompt });
    const step = chat.script.shift() ?? chat.rule?.(prompt, fields);
    if (step) return step(response);
    const turns = turnsIn(prompt);
    const solver = noel.SOLVER_NAMES.includes(fields.model) ? fields.model : "best";
    const { pending } = noel.solve({ ...noel.DEFAULT_SIZE, solver, seed: "model" }, turns, NO_CLOCK);
    return says(STYLES[turns.length % STYLES.length](pending.guess))(response);
  });
  beforeEach(() => void Object.assign(chat, { script: [], requests: [], rule: undefined }));
  afterAll(() => shutDown(endpoint));
  return Object.assign(chat, { url: `${await listen(endpoint)}/v1/chat/completions` });
}

export const KEY = "sk-not-for-any-file";
export const newFile = (name = "run.jsonl") => join(scratchFolder(), name);
export const entriesIn = (file, type) => ndjson(readFileSync(file, "utf8")).filter((entry) => entry.type === type);

/** The `arena` command, against a scripted model. */
export async function useArena() {
  const chat = await useScriptedModel();
  const flagsOf = (line, out) => ["arena", "--url", chat.url, "--key", KEY, "--out", out, ...line.split(" ")];
  const arena = (line, out = newFile()) => marblesNoel(...flagsOf(line, out));
  async function reportOf(line, out) {
    const { stdout, stderr } = await arena(`${line} --json`, out);
    if (!stdout) throw new Error(stderr);
    return JSON.parse(stdout);
  }
  return { chat, flagsOf, arena, reportOf };
}
