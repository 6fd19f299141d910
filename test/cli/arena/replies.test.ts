import { readFileSync } from "node:fs";
import fc from "fast-check";
import { expect, test } from "vitest";
import { parseCompletion } from "../../../cli/arena/completion.js";
import { guessIn, guessInAnswer } from "../../../cli/arena/guess.js";
import { ProviderFault } from "../../../cli/arena/provider-fault.js";
import { completionFromEvents } from "../../../cli/arena/stream.js";
import { ndjson } from "../../support/client.js";
import { run } from "../../support/command.js";
import { sized } from "../../support/depth.js";
import { hasTools } from "../../support/hand-ins.js";
import { entriesIn, newFile, says, sends, useArena } from "../../support/model.js";

const { chat, reportOf } = await useArena();
const casesIn = (name) => ndjson(readFileSync(`test/cases/${name}.jsonl`, "utf8"));

const read = (content, length = 5) =>
  guessIn(parseCompletion({ choices: [{ message: { content } }] }), { length, base: 10 });

const REPLIES = [
  ...casesIn("replies").map(({ reply, plays }) => [reply, plays ?? undefined]),
  ["Try 11111?</think>45454", "45454"],
  ["<guess>४५४५४</guess>", "45454"],
  ["GUESS:\n```text\n45454\n```", "45454"],
  ["GUESS: $\\boxed{\\text{4 5 4 5 4}}$", "45454"],
  ['GUESS: ["4", "5", "4", "5", "4"]', "45454"],
  ["ＧＵＥＳＳ：４５４５４", "45454"],
  ["Hmm.\n## GUESS: 45 454!", "45454"],
  ["Hmm.\n## guess: 45454", undefined],
  ["Hmm.\nGUESS: 45454<end_of_turn>\n</s>", "45454"],
  ["45454<｜end▁of▁sentence｜>", "45454"],
  ['{"guess": "45454"}<|eot_id|>', "45454"],
  ["GUESS: <45454>", "45454"],
  ["GUESS: < 45454", undefined],
  ["GUESS: ~~45454~~", undefined],
  ["GUESS: $\\le 45454$", undefined],
  ['```json\n{\n "why": "not GUESS: 11111 {",\n "guess": [4,\n5,4,5,4], "last": {"guess": "22222"}\n}\n```', "45454"],
  ["GUESS: 45454\nMy last guess: 12345", undefined],
  ["My guess: 45454", undefined],
  ["GUESS: 454", undefined],
  ["GUESS: 4 5 4 5 4 4", undefined],
  ["GUESS: 45454, 3 left", undefined],
  ["GUESS: 45454 or 56565", undefined],
  ['So: {"why": "none", "guess": "45454"}', undefined],
  ['{"guess": null, "codesLeft": 12363}', undefined],
  ['{"guess": 4711}', undefined],
  ["3.3219", undefined],
];

test.each(REPLIES)("%j plays %s", (content, guess) => expect(read(content)).toBe(guess));

/** To the request for just a code, in a game in which 40404 has been played. */
const ANSWERS = [
  ["My guess is $\\boxed{26813}$.", "26813"],
  ["As I said, 26813. So: 2 6 8 1 3", "26813"],
  ["GUESS: 40404", "40404"],
  ["I will stay with 40404", undefined],
  ["Not 77777 but 26813", undefined],
  ["26813 is what I would play", undefined],
  ["It is worth 3.26813", undefined],
  ["I cannot tell.", undefined],
];

test.each(ANSWERS)("once the model has been asked, %j plays %s", (text, guess) =>
  expect(guessInAnswer({ text, calls: [] }, { length: 5, base: 10 }, ["40404"])).toBe(guess),
);

test.runIf(hasTools).each([
  ["replies", REPLIES, "guess_in(text, size)"],
  ["answers", ANSWERS, "guess_in_answer(text, size, ['40404'])"],
])("the Inspect task reads those %s in the same way", async (_, cases, call) => {
  const source = readFileSync("examples/inspect_task.py", "utf8");
  const reading = source.slice(source.indexOf("THINKING ="), source.indexOf("def codes_offered"));
  const program = `import json, re, sys, unicodedata\n${reading}size = {"length": 5, "base": 10}\nprint(json.dumps([${call} for text in json.loads(sys.argv[1])]))`;
  const { stdout } = await run("python3", ["-c", program, JSON.stringify(cases.map(([text]) => text))]);
  expect(JSON.parse(stdout)).toEqual(cases.map(([, guess]) => guess ?? null));
});

test.each(casesIn("model-replies"))("a provider's body %# gives $guess", ({ body, guess }) => {
  if (guess === "retry") return expect(() => parseCompletion(body)).toThrow(ProviderFault);
  const reply = parseCompletion(body);
  expect((reply.isCutOff ? undefined : guessIn(reply, { length: 5, base: 10 })) ?? null).toBe(guess);
});

test("a tool call is played whatever is said beside it, and two are asked about", () => {
  const size = { length: 3, base: 4 };
  const calls = ['{"guess": "123"}', '{"guess": "321"}'];
  const plays = (count) => guessIn({ text: "GUESS: 000", calls: calls.slice(0, count) }, size);
  expect([plays(1), plays(2), guessIn({ text: "GUESS: 124", calls: [] }, size)]).toEqual(["123", undefined, undefined]);
});

test("the model is asked about a reply that plays nothing, and is asked afresh after a cut-off or a provider's failure", async () => {
  const out = newFile();
  const asked = [];
  const cutOff = sends({ choices: [{ finish_reason: "length", message: { content: "GUESS: 11111" } }] });
  const steps = [
    says("<think>Hmm</think>I will try 26813."),
    sends({ choices: [] }),
    says("26813"),
    cutOff,
    says("Hmm"),
    says("13579"),
  ];
  chat.script = steps.map((step) => (response) => {
    asked.push(chat.messages.map(({ role, content }) => (role === "user" ? content.slice(0, 13) : content)));
    step(response);
  });
  const { usage, invalidGuesses } = await reportOf("--model m --games 1 --seed 1 --max-guesses 2", out);
  const prompt = "The secret is";
  const request = "No guess was ";
  const about = (reply) => [prompt, reply, request];
  expect(asked).toEqual([
    [prompt],
    about("I will try 26813."),
    about("I will try 26813."),
    [prompt],
    [prompt],
    about("Hmm"),
  ]);
  expect([usage, invalidGuesses]).toMatchObject([{ replies: 5, askedAgain: 2, cutOff: 1 }, 2]);
  expect(entriesIn(out, "result")[0].games[0].turns.map(({ guess }) => guess)).toEqual(["26813", "13579"]);
});

test("a reply that ends with its guess plays it through any markup and thinking, and one that goes on plays nothing", () => {
  const wrapper = fc.constantFrom(
    ...'% **%** `%` $%$ \\boxed{%} \\text{%} <b>%</b> [%] "%" «%» __%__'.split(" "),
    '<span class="h1">%</span>',
  );
  const wrapped = fc
    .array(wrapper, { maxLength: 3 })
    .map((all) => (text) => all.reduce((inner, each) => each.split("%").join(inner), text));
  const digits = (length) => fc.stringMatching(new RegExp(`^\\d{${length}}$`));
  const remark = fc.constantFrom(
    "% was too low.",
    "My last guess: %.",
    "Or else GUESS: %",
    "That leaves 12,363 codes.",
  );
  const reply = fc.integer({ min: 1, max: 6 }).chain((length) =>
    fc.record({
      code: digits(length),
      decoy: digits(length),
      gap: fc.constantFrom("", " ", "\u00a0", "\u2009", "\u200b", "\\,", "&nbsp;", ", ", "-", " | "),
      thinking: fc.constantFrom("", "<think>%</think>", "%</think>", "[THINK]%[/THINK]", "◁think▷%◁/think▷"),
      before: fc.array(remark, { maxLength: 3 }),
      after: remark,
      digit: wrapped,
      whole: wrapped,
      mark: wrapped,
    }),
  );
  const property = fc.property(reply, ({ code, decoy, gap, thinking, before, after, digit, whole, mark }) => {
    const lines = [
      thinking.replace("%", "GUESS: %"),
      ...before,
      `${mark("GUESS:")} ${whole([...code].map(digit).join(gap))}.`,
    ];
    const plays = (...more) => read([...lines, ...more].join("\n").replaceAll("%", decoy), code.length);
    expect([plays(), plays(after)]).toEqual([code, undefined]);
  });
  fc.assert(property, { numRuns: sized(500, 3000) });
});

test.each(['{"', "<think>", "1 ", "GUESS:", "<b ", "\\", " ", ". ", '{"guess":1}'])(
  "2 MB of %j is read to its end",
  (piece) =>
    expect(read(`${piece.repeat(2e6 / piece.length)}${piece === "<think>" ? "</think>" : ""}\nGUESS: 45454`)).toBe(
      "45454",
    ),
);

test.each([
  ["an error field", 'error: {"code": 500, "message": "slot unavailable"}\n\n', /slot unavailable/],
  ["an error event", "event: error\ndata: overloaded\n\n", /overloaded/],
  ["no choice", 'data: {"choices": [], "usage": {"prompt_tokens": 9}}\n\n', /no choice/],
])("a stream with %s, and then [DONE], is the provider's failure", async (_, events, cause) => {
  const reading = completionFromEvents([Buffer.from(`${events}data: [DONE]\n\n`)]);
  await expect(reading).rejects.toThrow(ProviderFault);
  await expect(reading).rejects.toThrow(cause);
});

test("output tokens include thinking that only the total shows", () => {
  const usage = { prompt_tokens: 100, completion_tokens: 7, total_tokens: 507 };
  expect(parseCompletion({ choices: [{ message: {} }], usage }).tokens).toEqual({ input: 100, output: 407 });
});
