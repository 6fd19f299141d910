import { expect, test } from "vitest";
import { noel } from "../../dist/core/index.js";
import { NO_CLOCK } from "../support/arbitraries.js";
import {
  confirm,
  enter,
  expectListed,
  follow,
  goHome,
  heading,
  inspect,
  linkNamed,
  press,
  sees,
  useBrowser,
} from "../support/browser.js";

const { visitor } = await useBrowser();

/** Plays the open grid as `best` would, from what the page shows, after some wasted guesses. */
async function solve(page, wasted = []) {
  await page.locator("tr.current").waitFor();
  for (const code of wasted) await enter(page, code);
  while ((await page.locator("tr.current").count()) > 0) {
    const rows = await page
      .locator("tbody tr:not(.empty, .current)")
      .evaluateAll((all) =>
        all.map((row) => [...row.querySelectorAll(".digit, .count")].map((cell) => cell.textContent)),
      );
    const turns = rows
      .slice(wasted.length)
      .map((cells) => ({ guess: cells.slice(0, 5).join(""), tooSmall: Number(cells[5]), tooLarge: Number(cells[6]) }));
    await enter(page, noel.solve({ ...noel.DEFAULT_SIZE, solver: "best", seed: "" }, turns, NO_CLOCK).pending.guess);
  }
}

test("a duel and its rematch, in two browsers and two languages", async () => {
  const ana = await visitor();
  await follow(ana, "Challenge a friend");
  await ana.getByLabel("Your name").fill("Ana");
  await press(ana, "Start");
  await heading(ana, "Guess 1: find the code");
  await goHome(ana);
  await expectListed(ana, ["Noël duel Ana v Open seat Your turn"]);
  await follow(ana, /Noël duel/);
  await solve(ana);
  await press(ana, "Send the invitation");
  await sees(ana, /I found it in \d\. Can you do better/);
  await inspect(ana, "duel-invitation");
  await press(ana, "Copy");
  const invitation = await linkNamed(ana, "Invitation");
  expect(await ana.evaluate(() => navigator.clipboard.readText())).toMatch(
    new RegExp(`^I found it in .* ${invitation}$`),
  );

  await press(ana, "Back to my grid");
  const bob = await visitor(invitation, { locale: "fr-FR" });
  await sees(bob, /Ana a trouvé en \d essais/);
  await inspect(bob, "duel-join");
  await bob.getByLabel("Votre nom").fill("Bob");
  await press(bob, "Rejoindre la partie");
  await enter(bob, "00000");
  await inspect(bob, "duel-playing");
  await sees(ana, "Bob has made 1 guess.");
  await solve(bob);
  await heading(bob, /gagne|Match nul/);
  await sees(bob, /Il aurait fallu \d essais/);
  await inspect(bob, "duel-result");
  await press(ana, "Copy the result");
  const copied = await ana.evaluate(() => navigator.clipboard.readText());
  expect([copied, copied]).toEqual([
    expect.stringMatching(/Ana found it in[\s\S]*🟩🟩🟩🟩🟩[\s\S]*Bob found it in/),
    expect.not.stringMatching(/\d{3}/),
  ]);
  const result = await ana.locator("h1").textContent();
  const [first, second] = ["Ana", "Bob"].map((name) => Number(result.startsWith(`${name} wins`)));

  await press(bob, "Revanche");
  await heading(bob, /Essai 1/);
  await press(ana, "Go to the rematch");
  await confirm(ana, "Give up");
  await solve(bob);
  await sees(ana, `Series: Bob ${second + 1}–${first} Ana`);
});

test("a solver is taken on, and its grid shows only at the end", async () => {
  const page = await visitor("/play/duel?with=computer", { locale: "fr-FR" });
  await page.getByLabel(/^Le champion/).check();
  await inspect(page, "duel-new");
  await press(page, "Commencer");
  await sees(page, /L'ordinateur a trouvé en \d essais/);
  expect(await page.locator("table").count()).toBe(1);
  await confirm(page, "Abandonner");
  await heading(page, /^L'ordinateur gagne/);
  expect(await page.locator("table").count()).toBe(2);
});
