import { expect, test } from "vitest";
import { benchmark } from "../../dist/core/index.js";
import { enter, follow, goHome, heading, inspect, linkNamed, press, sees, useBrowser } from "../support/browser.js";
import { releaseTest } from "../support/depth.js";

const { api, visitor } = await useBrowser();

async function answering(body, answers = [], options = {}) {
  const session = await api.create("/v1/noel", body);
  for (const [tooSmall, tooLarge] of answers) await session.act("answers", { tooSmall, tooLarge });
  return { session, page: await visitor(session.created.access[0].link, options) };
}

async function reasonOf(page, guess) {
  await press(page, new RegExp(`^(Why|Pourquoi) ${guess}`));
  await page.locator(".reason:not(:empty)").waitFor();
  return page.locator(".reason").textContent();
}

test.each([
  ["original", /counts up from its last guess.*after \d{5}, that is/],
  ["random", /no reason to prefer .* by chance/],
  ["minimax", /leaves at most [\d,]+ of the [\d,]+ codes/],
  ["most-parts", /the most different answers/],
  ["entropy", /worth \d\.\d\d bits\. A bit is a unit of information/],
  ["best", /from its book, a list made in advance/],
])("the pending guess of %s opens to its rule, and to the codes left before it", async (solver, rule) => {
  const { session, page } = await answering({ solver, seed: "why" }, [[2, 2]]);
  const { pending, turns } = await session.view();
  const reason = await reasonOf(page, pending.guess);
  expect(reason).toMatch(rule);
  expect(reason).toContain(pending.guess);
  expect(reason.includes("It cannot be the code")).toBe(!pending.possible);
  await sees(page, `Before this guess, ${turns[0].remaining.toLocaleString("en")} codes were left.`);
});

test("a guess that cannot be the code says why it is played, and 0 and 0 to it is asked about first", async () => {
  const { session, page } = await answering({ solver: "minimax" }, [
    [1, 3],
    [2, 3],
  ]);
  await heading(page, "Is it 44901?");
  expect(await reasonOf(page, "44901")).toContain("It cannot be the code, but what its answer will tell");
  await inspect(page, "noel-why");
  await page.getByLabel("Too small", { exact: true }).focus();
  await page.keyboard.type("00\n");
  await sees(page, "Is 44901 really your code? Your earlier answers rule it out.");
  await inspect(page, "noel-really");
  await press(page, "No, change my answer");
  expect((await session.view()).turns).toHaveLength(2);
  await press(page, "Answer");
  await press(page, "Yes, it is my code");
  await heading(page, "The computer found it in 3 guesses");
});

test("the row that caused a contradiction shows that no code gives its answer", async () => {
  const { page } = await answering(
    { solver: "original", firstGuess: "73102" },
    [
      [3, 2],
      [2, 2],
      [0, 2],
    ],
    { locale: "fr-FR" },
  );
  await reasonOf(page, "04210");
  await sees(page, "Aucun code compatible avec les lignes précédentes ne donne cette réponse.");
  expect(await page.locator(".split [aria-current=true] > :last-child").allTextContents()).toEqual(["0"]);
  await inspect(page, "noel-why-french");
});

test("a guess from before a correction is not credited to a rule that it no longer meets", async () => {
  const { session, page } = await answering({ solver: "minimax" }, [
    [1, 3],
    [2, 2],
  ]);
  const [, { guess }] = (await session.view()).turns;
  await session.act("corrections", { turn: 1, tooSmall: 3, tooLarge: 1 });
  await page.reload();
  expect(await reasonOf(page, guess)).toBe("This guess was chosen before an earlier answer was corrected.");
});

test("the review names a better guess only on average, and only where the gap matters", async () => {
  const session = await api.create("/v1/noel", { mode: "player-guesses", secret: "08352" });
  for (const guess of ["44455", "11122", "08351", "99999", "08352"]) await session.act("guesses", { guess });
  const page = await visitor(session.created.access[0].link);
  await heading(page, "Found in 5");
  const remarks = await page.locator(".guess-review small").allTextContents();
  const { turns } = await session.view();
  expect(remarks.map((text) => /On average, \d{5} would have told more/.test(text))).toEqual(
    turns.map(({ bits, bestBits }, i) => i < 4 && bestBits - bits >= 0.25),
  );
  expect(remarks[2]).not.toContain("told more");
  expect(remarks.join("")).toContain("On average");
});

test.each(["minimax", "random"])("nor is one of %s that an undo has made the pending guess again", async (solver) => {
  const { session, page } = await answering({ solver, seed: "why", firstGuess: "44455" }, [
    [1, 3],
    [2, 2],
  ]);
  await session.act("corrections", { turn: 1, tooSmall: 4, tooLarge: 0 });
  const { pending } = (await session.act("undo")).body;
  await page.reload();
  expect(await reasonOf(page, pending.guess)).toBe("This guess was chosen before an earlier answer was corrected.");
});

test("a guess from the book is set beside the one that looks one answer ahead, with what the book gains", async () => {
  const { session, page } = await answering({ solver: "best" }, [[2, 2]]);
  const { pending, turns } = await session.view();
  const greedy = (
    await api.post("/v1/noel/solve", {
      solver: "entropy",
      turns: [{ guess: turns[0].guess, tooSmall: 2, tooLarge: 2 }],
    })
  ).body.pending.guess;
  expect(greedy).not.toBe(pending.guess);
  await reasonOf(page, pending.guess);
  await sees(page, `Looking only one answer ahead would choose ${greedy}`);
  const { results } = await benchmark.run({ games: "all", solvers: ["best", "entropy"] });
  await sees(page, `cuts the mean from ${results[1].mean.toFixed(2)} guesses to ${results[0].mean.toFixed(2)}`);
});

test("a setter sees who found a code, and the code once it is found", async () => {
  const setter = await visitor("/play/noel?mode=challenge");
  await setter.getByLabel("Secret code").fill("00420");
  await press(setter, "Start");
  await enter(await visitor(await linkNamed(setter, "Challenge")), "00420");
  await goHome(setter);
  await sees(setter, "Your code 00420, for a friend Your friend found it in 1 guess");
});

releaseTest(
  "on a phone a race shows its figures and Play again, explains its rows, marks the cache, and can be shared and found again",
  async () => {
    const page = await visitor("/play/noel?mode=race", { reducedMotion: "reduce" });
    await page.getByLabel("Secret code").fill("09990");
    await press(page, "Start");
    await heading(page, /wins the race|dead heat/);
    const top = async (part) => (await part.first().boundingBox()).y;
    const rows = page.locator(".lanes tbody tr");
    // The rows begin on the first screen, and the button follows the last.
    expect(await top(rows)).toBeLessThan(700);
    expect((await top(page.getByRole("link", { name: "Play again" }))) - (await top(rows.last()))).toBeLessThan(350);
    const figures = await page
      .locator("tr.found td.figure")
      .evaluateAll((cells) => cells.map((cell) => cell.offsetWidth > 10));
    expect(figures).toEqual(Array(4).fill(true));
    await page.locator(".lanes section").last().getByRole("button", { name: /^Why/ }).first().click();
    await sees(page, "from its book, a list");
    await page.locator("summary").click();
    const friend = await visitor(await linkNamed(page, "Replay"), { reducedMotion: "reduce" });
    await heading(friend, await page.locator("h1").textContent());
    await goHome(page);
    await follow(page, /Race to 09990/);
    await page.locator(".lanes h2").nth(1).waitFor();

    const play = async () => (await api.post("/v1/noel/self-play", { solver: "minimax", secret: "04711" })).body;
    // A server has several threads, each with a cache of its own.
    let again = await play();
    while (!again.turns.some(({ source }) => source === "cache")) again = await play();
    await page.goto(again.watchLink);
    await sees(page, "came from the cache of earlier searches");
    await page.locator("td.figure").getByText("cached").first().waitFor();
  },
);

test("on a phone, a race follows its rows as they come, opens a reason at full width, and in French has no English name", async () => {
  const lane = (solver) => api.create("/v1/noel/self-play", { solver, secret: "09990", seed: 1 });
  const link = `${(await lane("original")).created.watchLink}?against=${(await lane("best")).id}`;
  const page = await visitor(link, { locale: "fr-FR", viewport: { width: 320, height: 480 } });
  const fifth = page.locator(".lanes tbody tr:nth-child(5):not(.empty)").first();
  await expect.poll(async () => (await fifth.boundingBox()).y, { interval: 50 }).toBeLessThan(480);
  await page.locator(".lanes th button").first().click();
  expect((await page.locator(".split").boundingBox()).width).toBeGreaterThan(260);
  expect(await page.locator("main").textContent()).not.toMatch(/\b(original|best)\b/);
});
