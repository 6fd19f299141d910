import { expect, test } from "vitest";
import { enter, heading, inspect, press, sees, useBrowser } from "../support/browser.js";

const { api, visitor } = await useBrowser();

const cells = (page) =>
  page.locator("tr.current input").evaluateAll((inputs) => inputs.map(({ value }) => value || "_").join(""));

async function open(body, options) {
  const session = await api.create("/v1/noel", body);
  const page = await visitor(session.created.access[0].link, options);
  await page.locator("tr.current").waitFor();
  return { session, page };
}

async function expectJustBelowRow(page, text) {
  await sees(page, text);
  const [row, fault] = await Promise.all([
    page.locator("tr.current").boundingBox(),
    page.getByRole("alert").getByText(text).boundingBox(),
  ]);
  expect(fault.y - (row.y + row.height)).toBeGreaterThanOrEqual(0);
  expect(fault.y - (row.y + row.height)).toBeLessThan(30);
  await expect
    .poll(() =>
      page
        .getByRole("alert")
        .getByText(text)
        .evaluate((box) => box.getBoundingClientRect().bottom <= innerHeight + 1),
    )
    .toBe(true);
}

test("an impossible answer and a short guess are explained beside their row, on screen", async () => {
  const short = { viewport: { width: 360, height: 420 } };
  const { page } = await open({}, short);
  await page.keyboard.type("44\n");
  await expectJustBelowRow(page, "That makes 8 digits, and the code has only 5.");
  await inspect(page, "noel-impossible-answer");
  const guessing = await open({ mode: "player-guesses" }, short);
  await guessing.page.keyboard.type("123\n");
  await expectJustBelowRow(guessing.page, "A code has 5 digits, from 0 to 9.");
  expect(await cells(guessing.page)).toBe("123__");
});

test.each([4, 5, 6])("on a phone, %i cells line up with the grid's columns", async (length) => {
  const { page } = await open({ mode: "player-guesses", length, secret: "9".repeat(length) });
  await enter(page, "1".repeat(length));
  const centres = (selector) =>
    page
      .locator(selector)
      .evaluateAll((boxes) => boxes.map((box) => box.getBoundingClientRect()).map(({ x, width }) => x + width / 2));
  const columns = await centres("tbody tr:first-child td.digit");
  const inputs = await centres("tr.current input");
  expect(inputs).toHaveLength(length);
  for (const [i, centre] of inputs.entries()) expect(Math.abs(centre - columns[i])).toBeLessThan(1.5);
});

test("a double tap on Answer is one action, and Reveal asks first", async () => {
  const { session, page } = await open({});
  await page.keyboard.type("22");
  const { x, y, width, height } = await page.getByRole("button", { name: "Answer", exact: true }).boundingBox();
  // However long the server takes, the second tap comes at once for the page, and lands on the new row.
  await page.evaluate(() => Object.assign(performance, { now: () => 1e6 }).timeOrigin);
  const secondTap = page.waitForFunction(
    (at) => {
      const opener = document.querySelector("td.count.small") && document.elementFromPoint(...at);
      opener?.click();
      return opener?.ariaLabel;
    },
    [x + width / 2, y + height / 2],
  );
  await page.mouse.click(x + width / 2, y + height / 2);
  expect(await (await secondTap).jsonValue()).toMatch(/^Why/);
  expect([await page.locator(".split").count(), (await session.view()).turns.length]).toEqual([0, 1]);

  await page.getByText("Reveal your code and end").click();
  await page.getByLabel("Your code").fill("04711");
  await press(page, "Save");
  await sees(page, "Reveal 04711? The game will end for good.");
  await inspect(page, "noel-reveal");
  await press(page, "Play on");
  expect((await session.view()).status).toBe("playing");
});

test("a correction starts from the old answer and keeps the focus, and undo says what it will drop", async () => {
  const { page } = await open({ solver: "original", firstGuess: "73102" });
  for (const answer of ["32", "22", "02"]) await enter(page, answer);
  await press(page, "Row 3");
  await expect.poll(() => cells(page)).toBe("02");
  expect(await page.locator("tr.current input:focus").count()).toBe(1);
  await page.keyboard.press("Escape");
  await expect.poll(() => page.locator(":focus").textContent()).toBe("Row 3");
  await press(page, "Undo row 3: drop your answer to 04210");
  await heading(page, "Is it 04210?");
});

test("digits typed while a guess is being sent are kept, and a code pasted into the third cell is whole", async () => {
  const { page } = await open({ mode: "player-guesses", secret: "99999" });
  let release: () => void;
  const held = new Promise((resolve) => {
    release = resolve;
  });
  await page.route("**/guesses", (route) => held.then(() => route.continue()));
  await page.keyboard.type("44455\n12");
  release();
  await heading(page, "Guess 2");
  await page.keyboard.type("3");
  expect(await cells(page)).toBe("123__");

  await page.evaluate(() => navigator.clipboard.writeText("04 711"));
  await page.getByLabel("Digit C").focus();
  await page.keyboard.press("ControlOrMeta+V");
  expect(await cells(page)).toBe("04711");
});

test("a guess that is entered while the one before is on its way is played after it", async () => {
  const { session, page } = await open({ mode: "player-guesses", secret: "04711" });
  const held = [];
  await page.route("**/guesses", (route) => (held.push(route) === 1 ? undefined : route.continue()));
  await page.keyboard.type("11111\n22222\n");
  await expect.poll(() => held.length).toBe(1);
  await held[0].continue();
  await heading(page, "Guess 3");
  expect((await session.view()).turns.map(({ guess }) => guess)).toEqual(["11111", "22222"]);
});

test("an answer can be mended before any contradiction shows", async () => {
  const { session, page } = await open({ firstGuess: "12345" });
  await enter(page, "22");
  await press(page, /^Why 12345/);
  await press(page, "Correct the answer in row 1");
  await enter(page, "31");
  expect((await session.view()).turns).toMatchObject([{ guess: "12345", tooSmall: 3, tooLarge: 1 }]);
});
