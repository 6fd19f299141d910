import { expect, test } from "vitest";
import { confirm, enter, follow, heading, inspect, linkNamed, press, sees, useBrowser } from "../support/browser.js";
import { releaseTest } from "../support/depth.js";
import { naiveAnswer } from "../support/naive.js";

const { api, visitor } = await useBrowser();

const rowsMarked = (page, mark) => page.locator(`tr.${mark}`).count();
const cells = (page) =>
  page.locator("tr.current input").evaluateAll((inputs) => inputs.map(({ value }) => value || "_").join(""));

async function guessing(options) {
  const session = await api.create("/v1/noel", { mode: "player-guesses" });
  const page = await visitor(session.created.access[0].link, options);
  await page.locator("tr.current").waitFor();
  return { session, page };
}

/** No code fits its three answers. */
async function contradicted() {
  const session = await api.create("/v1/noel", { solver: "original", firstGuess: "73102" });
  const page = await visitor(session.created.access[0].link);
  for (const answer of ["32", "22", "02"]) await enter(page, answer);
  return { session, page };
}

/** Answers for as long as the computer asks. `lie` replaces the answer of row 2. */
async function answerAll(page, secret, lie) {
  for (let row = 1; ; row++) {
    const guess = /Is it (\d+)/.exec(await page.locator("h1").textContent())?.[1];
    if (!guess) return;
    const { tooSmall, tooLarge } = naiveAnswer(guess, secret);
    await enter(page, row === 2 && lie ? lie : `${tooSmall}${tooLarge}`);
  }
}

test("the computer guesses; a wrong answer is found by entering the code, and corrected", async () => {
  const page = await visitor();
  await follow(page, "Let it guess yours");
  await inspect(page, "noel-new");
  await press(page, "Start");
  await heading(page, "Is it");
  await answerAll(page, "04711", "05");
  await heading(page, "No code fits these answers");
  expect(await page.getByText("may be wrong").count()).toBeGreaterThan(0);
  await inspect(page, "noel-contradiction");

  await page.getByLabel("Enter your code to see the mistake").fill("04 711");
  await press(page, "Check");
  await sees(page, "For the code 04711, row 2 should be");
  await inspect(page, "noel-mistake");
  await press(page, "Correct it");
  await heading(page, "Is it");
  await inspect(page, "noel-answering");
  await answerAll(page, "04711");
  await sees(page, "The code was 04711");
});

test("a suspect row can be corrected in the grid, or undone, or revealed", async () => {
  const { session, page } = await contradicted();
  await sees(page, "If only one is wrong, it is");
  await press(page, /^Undo row/);
  await heading(page, "Is it 04210?");
  await enter(page, "02");
  await press(page, "Row 3");
  await enter(page, "20");
  expect((await session.view()).turns[2]).toMatchObject({ guess: "04210", tooSmall: 2, tooLarge: 0 });
  await page.getByText("Reveal your code and end").click();
  await page.getByLabel("Your code").fill("99999");
  await press(page, "Save");
  await press(page, "Reveal and end");
  await sees(page, "row 1 should be 5 too small, 0 too large.");
});

test("the code that rows are checked against stays in view, and can be changed or cleared", async () => {
  const { page } = await contradicted();
  await page.getByLabel("Enter your code to see the mistake").fill("999");
  await press(page, "Check");
  await sees(page, "A code has 5 digits, from 0 to 9.");
  await page.getByLabel("Enter your code to see the mistake").fill("99999");
  await press(page, "Check");
  await press(page, /^Undo row/);
  await heading(page, "Is it");
  await sees(page, "The rows are checked against 99999.");
  expect(await rowsMarked(page, "wrong")).toBe(2);
  await inspect(page, "noel-assumed");
  await page.getByLabel("Check another code").fill("00000");
  await press(page, "Check");
  await sees(page, "For the code 00000");
  await press(page, "Clear");
  await page.getByText("Correct it").first().waitFor({ state: "detached" });
  expect(await rowsMarked(page, "wrong")).toBe(0);
});

releaseTest("a row that is open for correction closes on Cancel and on Escape, and does not reopen", async () => {
  const { page } = await contradicted();
  for (const close of [() => press(page, "Cancel"), () => page.keyboard.press("Escape")]) {
    await press(page, "Row 3");
    await page.locator("tr.current").waitFor();
    await close();
    await page.locator("tr.current").waitFor({ state: "detached" });
  }
  await press(page, "Row 3");
  await inspect(page, "noel-editing");
  await press(page, /^Undo row/);
  await heading(page, "Is it");
  await enter(page, "02");
  expect(await rowsMarked(page, "current")).toBe(0);
});

test("the cells hold what was typed, with Tab, with stray keys and through an input method, and arrows move", async () => {
  const { page } = await guessing();
  for (const key of ["1", "Tab", "3", "x", " ", "ArrowRight", "7", "ArrowLeft", "ArrowLeft", "5"])
    await page.keyboard.press(key);
  expect(await cells(page)).toBe("1357_");

  await page.reload();
  await page.locator("tr.current").waitFor();
  const devtools = await page.context().newCDPSession(page);
  for (const text of ["１", "１２", "１２３"])
    await devtools.send("Input.imeSetComposition", { text, selectionStart: text.length, selectionEnd: text.length });
  await devtools.send("Input.insertText", { text: "１２３" });
  await page.keyboard.type("4");
  expect(await cells(page)).toBe("1234_");
});

test("giving up at the foot of a long grid brings the secret into view", async () => {
  const { session, page } = await guessing({ viewport: { width: 360, height: 560 } });
  for (let row = 1; row <= 13; row++) await session.act("guesses", { guess: "00000" });
  await heading(page, "Guess 14");
  await confirm(page, "Give up");
  await heading(page, "The code was");
  await expect.poll(async () => (await page.locator("h1").boundingBox()).y).toBeGreaterThanOrEqual(0);
});

test("a row of the computer's says that it came from the book, and opens to the split that the API gives", async () => {
  const session = await api.create("/v1/noel", { solver: "best" });
  const page = await visitor(session.created.access[0].link);
  await enter(page, "22");
  await enter(page, "12");
  expect(await page.locator("tbody tr").nth(1).textContent()).toContain("book");
  const [{ guess, tooSmall, tooLarge }, second] = (await session.view()).turns;
  const turns = [{ guess, tooSmall, tooLarge }];
  const { explanation } = (await api.post("/v1/noel/solve", { solver: "best", turns, explain: true })).body;
  await press(page, `Why ${second.guess}?`);
  expect(await page.locator(".split li > :last-child").allTextContents()).toEqual(
    explanation.classes.map(({ codes }) => codes.toLocaleString("en")),
  );
  await inspect(page, "noel-split");
});

test("the setter and the friend are each told their part, and that the friend gave up", async () => {
  const setter = await visitor("/play/noel?mode=challenge");
  await setter.getByLabel("Secret code").fill("04711");
  await press(setter, "Start");
  await heading(setter, "Waiting for your friend's guess 1");
  const friend = await visitor(await linkNamed(setter, "Challenge"));
  await sees(friend, "A friend has set this code for you.");
  await enter(friend, "44455");
  await confirm(friend, "Give up");
  await sees(friend, "You gave up after 1 guess.");
  await sees(setter, "Your friend gave up after 1 guess.");
  await inspect(setter, "noel-challenge-over");
});

releaseTest("a friend cracks a code set by link, on a grid that grows past 14 rows, and gets a review", async () => {
  const setter = await visitor();
  await follow(setter, "Set a code for a friend");
  await setter.getByLabel("Secret code").fill("00420");
  await press(setter, "Start");
  const friend = await visitor(await linkNamed(setter, "Challenge"));
  await inspect(setter, "noel-challenge");
  await heading(friend, "Guess 1");
  expect(await friend.locator("tbody tr").count()).toBe(14);
  for (let row = 1; row <= 14; row++) await enter(friend, String(54_321 + 1111 * row));
  expect([
    await friend.locator("tbody tr").count(),
    await friend.locator("tbody tr:has(input)").count(),
    await setter.locator("tbody input").count(),
  ]).toEqual([15, 1, 0]);
  await inspect(friend, "noel-guessing");
  await enter(friend, "00420");
  await heading(friend, "Found in 15 guesses!");
  await heading(setter, "Your friend found it in 15 guesses");
  await sees(friend, /\d{5} would have told more/);
  await sees(friend, "On average, each bit halves");
  expect(await friend.locator(".guess-review li").last().textContent()).toBe("00420The winning guess");
  await sees(friend, /of a possible 3\.41 bits/);
  await inspect(friend, "noel-review");
});

releaseTest("in French, one can guess the computer's code and give up", async () => {
  const page = await visitor("/", { locale: "fr-FR" });
  await inspect(page, "home-french");
  await follow(page, "Percer le code");
  await press(page, "Commencer");
  await sees(page, "Le secret est un code de 5 chiffres");
  await enter(page, "44455");
  await inspect(page, "noel-french");
  await confirm(page, "Abandonner");
  await heading(page, /Le code était \d{5}/);
  await press(page, "English");
  await heading(page, /The code was \d{5}/);
});

test("the lesson's solver and best race row by row on one secret", async () => {
  const page = await visitor();
  await follow(page, "Race the solvers");
  await page.getByLabel("Secret code").fill("09990");
  await press(page, "Start");
  await heading(page, "Searching…");
  await heading(page, /wins the race|dead heat/);
  expect(await page.locator("h2").allTextContents()).toEqual(["The lesson's solver (original)", "The champion (best)"]);
  await sees(page, "Fewer guesses wins");
  expect(await page.locator("tr.found").allTextContents()).toEqual(Array(2).fill(expect.stringMatching(/^\d+0999000/)));
  await inspect(page, "noel-race");
  await page.setViewportSize({ width: 1000, height: 720 });
  await inspect(page, "noel-race-wide");
});

releaseTest("in French, solvers have French names and descriptions", async () => {
  const page = await visitor("/play/noel?mode=computer-guesses", { locale: "fr-FR" });
  expect(await page.getByRole("radio", { name: /^Le champion La meilleure stratégie/ }).isChecked()).toBe(true);
  await inspect(page, "noel-solvers-french");
  await page.goto("/play/noel?mode=race");
  await press(page, "Commencer");
  await heading(page, /^[^()]+ gagne la course|Ex æquo/);
  await sees(page, "le moins d'essais l'emporte");
  await inspect(page, "noel-race-french");
});
