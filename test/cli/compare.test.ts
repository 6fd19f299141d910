import { describe, expect, test } from "vitest";
import { useApp } from "../support/app.js";
import { marblesNoel } from "../support/command.js";
import { entriesIn, newFile, sends, useArena } from "../support/model.js";

const { api } = await useApp({ operatorKey: "key" });
const { chat, arena } = await useArena();

describe("compare", async () => {
  const a = newFile();
  const b = newFile();
  const other = newFile();
  const { watchLink } = JSON.parse(
    (await arena(`--model best --games 8 --seed 7 --json --server ${api.origin}`, a)).stdout,
  );
  await arena("--model original --games 6 --seed 7", b);
  await arena("--model best --games 1 --seed 8 --max-guesses 9", other);

  test("it agrees with a paired standard error worked out from the replies, over the shared games", async () => {
    const guesses = (file, game) => entriesIn(file, "reply").filter((reply) => reply.game === game).length;
    const differences = [1, 2, 3, 4, 5, 6].map((game) => guesses(a, game) - guesses(b, game));
    const mean = differences.reduce((sum, each) => sum + each) / 6;
    const standardError = Math.sqrt(differences.reduce((sum, each) => sum + (each - mean) ** 2, 0) / 5 / 6);
    for (const first of [a, watchLink]) {
      expect(JSON.parse((await marblesNoel("compare", first, b, "--format", "json")).stdout)).toMatchObject({
        runs: [
          { agent: "best", games: 8, solved: 8 },
          { agent: "original", games: 6 },
        ],
        comparisons: [
          {
            a: "best",
            b: "original",
            games: 6,
            meanDifference: expect.closeTo(mean, 5),
            standardError: expect.closeTo(standardError, 5),
          },
        ],
      });
    }
  });

  test.each([
    ["table", /│ best − original +│ +6 │ +-\d/],
    ["markdown", /^\| Player \| Games .*\n\| --- \| ---: /],
    [
      "csv",
      /^agent,versus,games,solved,mean,ci95Low,ci95High,standardError,wins,ties,losses,pValue,verdict,adjustedPValue,efficiency,taskVersion,controlChance,controlLastTwo,controlAllButFirst\nbest,,8,8,[\s\S]*\nbest,original,6,,-\d/,
    ],
  ])("it prints a %s", async (format, shape) =>
    expect((await marblesNoel("compare", a, b, "--format", format)).stdout).toMatch(shape),
  );

  test("it charts runs on the games that they share, and among three prints Holm's p and says so", async () => {
    const html = (await marblesNoel("compare", a, b, "--format", "html")).stdout;
    expect([html.includes("the first 6 games"), html.includes("8 / 8"), html.includes("6 / 6")]).toEqual([
      true,
      false,
      true,
    ]);
    const markdown = (await marblesNoel("compare", a, b, b, "--format", "markdown")).stdout;
    const [{ pValue, adjustedPValue }] = JSON.parse(
      (await marblesNoel("compare", a, b, b, "--format", "json")).stdout,
    ).comparisons;
    expect(adjustedPValue).toBe(3 * pValue);
    expect(markdown).toMatch(new RegExp(`best − original \\(run 2\\) .* ${adjustedPValue.toFixed(3)} [\\s\\S]*Holm`));
  });

  test("it names what differs, and what is not done", async () => {
    expect(await marblesNoel("compare", a, other)).toMatchObject({
      code: 1,
      stderr: expect.stringContaining('seed ("7" and "8"), maxGuesses (20 and 9)'),
    });
    const { created } = await api.create("/v1/arena");
    expect((await marblesNoel("compare", a, created.watchLink)).stderr).toMatch(/not done: 0 of its 20/);
  });
});

test("runs of one model are told apart, and what makes a score hollow is warned of", async () => {
  const warm = newFile();
  const cold = newFile();
  await arena("--model best --games 2 --seed 7 --param temperature=1 --param top_p=1", warm);
  chat.rule = () =>
    sends({ model: `m-${chat.requests.length % 2}`, choices: [{ finish_reason: "length", message: {} }] });
  await arena("--model best --games 2 --seed 7 --param temperature=0 --param top_p=1 --conversation", cold);
  const { runs, warnings } = JSON.parse((await marblesNoel("compare", warm, cold, "--format", "json")).stdout);
  expect(runs).toMatchObject([
    { agent: "best", label: "best (temperature=1, prompt built-in)", params: { temperature: 1 } },
    {
      label: expect.stringMatching(/^best \(temperature=0, prompt /),
      prompt: { conversation: true },
      usage: { cutOff: 6 },
    },
  ]);
  expect(warnings).toEqual(
    [/different prompts/, /different parameters/, /6 of 6 replies were cut off/, /more than one model: m-0, m-1/].map(
      (each) => expect.stringMatching(each),
    ),
  );
  expect((await marblesNoel("compare", warm, cold)).stdout.match(/^Warning: /gm).length).toBe(4);
  expect(JSON.parse((await marblesNoel("compare", warm, warm, "--format", "json")).stdout)).toMatchObject({
    runs: [{ label: "best (run 1)" }, { label: "best (run 2)" }],
    warnings: [expect.stringContaining("more games tells more than repeats")],
  });
});
