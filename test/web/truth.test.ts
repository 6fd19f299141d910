import { expect, test } from "vitest";
import { confirm, expectListed, goHome, heading, openAs, press, sees, useBrowser } from "../support/browser.js";
import { TWO_PEOPLE } from "../support/client.js";

const { api, visitor, expectFailedRequests } = await useBrowser();

const INVITING = [{ name: "Ana" }, { open: true }];
const open = ({ created }, seat = 0, options = {}) => visitor(created.access[seat].link, options);
const textOf = (page) => page.locator("main").innerText();

async function expectInView(locator) {
  const { y, height } = await locator.boundingBox();
  expect([y >= 0, y + height <= locator.page().viewportSize().height]).toEqual([true, true]);
}

test("Reveal sends the code that is shown, and a question about a row goes when the row is changed", async () => {
  const session = await api.create("/v1/noel", { solver: "minimax" });
  for (const [tooSmall, tooLarge] of [
    [1, 3],
    [2, 3],
  ])
    await session.act("answers", { tooSmall, tooLarge });
  const page = await open(session);
  await heading(page, "Is it 44901?");
  await page.keyboard.type("00\n");
  await sees(page, "really your code?");
  await page.getByLabel("Too small", { exact: true }).fill("1");
  await page.getByText("really your code?").waitFor({ state: "detached" });

  await page.getByText("Reveal your code and end").click();
  for (const code of ["11111", "22222"]) {
    await page.getByLabel("Your code").fill(code);
    await page.getByRole("button", { name: "Reveal and end" }).waitFor({ state: "detached" });
    await press(page, "Save");
    await sees(page, `Reveal ${code}?`);
  }
  await press(page, "Reveal and end");
  await heading(page, "The code was 22222");
});

test("a sixth digit is ignored, and the fifth can still be changed", async () => {
  const page = await open(await api.create("/v1/noel", { mode: "player-guesses" }));
  await page.locator("tr.current input:focus").waitFor();
  const row = async () =>
    (await page.locator("tr.current input").evaluateAll((cells) => cells.map(({ value }) => value))).join("");
  await page.keyboard.type("1234567");
  expect(await row()).toBe("12345");
  await page.keyboard.press("Backspace");
  await page.keyboard.type("89");
  expect(await row()).toBe("12348");
  await page.getByLabel("Digit E").click();
  await page.keyboard.type("0");
  expect(await row()).toBe("12340");
});

test("on a long grid the clock, the invitation and the offline notice stay in view, until the server is back", async () => {
  expectFailedRequests("ERR_");
  const duel = await api.create("/v1/duels", { players: INVITING, turnSeconds: 3600, seed: 1 });
  for (let guess = 0; guess < 17; guess++) await duel.act("guesses", { guess: "00000" });
  const page = await open(duel);
  await heading(page, "Guess 18");
  await goHome(page);
  await openAs(page, duel.created.access[1].link, "Ana");
  await heading(page, "Guess 18");
  await page.route("**/v1/**", (route) => route.abort());
  await page.keyboard.type("11111\n");
  await sees(page, "The server is out of reach.");
  await page.locator("tr.current").scrollIntoViewIfNeeded();
  expect(await page.evaluate(() => scrollY)).toBeGreaterThan(400);
  for (const part of [
    page.getByRole("timer"),
    page.getByRole("button", { name: "Send the invitation" }),
    page.getByText("out of reach"),
  ])
    await expectInView(part);
  await page.unroute("**/v1/**");
  await heading(page, "Guess 19");
  expect(await textOf(page)).not.toContain("out of reach");
});

test("a read that is waiting out an outage is made again as soon as a move gets through", async () => {
  expectFailedRequests("ERR_");
  const page = await open(await api.create("/v1/marbles", { marbles: 20, players: TWO_PEOPLE }));
  await heading(page, "Your turn");
  await page.clock.install();
  await page.route("**/v1/**", (route) => route.abort());
  await page.evaluate(() => document.dispatchEvent(new Event("visibilitychange", { bubbles: true })));
  await sees(page, "out of reach");
  await page.clock.pauseAt(Date.now() + 60_000);
  await page.unroute("**/v1/**");
  await page.getByRole("button", { name: "Take 1" }).dispatchEvent("click");
  // Too little time for any wait between two attempts to end.
  for (let step = 0; step < 20 && /out of reach|Your turn/.test(await textOf(page)); step++)
    await page.waitForTimeout(200).then(() => page.clock.runFor(5));
  expect(await textOf(page)).not.toMatch(/out of reach|Your turn/);
});

test.each(["/v1/marbles", "/v1/duels"])(
  "a host at %s without the invitation can call it off, as advised",
  async (route) => {
    const page = await open(await api.create(route, { players: INVITING }));
    await sees(page, /The invitation is not on this device.*call this game off/);
    await confirm(page, "Call it off");
    await heading(page, "called off");
  },
);

test.each([
  ["/play/duel?with=computer", /send the link/i],
  ["/play/noel?mode=computer-guesses", /Find a secret|you learn/],
])("%s does not describe another way to play", async (path, other) => {
  const page = await visitor(path);
  await sees(page, "The champion");
  expect(await textOf(page)).not.toMatch(other);
});

test("a first game is no series, a called-off game has no opponent, and two Sams are told apart through a rematch", async () => {
  const game = await api.create("/v1/marbles", { players: [{ name: "Sam" }, { open: true }] });
  await game.act("join", { name: "sam" }, { seat: 1 });
  await game.act("resign", {}, { seat: 1 });
  const page = await open(game);
  await heading(page, "Sam (1) wins");
  await page.waitForLoadState("networkidle");
  expect(await textOf(page)).not.toContain("Series");
  await press(page, "Rematch");
  await heading(page, "sam (2)'s turn");
  await confirm(page, "Resign");
  await sees(page, "Series: sam (2) 1–1 Sam (1)");

  const calledOff = await api.create("/v1/marbles", { players: INVITING });
  await calledOff.act("resign");
  const host = await open(calledOff);
  await heading(host, "called off");
  await goHome(host);
  await expectListed(host, ["Marbles  The game was called off"]);
});

test("a timed duel whose guest has not begun says that it waits, offers a way out, and says at the top why it ended", async () => {
  const duel = await api.create("/v1/duels", { players: TWO_PEOPLE, turnSeconds: 60 });
  await duel.act("resign");
  const page = await open(duel);
  await sees(page, "The duel waits for Bob, with no time limit.");
  await press(page, /^Stop waiting/);
  await heading(page, "Two small games");
  await expectListed(page, []);
  await duel.act("resign", {}, { seat: 1 });
  await page.goto(duel.created.watchLink);
  await heading(page, "A draw");
  await expectInView(page.getByText(/Ana gave up\. Bob gave up\./));
});
