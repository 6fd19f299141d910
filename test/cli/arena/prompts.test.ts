import { readFileSync, writeFileSync } from "node:fs";
import { expect, test } from "vitest";
import { entriesIn, KEY, newFile, says, sends, useArena } from "../../support/model.js";

const { chat, arena, reportOf } = await useArena();

test("a model that plays best differs from it by 0, and the table counts its tokens", async () => {
  const out = newFile();
  const { code, stdout } = await arena("--model best --games 4 --param temperature=0 --param effort=low", out);
  expect([code, stdout]).toEqual([
    0,
    expect.stringMatching(/│ best \(built-in solver\) +│ 4 of 4 \(100.0%\) │ +[\d.]+ │ +0.00 │ +0.00 │ +0-4-0 │/),
  ]);
  expect(stdout).toMatch(new RegExp(`Output tokens +│ +${7 * chat.requests.length} │`));
  expect(chat.requests[0]).toMatchObject({ temperature: 0, effort: "low", key: `Bearer ${KEY}` });
  expect(
    entriesIn(out, "reply")
      .map(({ prompt }) => prompt)
      .sort(),
  ).toEqual(chat.requests.map(({ prompt }) => prompt).sort());
  expect(readFileSync(out, "utf8")).not.toContain(KEY);
});

const saved = (text) => {
  const path = newFile("prompt.txt");
  writeFileSync(path, text);
  return path;
};

test("a game's prompts do not depend on the run's length, and count in good English", async () => {
  await arena("--model best --games 1 --seed same --max-guesses 3 --concurrency 1");
  const alone = chat.requests.splice(0);
  await arena("--model best --games 2 --seed same --max-guesses 3 --concurrency 1");
  expect(chat.requests.slice(0, 3)).toEqual(alone);
  expect(alone[2].prompt).toMatch(/Guesses left: 1\./);
});

test("a system message and a template are filled in, however they were saved", async () => {
  const system = saved("\ufeffBe brief.\r\n");
  const prompt = saved('{{ length }} digits, {{guessesLeft}} left.\r\n{{history}}\r\n{{"guess": "$&"}}\r\n');
  await arena(`--model best --games 1 --seed 1 --max-guesses 2 --system ${system} --prompt ${prompt}`);
  expect(chat.messages).toEqual([
    { role: "system", content: "Be brief." },
    {
      role: "user",
      content: expect.stringMatching(/^5 digits, 1 left\.\n\d{5}: \d too small, \d too large\n\{\{"guess": "\$&"\}\}$/),
    },
  ]);
});

test.each([
  ["{{rules}} {{histroy}}", /has \{\{histroy\}\}, which is not one of \{\{rules\}\}/],
  [" \n", /is empty/],
  [Buffer.from("Noël {{rules}}", "latin1"), /neither UTF-8 nor UTF-16/],
  [Buffer.from("\ufeff{{rulez}}", "utf16le"), /has \{\{rulez\}\}/],
])("template %# is refused before any call", async (text, cause) => {
  expect(await arena(`--model m --prompt ${saved(text)}`)).toMatchObject({
    code: 1,
    stderr: expect.stringMatching(cause),
  });
  expect(chat.requests).toEqual([]);
});

test("a conversation holds the earlier replies less their thinking, also once it is resumed", async () => {
  const line = "--model m --games 1 --seed 1 --max-guesses 2 --conversation";
  const out = newFile();
  chat.script = [says("<think>hmm</think>GUESS: 11111"), says("No idea"), sends({}, 401)];
  await arena(line, out);
  await arena(line, out);
  expect(chat.messages.map(({ role, content }) => (role === "user" ? role : content))).toEqual([
    "user",
    "GUESS: 11111",
    "user",
    "No idea",
    "user",
  ]);
});

test("the report has the label, the usage and the served models", async () => {
  const reply = (model, finish_reason) =>
    sends({
      model,
      choices: [{ finish_reason, message: { content: "11111" } }],
      usage: { prompt_tokens: 10, completion_tokens: 2, total_tokens: 30 },
    });
  chat.script = [reply("m-1", "length"), reply("m-2", "stop")];
  expect(await reportOf("--model m --label mine --games 1 --max-guesses 1")).toMatchObject({
    agent: "mine",
    failedGames: [],
    usage: {
      replies: 2,
      cutOff: 1,
      inputTokens: 20,
      outputTokens: 40,
      seconds: expect.any(Number),
      servedModels: ["m-1", "m-2"],
    },
  });
});
