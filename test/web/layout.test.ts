import { describe, expect, test } from "vitest";
import { goHome, inspect, sees, useBrowser } from "../support/browser.js";
import { someOf } from "../support/depth.js";

const { api, visitor } = await useBrowser();

const THUMB_PX = 44;

/** The texts that spill out of their box, or are cut by it. */
const clipped = (page) =>
  page.locator(".badge, .seats :is(li, span), .grid :is(th, td), .button, .tile").evaluateAll((boxes) =>
    boxes.flatMap((box) => {
      const text = document.createRange();
      text.selectNodeContents(box.querySelector(":scope > span") ?? box);
      const inner = text.getBoundingClientRect();
      const outer = box.getBoundingClientRect();
      const isUnseen =
        outer.width <= 1 || box.querySelector(":scope > span")?.clientWidth === 1 || box.querySelector("button");
      return !isUnseen && inner.width > outer.width + 1 ? box.textContent : [];
    }),
  );

test("at 320 px, in French, a row's two figures do not run into each other", async () => {
  const session = await api.create("/v1/noel");
  await session.act("answers", { tooSmall: 2, tooLarge: 2 });
  const page = await visitor(session.created.access[0].link, {
    locale: "fr-FR",
    viewport: { width: 320, height: 740 },
  });
  const [left, right] = await Promise.all([0, 1].map((n) => page.locator("td.figure").nth(n).boundingBox()));
  expect(right.y >= left.y + left.height || right.x > left.x + left.width).toBe(true);
});

describe.each(someOf([24, 16]))("at 360 px, in French, with text of %i px", (fontSize) => {
  async function open(link, expected) {
    const page = await visitor(link, { locale: "fr-FR" });
    await page.evaluate((size) => document.documentElement.style.setProperty("font-size", `${size}px`), fontSize);
    await page.getByText(expected).last().waitFor({ state: "attached" });
    return page;
  }

  async function expectReadable(page, name) {
    await inspect(page, `french-${fontSize}-${name}`);
    expect(await clipped(page)).toEqual([]);
  }

  test("seat labels and badges are whole", async () => {
    const players = [{ name: "Marie-Christine de la Tour" }, { computer: "random" }];
    const game = await api.create("/v1/marbles", { players });
    const page = await open(game.created.access[0].link, "Débutant");
    await expectReadable(page, "marbles");
    await game.act("resign");
    await goHome(page);
    await sees(page, "Ordinateur gagne");
    await expectReadable(page, "home");
  });

  const grids = [
    ["player-guesses", 5, THUMB_PX],
    // Eight columns of 44 px do not fit on the screen.
    ["computer-guesses", 6, 39],
    ["player-guesses", 6, 39],
    ["computer-guesses", 5, THUMB_PX],
  ];
  test.each(someOf(grids, 2))(
    "the grid of %s is readable at %i digits, and its cells are %i px wide",
    async (mode, length, least) => {
      const [action, body] =
        mode === "player-guesses"
          ? ["guesses", { guess: "444555".slice(0, length) }]
          : ["answers", { tooSmall: 2, tooLarge: 2 }];
      const session = await api.create("/v1/noel", {
        mode,
        length,
        ...(action === "answers" && { solver: "original" }),
      });
      await session.act(action, body);
      const page = await open(session.created.access[0].link, "Trop petits");
      await expectReadable(page, `${mode}-${length}`);
      const widths = await page.locator(".grid input").evaluateAll((cells) => cells.map((cell) => cell.offsetWidth));
      expect(widths.length).toBeGreaterThan(1);
      expect(Math.min(...widths)).toBeGreaterThanOrEqual(least);
    },
  );
});
