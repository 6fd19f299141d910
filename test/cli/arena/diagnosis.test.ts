import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { chance } from "../../../core/chance.js";
import { noel } from "../../../core/index.js";
import { total } from "../../../core/numbers.js";
import { ndjson } from "../../support/client.js";
import { marblesNoel } from "../../support/command.js";
import { newFile, says, turnsIn, useArena } from "../../support/model.js";

const { chat, arena, reportOf } = await useArena();
const SIZE = { length: 4, base: 10 };

/** Some code that fits these turns, or the true ones once none does. */
function fitting(turns, truth) {
  const codes = [noel.candidates(SIZE, turns), noel.candidates(SIZE, truth)].find(({ length }) => length > 0);
  return codes[chance(JSON.stringify(truth), "agent").below(codes.length, 0)];
}

const PLANTED = {
  older: (turns) => fitting(turns.slice(-1), turns),
  swapped: (turns) =>
    fitting(
      turns.map((turn) => ({ ...turn, tooSmall: turn.tooLarge, tooLarge: turn.tooSmall })),
      turns,
    ),
  repeated: (turns) => (turns.length % 2 === 1 ? turns.at(-1).guess : fitting(turns, turns)),
};

test.each(Object.keys(PLANTED))("the agent with the fault %s is named by its largest impossibleBy", async (fault) => {
  const [out, rows] = [newFile(), newFile("turns.ndjson")];
  chat.rule = (prompt) => says(`GUESS: ${PLANTED[fault](turnsIn(prompt))}`);
  const { impossibleBy, impossibleGuesses } = await reportOf(
    "--model m --games 10 --seed 1 --length 4 --max-guesses 8",
    out,
  );
  expect([Object.entries(impossibleBy).sort((a, b) => b[1] - a[1])[0][0], total(Object.values(impossibleBy))]).toEqual([
    fault,
    impossibleGuesses,
  ]);

  const { stdout } = await marblesNoel("compare", out, "--turns", rows, "--format", "html");
  expect(stdout).toMatch(/Ruled out by turn \d \(\d{4}: \d too small/);
  expect(stdout).toContain("on purpose");
  expect(ndjson(readFileSync(rows, "utf8")).filter((row) => row.impossibleBy === fault)).toHaveLength(
    impossibleBy[fault],
  );
});

test("best itself is better than original in ten games, and its row is told apart from the solver's", async () => {
  const out = newFile();
  const { stdout } = await arena("--model best --games 10 --seed 1", out);
  expect(stdout).toMatch(/│ original .* better │\n│ best \(built-in solver\) .* 0-10-0 .* unclear │\n│ random /);
  expect(
    (await marblesNoel("compare", out, out, out, "--format", "html")).stdout.match(/is better than <bdi>original/g),
  ).toHaveLength(3);
  expect((await marblesNoel("compare", out, "--turns", out)).stderr).toMatch(/would overwrite the run file/);
});

test("games that end for want of a code are warned of, by the command and by compare", async () => {
  const out = newFile();
  chat.rule = () => says("It could be 45454 or 56565.");
  const warning = /Warning: .*2 of 2 games ended because three replies in a row held no code/;
  expect((await arena("--model m --games 2", out)).stdout).toMatch(warning);
  expect((await marblesNoel("compare", out)).stdout).toMatch(warning);
  expect(chat.requests.at(-1).prompt).toMatch(/did not name one code.*End your reply with "GUESS: "/);
});
