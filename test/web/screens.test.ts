import { describe, expect, test } from "vitest";
import { inspect, useBrowser, wake } from "../support/browser.js";
import { IS_RELEASE, someOf } from "../support/depth.js";
import { SCREENS, visit } from "../support/screens.js";

const { api, visitor } = await useBrowser();

const SIZES = { phone: { width: 320, height: 740 }, desktop: { width: 1280, height: 800 } };

/** What Chrome's translation does to a page, now and after each change, with the words left as they are. */
function translate() {
  function swapTexts() {
    const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
    const texts = [];
    while (walker.nextNode()) texts.push(walker.currentNode);
    for (const text of texts.filter(
      ({ data, parentElement }) => data.trim() && !parentElement.closest("font, option, noscript"),
    )) {
      const [outer, inner] = ["font", "font"].map((name) => document.createElement(name));
      inner.textContent = text.data;
      outer.append(inner);
      text.replaceWith(outer);
    }
  }
  swapTexts();
  new MutationObserver(swapTexts).observe(document.body, { childList: true, subtree: true });
}

/** Less what two visitors do not share: a clock's reading. */
const wordsOn = async (page) => (await page.locator("main").textContent()).replace(/has [^.]{1,30} left/g, "");

describe.each(Object.keys(SCREENS))("the screen of %s", (name) => {
  // French on a phone is the tightest fit.
  test("passes axe and fits", async () => {
    const screen = await SCREENS[name](api);
    for (const locale of someOf(["fr-FR", "en-GB"])) {
      const page = await visit(await visitor(null, { locale, reducedMotion: "reduce" }), screen);
      for (const [size, viewport] of someOf(Object.entries(SIZES))) {
        await page.setViewportSize(viewport);
        const inTheDark = ["your games", "duel over"].includes(name) ? ["dark", "light"] : undefined;
        await inspect(page, `${size}-${locale.slice(0, 2)}-${name.replace(" ", "-")}`, inTheDark);
      }
    }
  });

  test.runIf(IS_RELEASE || name === "marbles")("goes on changing once the browser has translated it", async () => {
    const screen = await SCREENS[name](api);
    const [translated, plain] = await Promise.all(
      [1, 2].map(async () => visit(await visitor(null, { reducedMotion: "reduce" }), screen)),
    );
    await translated.evaluate(translate);
    const before = await wordsOn(plain);
    await screen.change?.();
    for (const page of [translated, plain])
      await (screen.change
        ? wake(page)
        : page
            .locator(name === "home" ? "main a" : "a.brand")
            .first()
            .click());
    await expect.poll(() => wordsOn(plain)).not.toBe(before);
    await expect
      .poll(async () => (await wordsOn(translated)) === (await wordsOn(plain)) || wordsOn(translated), {
        timeout: 15_000,
      })
      .toBe(true);
    expect(await translated.locator("main font").count()).toBeGreaterThan(0);
  });
});

test.each(someOf(["duel over", "race"]))(
  "the rows of %s stand level, in French, on a phone and a desktop",
  async (name) => {
    const page = await visit(
      await visitor(null, { locale: "fr-FR", reducedMotion: "reduce" }),
      await SCREENS[name](api),
    );
    for (const viewport of Object.values(SIZES)) {
      await page.setViewportSize(viewport);
      const [left, right] = await page
        .locator(".lanes tbody")
        .evaluateAll((grids) =>
          grids.map((grid) =>
            [...grid.querySelectorAll("tr:not(.empty)")].map((row) => Math.round(row.getBoundingClientRect().y)),
          ),
        );
      const shared = Math.min(left.length, right.length);
      expect(shared).toBeGreaterThan(2);
      expect(left.slice(0, shared)).toEqual(right.slice(0, shared));
    }
  },
);

test("the three takes share one line on a phone in French, and a result to copy by hand fits", async () => {
  const page = await visit(await visitor(null, { locale: "fr-FR", permissions: [] }), await SCREENS.marbles(api));
  expect(
    new Set(await page.locator(".take").evaluateAll((takes) => takes.map(({ offsetTop }) => offsetTop))).size,
  ).toBe(1);
  await visit(page, await SCREENS["duel over"](api));
  await page.evaluate(() => Object.defineProperty(navigator, "clipboard", { value: undefined }));
  await page.getByRole("button", { name: "Copier le résultat" }).click();
  expect(await page.locator("pre").evaluate((box) => box.scrollWidth - box.clientWidth)).toBe(0);
  await inspect(page, "copy-by-hand");
});
