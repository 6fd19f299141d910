import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { text } from "node:stream/consumers";
import { expect, test } from "vitest";
import { ndjson } from "../support/client.js";
import { MAIN } from "../support/command.js";
import { someOf } from "../support/depth.js";

const start = (line, LANG = "C") => spawn(process.execPath, [MAIN, "play", ...line.split(" ")], { env: { LANG } });

/** Plays from a pipe, and gives what was printed. */
async function play(line, answers, LANG) {
  const child = start(line, LANG);
  child.stdin.end(answers.map((answer) => `${answer}\r\n`).join(""));
  const [stdout, stderr, [code]] = await Promise.all([text(child.stdout), text(child.stderr), once(child, "exit")]);
  expect([code, stderr]).toEqual(
    /(Goodbye|Au revoir)\s?!\n$/.test(stdout)
      ? [1, expect.stringMatching(/before the game did|avant la fin/)]
      : [0, ""],
  );
  return stdout;
}

const cases = (name) => someOf(ndjson(readFileSync(`test/cases/${name}-original.jsonl`, "utf8")), 8);

test.concurrent.each(cases("marbles"))("the lesson's marbles game %# replays", async ({ marbles, tries, winner }) => {
  const printed = await play("marbles", ["Ana", "Bob", marbles, ...tries.map(([take]) => take)]);
  const cheats = tries.filter(([, accepted]) => !accepted).length;
  expect(printed.match(/Whoever takes the last marble loses/g)).toHaveLength(1 + cheats);
  expect(printed).toMatch(new RegExp(`^Rules[\\s\\S]*${["Ana", "Bob"][winner]} wins!\n$`));
});

test.concurrent.each(cases("noel"))("the lesson's Noël game %# replays", async ({ turns, outcome }) => {
  const printed = await play(
    `noel --solver original --first-guess ${turns[0][0]}`,
    turns.map(([, ...counts]) => counts.join(" ")),
  );
  expect([...printed.matchAll(/Guess \d+ is (\d+)/g)].map(([, guess]) => guess)).toEqual(turns.map(([guess]) => guess));
  expect(printed).toContain(outcome === "solved" ? `Found: ${turns.at(-1)[0]}` : "No code fits");
});

test("a random pile is announced and drawn, and a typo asks again", async () => {
  const printed = await play("marbles --computer perfect --seed 7", ["\u001b[2J", "Ana", "many", "-3", "two", "1"]);
  const [, marbles] = /drawn at random: (\d+) marbles/.exec(printed);
  expect(printed).toContain(`Ana's turn. ${marbles} marbles left.\n${".".repeat(Number(marbles))}\n`);
  expect(printed.match(/Must be/g)).toHaveLength(3);
  expect(printed).toMatch(/Computer \(perfect\) took \d[\s\S]*Goodbye/);
  expect(printed).not.toContain("\u001b");
});

test.each([
  ["marbles --lang fr", "C"],
  ["--lang FR marbles", "C"],
  ["marbles", "fr_CA.UTF-8"],
])("play %s under %s speaks French", async (line, locale) =>
  expect(await play(line, ["Zoé", "Léa", "1", "2", "1"], locale)).toMatch(
    /^Règles[\s\S]*Pas de triche[\s\S]*Léa gagne/,
  ),
);

const CONTRADICTED = ["noel --solver original --first-guess 73102", ["3 2", "22", "9 9", "0,2"]];

test.each([
  ["entering the code", ["04712", "no", "04711", "yes"], /Row 3 should be 2 too small, 0 too large[\s\S]*Guess 4 is/],
  ["fix", ["fix 3 2 0"], /Guess 4 is/],
  ["undo", ["UNDO"], /undo: UNDO[\s\S]*Guess 3 is 04210/],
])("a contradiction is mended by %s", async (_, answers, outcome) => {
  const printed = await play(CONTRADICTED[0], [...CONTRADICTED[1], ...answers]);
  expect(printed).toMatch(/may not exceed[\s\S]*│ 3 \? │[\s\S]*If only one is wrong, it is turn 1 or 3/);
  expect(printed).toMatch(outcome);
});

test("the player guesses, and the review names a better guess", async () => {
  const printed = await play("noel --mode player-guesses --secret 04711", ["4711", "0 0 0 0 0", "04711"]);
  expect(printed).toMatch(
    /leading zeros[\s\S]*Found: 04711, in 2 guesses[\s\S]*Guess 1, 00000, offered [\d.]+ bits; 44455 offered 3.41\.\n$/,
  );
});

test.each([
  ["too few lines", Buffer.from("Ana\nBob\n5\n1\n"), 1, /^error: the input ended before the game did/],
  ["UTF-16", Buffer.from("\ufeffAna\r\nBob\r\n1\r\n1\r\n", "utf16le"), 0, /^$/],
  [
    "UTF-16 with no mark",
    Buffer.from("Ana\r\nBob\r\n1\r\n1\r\n", "utf16le"),
    1,
    /^error: the input is neither UTF-8 nor/,
  ],
  ["Latin-1", Buffer.from("Zoé\nBob\n1\n1\n", "latin1"), 1, /^error: the input is neither UTF-8 nor/],
  ["UTF-8 with a byte-order mark", Buffer.from("\ufeffAna\r\nBob\r\n1\r\n1"), 0, /^$/],
])("a pipe of %s", async (_, bytes, code, message) => {
  const child = start("marbles");
  child.stdin.end(bytes);
  const [stderr, [exit]] = await Promise.all([text(child.stderr), once(child, "exit"), text(child.stdout)]);
  expect([exit, stderr]).toEqual([code, expect.stringMatching(message)]);
});

test("Ctrl-C leaves with a goodbye", async () => {
  const child = start("noel");
  let printed = "";
  child.stdout.on("data", (piece) => {
    printed += piece;
  });
  await expect.poll(() => printed).toMatch(/│ +book │[\s\S]*or undo/);
  child.kill("SIGINT");
  expect([(await once(child, "close"))[0], printed]).toEqual([130, expect.stringMatching(/Goodbye!\n$/)]);
});

test.each(["en", "fr"])("the widest grid fits a terminal of 80 columns, in %s", async (language) => {
  const printed = await play("noel --length 6 --solver entropy", ["3 3", "0 0"], language);
  const widths = printed.match(/^│.*/gm).map((line) => line.length);
  expect(Math.max(...widths)).toBeLessThanOrEqual(80);
});
