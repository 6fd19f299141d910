import { readFileSync } from "node:fs";
import fc from "fast-check";
import { expect, test } from "vitest";
import { parseCompletion } from "../../../cli/arena/completion.js";
import { guessIn } from "../../../cli/arena/guess.js";
import { ProviderFault } from "../../../cli/arena/provider-fault.js";
import { useApp } from "../../support/app.js";
import { ndjson } from "../../support/client.js";
import { sized } from "../../support/depth.js";
import { says, sends, useArena } from "../../support/model.js";

const { api } = await useApp();
const { chat, reportOf } = await useArena();
const CASES = ndjson(readFileSync("test/cases/model-replies.jsonl", "utf8"));

const read = (content, length = 5) => guessIn(parseCompletion({ choices: [{ message: { content } }] }).text, length);

test.each(CASES)("reply %# gives $guess", ({ body, guess }) => {
  if (guess === "retry") return expect(() => parseCompletion(body)).toThrow(ProviderFault);
  const { text, isCutOff } = parseCompletion(body);
  expect((isCutOff ? undefined : guessIn(text, 5)) ?? null).toBe(guess);
});

test("the command plays just what each of those replies chose, and scores no provider's failure", async () => {
  chat.script = CASES.flatMap(({ body, guess }) => [sends(body), ...(/\d/.test(guess) ? [] : [says("GUESS: 99999")])]);
  const report = await reportOf(
    `--model m --games ${CASES.length} --seed 1 --max-guesses 1 --concurrency 1 --server ${api.origin}`,
  );
  const games = ndjson((await api.get(`/v1/arena/${report.id}/games`)).text);
  expect(games.map(({ turns, invalidGuesses }) => [turns[0].guess, invalidGuesses])).toEqual(
    CASES.map(({ body, guess }) => [
      /\d/.test(guess) ? guess : "99999",
      guess === null && body.choices[0].finish_reason === "stop" ? 1 : 0,
    ]),
  );
  expect(chat.requests.filter(({ prompt }) => /Your last reply/.test(prompt)).length).toBe(
    CASES.filter(({ guess }) => guess === null).length,
  );
});

test.each([
  ["Try 11111?</think>I play 45454", "45454"],
  ["GUESS: 45454\nMy last guess: 12345 was too low", "45454"],
  ["My previous guess: 12345 was too low, so 45454.", undefined],
  ["My guess: 11111? No.\nGUESS: 454", "454"],
  ["<guess>४५४५४</guess> beats \\boxed{11111}", "45454"],
  ["GUESS:\n```text\n45454\n```", "45454"],
  ["GUESS: $\\boxed{\\text{4 5 4 5 4}}$", "45454"],
  ['GUESS: ["4", "5", "4", "5", "4"]', "45454"],
  ["ＧＵＥＳＳ：４５４５４", "45454"],
  ["GUESS: 45454, 3 left", "45454"],
  ["GUESS: 454", "454"],
  ["12345 failed. GUESS: no idea, though 11111 was close", undefined],
  ["That leaves 100000 codes, and 3.32193 bits a digit", undefined],
  ["My guess: 45454, since 12345 was low", "45454"],
  ["GUESS: 45454\n20 guesses are left", "45454"],
  ["GUESS: 45 454", "45454"],
  ["GUESS: 4 5 4 5 4 4", "454544"],
  ["GUESS: 454\n\n20 guesses are left", "454"],
  ['```json\n{\n "why": "not GUESS: 11111 {",\n "guess": [4,\n5,4,5,4], "last": {"guess": "22222"}\n}\n```', "45454"],
  ['{"guess": null, "codesLeft": 12363}', undefined],
  ["{'guess': '45454', 'codesLeft': 12363}", "45454"],
  ["<think>[/THINK] GUESS: 11111</think>45454", "45454"],
])("%j plays %s", (content, guess) => expect(read(content)).toBe(guess));

test.each([
  ["No, 13001 is not a 5-digit code.", undefined],
  ["I try 45454, as 13001 was too low.", undefined],
  ["I try 45454, and not 13001", undefined],
  ["13001 was too low, so 45454.", "45454"],
  ["I play 13001.", "13001"],
  ["GUESS: 13001, once more", "13001"],
])("after 13001 was played, %j plays %s", (text, guess) => expect(guessIn(text, 5, ["13001"])).toBe(guess));

test("a known guess is read through any markup, thinking and chatter", () => {
  const wrapper = fc.constantFrom(
    "%",
    "**%**",
    "*%*",
    "`%`",
    "$%$",
    "\\boxed{%}",
    "\\text{%}",
    "<b>%</b>",
    '<span class="h1">%</span>',
    "[%]",
    '"%"',
    "« % »",
    "__%__",
  );
  const wrapped = fc
    .array(wrapper, { maxLength: 3 })
    .map((all) => (text) => all.reduce((inner, each) => each.split("%").join(inner), text));
  const gap = fc.constantFrom("", " ", "\u00a0", "\u2009", "\u200b", "\\,", "&nbsp;", ", ", "-", " | ", "\n");
  const digits = (length) => fc.stringMatching(new RegExp(`^\\d{${length}}$`));
  const thinking = fc.constantFrom(
    "",
    "<think>%</think>",
    "%</think>",
    "[THINK]%[/THINK]",
    "<thought>%</thought>",
    "◁think▷%◁/think▷",
    "<|channel|>analysis<|message|>%<|end|><|start|>assistant<|channel|>final<|message|>",
  );
  const remarks = [
    "Hmm.",
    "About # codes are left, or #",
    "% was too low.",
    "That leaves 12,363 codes and 3.32193 bits.",
    "My last guess: %.",
    "Next guess: %, perhaps.",
    "I put it after GUESS: as asked.",
  ];
  const chatter = fc.array(fc.constantFrom(...remarks), { maxLength: 3 }).map((lines) => lines.join("\n"));
  const reply = fc.integer({ min: 1, max: 6 }).chain((length) =>
    fc.record({
      code: digits(length),
      decoy: digits(length),
      gap,
      thinking,
      before: chatter,
      after: chatter,
      digit: wrapped,
      whole: wrapped,
      mark: wrapped,
      way: fc.constantFrom("json", "GUESS:", "Final answer:", "<answer>%</answer>", "\\boxed{%}"),
      other: digits(5),
    }),
  );
  const property = fc.property(
    reply,
    ({ code, decoy, gap, thinking, before, after, digit, whole, mark, way, other }) => {
      const written = [...code].map(digit).join(gap);
      const choice =
        way === "json"
          ? `\`\`\`json\n${JSON.stringify({ why: `GUESS: ${decoy}`, guess: code, left: decoy }, null, 1)}\n\`\`\``
          : `${way.includes("%") ? way.split("%").join(written) : `${mark(way)} ${whole(written)}`}.`;
      const text = [thinking.replace("%", "Perhaps GUESS: %."), before, choice, after]
        .join("\n\n")
        .replaceAll("%", decoy)
        .replaceAll("#", other);
      expect(read(text, code.length), text).toBe(code);
    },
  );
  fc.assert(property, { numRuns: sized(500, 3000) });
});

test.each(['{"', "<think>", "1 ", "GUESS:", "<b ", "\\", " ", '{"guess":1}'])(
  "2 MB of %j is read to its end",
  (piece) => expect(read(`${piece.repeat(2e6 / piece.length)}</think>\nSo, GUESS: 45454`)).toBe("45454"),
);

test("output tokens include thinking that only the total shows", () => {
  const usage = { prompt_tokens: 100, completion_tokens: 7, total_tokens: 507 };
  expect(parseCompletion({ choices: [{ message: {} }], usage }).tokens).toEqual({ input: 100, output: 407 });
});
