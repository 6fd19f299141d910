import { readFileSync } from "node:fs";
import { expect, test } from "vitest";

import { noel } from "../../../core/index.js";
import { total } from "../../../core/numbers.js";
import { ndjson } from "../../support/client.js";
import { marblesNoel } from "../../support/command.js";
import { newFile, says, turnsIn, useArena } from "../../support/model.js";

const { chat, arena, reportOf } = await useArena();
test("a model's habit is named in every format, with what was counted, and its turns can be exported", async () => {
  const out = newFile();
  const rows = newFile("turns.ndjson");
  chat.rule = () => says("GUESS: 1111");
  const report = await reportOf("--model m --games 3 --seed 1 --length 4 --max-guesses 4", out);
  expect([report.habits, total(Object.values(report.impossibleBy))]).toEqual([["repeated"], report.impossibleGuesses]);
  const [html, markdown] = await Promise.all(
    [["html", "--turns", rows], ["markdown"]].map(
      async (flags) => (await marblesNoel("compare", out, "--format", ...flags)).stdout,
    ),
  );
  for (const text of [html, markdown])
    for (const part of [
      "m repeats its guesses: 9 of its 9 impossible guesses had been played before",
      "p is the p-value",
      "on purpose",
      "Efficiency",
    ])
      expect(text).toContain(part);
  expect(html).toMatch(/unproctored[\s\S]*Ruled out by turn 1 \(1111: \d too small[^<]*, turn 2 [^<]*, and turn 3 /);
  expect(ndjson(readFileSync(rows, "utf8")).filter((row) => row.impossibleBy === "repeated")).toMatchObject(
    Array(9).fill({
      model: "m",
      task: "play",
      length: 4,
      base: 10,
      seed: "1",
      score: 5,
      remaining: expect.any(Number),
    }),
  );
});

test("two models that differ only in how often they deduce get a verdict from 30 puzzles", async () => {
  const files = [newFile(), newFile()];
  for (const [i, failsEvery] of [10, 2].entries()) {
    let puzzles = 0;
    chat.rule = (prompt) => {
      const given = turnsIn(prompt);
      return says(`GUESS: ${++puzzles % failsEvery ? noel.candidates(noel.DEFAULT_SIZE, given)[0] : given[0].guess}`);
    };
    const report = await reportOf(`--model m${i} --task deduce --games 30 --seed 1 --concurrency 1`, files[i]);
    expect(report).toMatchObject({ task: "deduce", maxGuesses: 1, solved: 30 - 30 / failsEvery, baselines: [] });
  }
  const { comparisons } = JSON.parse((await marblesNoel("compare", ...files, "--format", "json")).stdout);
  expect(comparisons).toMatchObject([
    { wins: 12, losses: 0, verdict: "better", adjustedPValue: comparisons[0].pValue },
  ]);
  chat.rule = () => says("00000");
  const played = newFile();
  await arena("--model m --games 1 --seed 1 --max-guesses 1", played);
  expect((await marblesNoel("compare", files[0], played)).stderr).toMatch(/differ in task \("deduce" and "play"\)/);
});

test("best itself is better than original in ten games, and its row is told apart from the solver's", async () => {
  const out = newFile();
  const { stdout } = await arena("--model best --games 10 --seed 1", out);
  expect(stdout).toMatch(/│ original .* better │\n│ best \(built-in solver\) .* 0-10-0 .* unclear │\n│ random /);
  const html = (await marblesNoel("compare", out, out, out, "--format", "html")).stdout;
  const [betweenRuns, againstSolvers] = html.split("Between the runs")[1].split("Against the solvers");
  expect(betweenRuns).not.toContain("original");
  expect(againstSolvers.match(/is better than <bdi>original/g)).toHaveLength(3);
  expect((await marblesNoel("compare", out, "--turns", out)).stderr).toMatch(/would overwrite the run file/);
});

test("a run with no impossible guess gets no chart of them", async () => {
  const out = newFile();
  await arena("--model random --games 2 --seed 1", out);
  const { stdout } = await marblesNoel("compare", out, "--format", "html");
  expect(stdout).toContain("random made no impossible guess.");
  expect(stdout).not.toContain("were impossible");
});

test("games that end for want of a code are warned of, by the command and by compare", async () => {
  const out = newFile();
  chat.rule = () => says("It could be 45454 or 56565.");
  const warning = /Warning: .*2 of 2 games ended because three replies in a row held no code/;
  expect((await arena("--model m --games 2", out)).stdout).toMatch(warning);
  expect((await marblesNoel("compare", out)).stdout).toMatch(warning);
  expect(chat.messages.at(-1).content).toMatch(/did not end with one code.*Reply with just "GUESS: "/);
});
