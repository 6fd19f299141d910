import { copyFileSync, readFileSync, writeFileSync } from "node:fs";
import { parse } from "csv-parse/sync";
import { expect, onTestFinished, test } from "vitest";
import { arena as library, noel } from "../../../core/index.js";
import { ndjson } from "../../support/client.js";
import { marblesNoel, startServer } from "../../support/command.js";
import { entriesIn, newFile, says, sends, turnsIn, useArena } from "../../support/model.js";

const { chat, arena, reportOf } = await useArena();

const solutionOf = (prompt) => noel.candidates(noel.DEFAULT_SIZE, turnsIn(prompt))[0];
const cutOff = sends({ choices: [{ finish_reason: "length", message: { content: "Let me see. 12345 would" } }] });
const compared = async (...words) => JSON.parse((await marblesNoel("compare", ...words, "--format", "json")).stdout);

test("three models that deduce equally often score alike, however they fail", async () => {
  const failures = {
    guesses: (prompt) => says(`GUESS: ${turnsIn(prompt)[0].guess}`),
    "runs-out": () => cutOff,
    "gives-up": (prompt) => says(`I tried ${turnsIn(prompt)[0].guess} and its neighbours, and found nothing.`),
  };
  const files = [];
  for (const [model, fail] of Object.entries(failures)) {
    // Two tries in every five succeed, so a further try at a puzzle would be a further chance.
    let tries = 0;
    chat.rule = (prompt) => (++tries % 5 < 2 ? says(`GUESS: ${solutionOf(prompt)}`) : fail(prompt));
    files.push(newFile());
    await arena(`--model ${model} --task deduce --games 60 --seed 1 --concurrency 1`, files.at(-1));
  }
  const { runs, comparisons } = await compared(...files);
  expect(comparisons.map(({ verdict }) => verdict)).toEqual(Array(3).fill("unclear"));
  for (const { solveRate } of runs) expect(solveRate).toBeLessThanOrEqual(0.5);
});

test.each(["deduce", "play"])("in %s, a model that always answers in a box loses nothing by it", async (task) => {
  const scores = [];
  for (const form of [(code) => `GUESS: ${code}`, (code) => `My final answer is $\\boxed{${code}}$.`]) {
    chat.rule = (prompt) => says(form(solutionOf(prompt)));
    const { solved, mean } = await reportOf(`--model m --task ${task} --games 3 --seed 1`);
    scores.push({ solved, mean });
  }
  expect(scores).toEqual([{ solved: 3, mean: scores[0].mean }, scores[0]]);
});

test("asking only chooses among a reply's codes, and every game is exported with why it ended", async () => {
  const out = newFile();
  const secretOf = (game) => library.secretOf({ ...noel.DEFAULT_SIZE, seed: "1" }, game);
  chat.script = [
    ...[says(`It is 00000 or ${secretOf(1)}.`), says(`GUESS: ${secretOf(1)}`)],
    ...[says("It is 00000 or 11111."), says(`GUESS: ${secretOf(2)}`)],
    says("I found nothing."),
    cutOff,
    says("GUESS: 00000"),
    ...[says(`<think>So ${secretOf(6)} fits.</think>`), says(secretOf(6))],
  ];
  const { stdout } = await arena("--model m --task deduce --games 6 --seed 1 --concurrency 1", out);
  expect(stdout).toMatch(/^.*\n.*Puzzles.*\n.*\n.*Solve rate.*33\.3%.*\n.*95% interval.*\n.*reads no turn.*0\.001%/);
  expect(chat.messages.at(-2).content).toContain(secretOf(6));

  const games = newFile("games.csv");
  const turns = newFile("turns.ndjson");
  await marblesNoel("compare", out, "--games", games, "--turns", turns);
  const rows = parse(readFileSync(games), { columns: true });
  expect(rows.map(({ endedBy, replies, guesses }) => [endedBy, replies, guesses].join())).toEqual([
    ...["solved,2,1", "no-code,2,0", "no-code,1,0", "cut-off,1,0", "out-of-guesses,1,1", "solved,2,1"],
  ]);
  const wrong = ndjson(readFileSync(turns, "utf8")).find(({ game }) => game === 5);
  expect([wrong.turn, wrong.given, Math.max(...wrong.ruledOutBy) <= wrong.given]).toEqual([
    1,
    Number(rows[4].given),
    true,
  ]);
});

test("the puzzles command gives the prompts that arena sends, with their secrets", async () => {
  const puzzles = ndjson((await marblesNoel(..."puzzles --games 3 --seed 9 --length 4".split(" "))).stdout);
  chat.rule = (prompt) => says(`GUESS: ${puzzles.find((puzzle) => puzzle.prompt === prompt).secret}`);
  expect(await reportOf("--model m --task deduce --games 3 --seed 9 --length 4")).toMatchObject({
    solved: 3,
    taskVersion: 2,
  });
  expect(puzzles.map(({ game, given }) => [game, given])).toEqual(
    puzzles.map(({ prompt }, i) => [i + 1, turnsIn(prompt)]),
  );
});

const OLD_RUN = "test/cases/run-3.0.0-deduce.jsonl";
const OLD_FLAGS = "--model m --task deduce --seed kept --same-model";

test("a deduction run of release 3.0.0 resumes and grows on its own puzzles, and is not compared with today's", async () => {
  const old = newFile();
  const today = newFile();
  const [{ games: recorded }] = entriesIn(OLD_RUN, "result");
  // Its last reply and its result are lost, as after a kill.
  writeFileSync(old, readFileSync(OLD_RUN, "utf8").replace(/(.*\n){2}$/, ""));
  chat.rule = (prompt) => says(`GUESS: ${solutionOf(prompt)}`);
  expect(await reportOf(`${OLD_FLAGS} --games 3`, old)).toMatchObject({ taskVersion: 1, solved: 3 });
  expect(chat.requests).toHaveLength(1);
  expect(await reportOf(`${OLD_FLAGS} --games 4`, old)).toMatchObject({ taskVersion: 1, solved: 4 });
  expect(
    entriesIn(old, "result")
      .at(-1)
      .games.slice(0, 3)
      .map(({ given }) => given),
  ).toEqual(recorded.map(({ given }) => given));

  await arena(`${OLD_FLAGS} --games 3`, today);
  expect((await marblesNoel("compare", OLD_RUN, today)).stderr).toMatch(/differ in taskVersion \(1 and 2\)/);
  expect((await compared(OLD_RUN)).runs[0]).toMatchObject({ taskVersion: 1, solved: 3, habits: [] });
});

test("such a run grows on its own puzzles on a server too", async () => {
  const server = await startServer();
  onTestFinished(() => server.stop());
  const old = newFile();
  copyFileSync(OLD_RUN, old);
  writeFileSync(old, readFileSync(old, "utf8").replace('"settings":{', `"settings":{"server":"${server.origin}",`));
  chat.rule = (prompt) => says(`GUESS: ${solutionOf(prompt)}`);
  expect(await reportOf(`${OLD_FLAGS} --games 4 --server ${server.origin}`, old)).toMatchObject({
    taskVersion: 1,
    solved: 4,
  });
});
