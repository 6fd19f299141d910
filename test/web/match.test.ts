import { expect, test } from "vitest";
import {
  confirm,
  expectListed,
  goHome,
  heading,
  inspect,
  linkNamed,
  openAs,
  press,
  sees,
  useBrowser,
} from "../support/browser.js";
import { TWO_PEOPLE } from "../support/client.js";
import { releaseTest } from "../support/depth.js";

const { api, visitor } = await useBrowser();

const start = (body) => api.create("/v1/marbles", { marbles: 20, players: TWO_PEOPLE, ...body });
const INVITING = { players: [{ name: "Ana" }, { open: true }] };

async function seatedAt(...games) {
  const page = await visitor(null);
  for (const { created } of games) {
    await page.goto(created.access[0].link);
    await page.locator(".seats").waitFor();
  }
  return page;
}

test("games against one friend are told apart, and a double tap on × removes one", async () => {
  const page = await seatedAt(await start(), await start(), await start());
  await goHome(page);
  await expectListed(page, Array(3).fill(expect.stringMatching(/^Marbles Ana v Bob · .*\d.* Your turn$/)));
  expect(new Set(await page.locator(".entry a").allTextContents()).size).toBe(3);
  await page
    .getByRole("button", { name: /^Remove/ })
    .first()
    .dblclick({ delay: 60 });
  await sees(page, "Removed from this list");
  expect(await page.locator(".entry").count()).toBe(2);
});

test("a game on one device says whose turn it is", async () => {
  const page = await visitor("/play/marbles?with=device");
  await page.getByLabel("Player 1").fill("Ana");
  await press(page, "Start");
  await heading(page, "Ana's turn");
  await goHome(page);
  await expectListed(page, ["Marbles Ana v Player 2 Ana's turn"]);
});

test("the rematch of a game that was removed is listed", async () => {
  const game = await start();
  await game.act("resign");
  const page = await seatedAt(game);
  await goHome(page);
  await press(page, /^Remove/);
  await game.act("rematch", {}, { seat: 1 });
  await page.reload();
  await expectListed(page, ["Marbles Bob 1–0 Ana Bob's turn"]);
});

test("a host who opens the invitation, her own link and the invitation in a second browser stays in her seat", async () => {
  const game = await start(INVITING);
  const page = await visitor(game.created.access[1].link);
  await heading(page, "Ana invites you");
  await page.goto(game.created.access[0].link);
  await heading(page, "Waiting for a player");
  await openAs(page, game.created.access[1].link, "Ana");
  expect(await linkNamed(page, "Invitation")).toBe(game.created.access[1].link);
  await game.act("join", { name: "Bob" }, { seat: 1 });
  await press(page, "Take 1");
  await page.getByRole("button", { name: "Tell Bob it's their turn" }).waitFor();
});

releaseTest(
  "a timed game says when its clock starts, and the form offers a strict one that waits for a rematch to be agreed",
  async () => {
    await sees(await seatedAt(await start({ turnSeconds: 60 })), "The clock starts once both players have moved.");
    const ana = await visitor("/play/marbles");
    await ana.getByText("More options").click();
    await ana.getByLabel("Time for each move").selectOption("3600");
    await ana.getByLabel("Start the clock as soon").check();
    await press(ana, "Start");
    await sees(ana, "The clock starts when both seats are taken.");
    const bob = await visitor(await linkNamed(ana, "Invitation"));
    await press(bob, "Join the game");
    await ana.getByRole("timer").waitFor();
    await confirm(ana, "Resign");
    await press(ana, "Rematch");
    await sees(ana, "The clock starts once Player 2 has agreed");
    await press(bob, "Go to the rematch");
    await ana.getByRole("timer").waitFor();
  },
);

test.each([
  ["her turn comes", 1, "moves", { take: 1 }, "Your turn"],
  ["it ends", 1, "resign", {}, "Ana wins!"],
])("a game that was removed is listed again when %s", async (_, seat, action, body, standing) => {
  const game = await start();
  await game.act("moves", { take: 1 });
  const page = await seatedAt(game);
  await goHome(page);
  await expectListed(page, ["Marbles Ana v Bob Bob's turn"]);
  await press(page, /^Remove/);
  await Promise.all([page.waitForResponse("**/v1/poll"), page.reload()]);
  await expectListed(page, []);
  await game.act(action, body, { seat });
  await page.reload();
  await expectListed(page, [`Marbles Ana v Bob ${standing}`]);
});

test("a move in a strict rematch is played though the other player agrees just before it arrives", async () => {
  const game = await start({ turnSeconds: 600, strictClock: true });
  await game.act("resign");
  const page = await visitor(game.created.access[1].link);
  await press(page, "Rematch");
  await page.route("**/moves", (route) => game.act("rematch").then(() => route.continue()));
  await press(page, "Take 1");
  await heading(page, "Ana's turn");
});

test("a tap that was to confirm lands on nothing else, if the page has moved", async () => {
  const page = await seatedAt(await start());
  await press(page, "Resign");
  const { x, y, width, height } = await page.getByRole("button", { name: /confirm/ }).boundingBox();
  await page.getByRole("button", { name: "Take 2" }).evaluate((take, top) => {
    take.parentElement.style.setProperty("margin-top", `${top - take.getBoundingClientRect().top}px`);
  }, y);
  const sent = [];
  page.on("request", (request) => request.url().endsWith("/moves") && sent.push(request.postData()));
  await page.mouse.click(x + width / 2, y + height / 2);
  await press(page, "Take 1");
  await heading(page, "Bob's turn");
  expect(sent).toEqual(['{"take":1}']);
});

test("an invitation that was called off says so, and offers nothing", async () => {
  const game = await start(INVITING);
  await game.act("resign");
  const page = await visitor(game.created.access[1].link);
  await heading(page, "The game was called off");
  expect(await page.locator("main").innerText()).not.toMatch(/Open seat|Rematch|Series/);
});

test.each([
  [1, "random", "taking it loses"],
  [9, "casual", "makes no mistakes from here"],
  [13, "casual", "hope for a slip"],
])("at %i marbles against %s, the hint says: %s", async (marbles, computer, hint) => {
  const page = await seatedAt(await start({ marbles, players: [{ name: "Ana" }, { computer }] }));
  await press(page, "Hint");
  await sees(page, hint);
});

test("lasting storage is asked for, and a browser with no seat is told how to get it back", async () => {
  const game = await start();
  const page = await visitor(null);
  await page.addInitScript(() => {
    navigator.storage.persist = async () => localStorage.setItem("was asked", "yes");
  });
  await page.goto(game.created.watchLink);
  await sees(page, "copy your own link from Links");
  await page.goto(game.created.access[0].link);
  await heading(page, "Your turn, Ana");
  expect(await page.evaluate(() => localStorage.getItem("was asked"))).toBe("yes");
});

test("French that was chosen is right, fits with large text, and is the manifest's too", async () => {
  const page = await seatedAt(
    await start({ marbles: 5, players: [{ name: "Anne-Charlotte" }, { computer: "perfect" }] }),
  );
  await press(page, "Français");
  const enlarge = () => page.evaluate(() => document.documentElement.style.setProperty("font-size", "200%"));
  await heading(page, /À vous/);
  await enlarge();
  const lines = (locator) =>
    locator.evaluateAll((all) =>
      all.map((each) => {
        const texts = document.createTreeWalker(each, NodeFilter.SHOW_TEXT);
        const range = new Range();
        const tops = new Set();
        while (texts.nextNode()) {
          range.selectNodeContents(texts.currentNode);
          for (const { top } of range.getClientRects()) tops.add(top);
        }
        return tops.size;
      }),
    );
  expect(await lines(page.locator(".take"))).toEqual([1, 1, 1]);
  await inspect(page, "marbles-french-large");
  for (const _ of [1, 2]) await press(page, "Prendre 1");
  await heading(page, /^L'ordinateur gagne/);
  await press(page, "Revanche");
  await heading(page, /À vous/);
  await goHome(page);
  await page.locator(".entry .unbroken").waitFor();
  expect(await lines(page.locator(".entry .unbroken"))).toEqual([1]);
  const { data } = await (await page.context().newCDPSession(page)).send("Page.getAppManifest");
  expect(JSON.parse(data)).toMatchObject({ lang: "fr", name: "Billes & Noël" });
});
