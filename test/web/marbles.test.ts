import { expect, test } from "vitest";
import {
  expectListed,
  follow,
  goHome,
  heading,
  inspect,
  linkNamed,
  press,
  sees,
  takes,
  useBrowser,
} from "../support/browser.js";
import { TWO_PEOPLE } from "../support/client.js";
import { releaseTest } from "../support/depth.js";

const { server, api, visitor, expectFailedRequests } = await useBrowser();

async function invite({ exclusive = false } = {}) {
  const ana = await visitor();
  await follow(ana, "Invite a friend");
  await ana.getByLabel("Your name").fill("Ana");
  await ana.getByLabel("Marbles in the pile").fill("9");
  await ana.getByText("More options").click();
  await ana.getByLabel("works only once").setChecked(exclusive);
  if (exclusive) await inspect(ana, "marbles-new");
  await press(ana, "Start");
  await heading(ana, "Waiting for a player");
  return { ana, invitation: await linkNamed(ana, "Invitation") };
}

async function arrive(invitation, name) {
  const guest = await visitor(invitation);
  await guest.getByLabel("Your name").fill(name);
  return guest;
}

test("two people play from invitation to rematch, through a reload and a restart", async () => {
  expectFailedRequests("ERR_CONNECTION|ERR_EMPTY");
  const { ana, invitation } = await invite();
  await press(ana, "QR code");
  await ana.getByRole("img", { name: "QR code" }).waitFor();
  await inspect(ana, "marbles-invite");

  const bob = await arrive(invitation, "Bob");
  await sees(bob, "Whoever takes the last marble loses.");
  await inspect(bob, "marbles-join");
  await press(bob, "Join the game");
  await heading(ana, "Your turn, Ana");
  await expect.poll(() => ana.title()).toMatch(/^● Your turn/);
  for (const page of [ana, bob]) expect(page.url()).toBe(invitation.split("#")[0]);

  await press(ana, "Take 1");
  await press(ana, "Tell Bob it's their turn");
  await sees(ana, "Copied.");
  expect(await ana.evaluate(() => navigator.clipboard.readText())).toBe(`Your turn! 8 marbles left. ${invitation}`);
  await heading(bob, "Your turn, Bob");
  await bob.reload();
  await heading(bob, "Your turn, Bob");
  await inspect(bob, "marbles-turn");

  await server.stop("SIGKILL");
  await press(bob, "Take 2");
  await sees(bob, "Your move is kept");
  await server.start();
  await press(ana, "Take 1");
  await press(bob, "Take 3");
  await heading(ana, "Your turn, Ana");
  expect(await takes(ana)).toEqual(["Take 1", "Take 2"]);
  await press(ana, "Take 1");
  await press(bob, "Take 1");
  for (const page of [ana, bob]) await heading(page, "Ana wins!");
  await sees(bob, "Move 2: Bob took 2 from 8. Taking 3 would have forced a win.");
  await inspect(bob, "marbles-over");

  await press(bob, "Rematch");
  await heading(bob, "Your turn, Bob");
  await press(ana, "Go to the rematch");
  await heading(ana, "Bob's turn");
  const bobElsewhere = await visitor(invitation);
  await press(bobElsewhere, "I am Bob");
  await press(bobElsewhere, "Go to the rematch");
  await press(bobElsewhere, "Take 3");
  await heading(ana, "Your turn, Ana");
  await goHome(ana);
  await expectListed(ana, ["Marbles Bob 0–1 Ana Your turn"]);
  await inspect(ana, "home-with-games");
});

test("a rematch's plain link finds the seat of someone who has not yet heard of it", async () => {
  const game = await api.create("/v1/marbles", { players: TWO_PEOPLE });
  const ana = await visitor(game.created.access[0].link);
  await heading(ana, "Your turn, Ana");
  await game.act("resign", {}, { seat: 1 });
  const { body: rematch } = await game.act("rematch", {}, { seat: 1 });
  await api.post(`/v1/marbles/${rematch.id}/moves`, { take: 1 }, { token: game.tokens[1] });
  await ana.goto(rematch.watchLink);
  await heading(ana, "Your turn, Ana");
});

releaseTest("the three links stay apart", async () => {
  const { ana, invitation } = await invite();
  await ana.goto(invitation);
  await press(ana, "I am Ana");
  await sees(ana, "That is the link for your friend");
  await press(await arrive(invitation, "Bob"), "Join the game");
  await heading(ana, "Your turn, Ana");
  await ana.getByText("Links").click();
  await inspect(ana, "marbles-links");
  const watcher = await visitor(await linkNamed(ana, "Watcher's link"));
  await sees(watcher, "You are watching");
  expect(await takes(watcher)).toEqual([]);
  await press(await visitor(await linkNamed(ana, "Your link")), "Take 2");
  await sees(watcher, "Ana took 2.");
  const bobElsewhere = await visitor(invitation);
  await press(bobElsewhere, "I am Bob");
  await heading(bobElsewhere, "Your turn, Bob");
});

test("two who join an exclusive invitation at once get one seat, which the inviter cannot play", async () => {
  expectFailedRequests("409");
  const { ana, invitation } = await invite({ exclusive: true });
  const guests = await Promise.all(["Bob", "Eve"].map((name) => arrive(invitation, name)));
  // Both taps are held until both are made, so that neither page can learn of the other first.
  const held = [];
  for (const guest of guests)
    await guest.route("**/join", (route) => held.push(route) === 2 && Promise.all(held.map((each) => each.continue())));
  await Promise.all(guests.map((guest) => press(guest, "Join the game")));
  await press(ana, "Take 1");
  await heading(ana, /(Bob|Eve)'s turn/);
  const [seated, other] = (await ana.locator("h1").textContent()).startsWith("Bob") ? guests : guests.toReversed();
  await heading(seated, /Your turn/);
  // The refusal gives way to the watcher's notice once the page has seen Ana's move.
  await sees(other, "Ana took 1.");
  await sees(other, "Someone has just joined with this invitation");
  await sees(other, "You are watching");
  await inspect(other, "marbles-seat-taken");
  await ana.goto(invitation);
  await heading(ana, /(Bob|Eve)'s turn/);
  expect([await takes(ana), await takes(other)]).toEqual([[], []]);
  await sees(await visitor(invitation), "The invitation worked only once, and has been used.");
});

test("a host who waits on another device is told where the invitation is", async () => {
  const { ana } = await invite();
  await ana.getByText("Links").click();
  const elsewhere = await visitor(await linkNamed(ana, "Your link"));
  await sees(elsewhere, "The invitation is not on this device.");
  await inspect(elsewhere, "marbles-host-elsewhere");
});

releaseTest("once an exclusive invitation is spent, the reminder has a link that works", async () => {
  const { ana, invitation } = await invite({ exclusive: true });
  const bob = await arrive(invitation, "Bob");
  await press(bob, "Join the game");
  await press(ana, "Take 1");
  await ana.getByText("Links", { exact: true }).click();
  await sees(ana, "The invitation worked only once, and has been used.");
  await sees(ana, "Bob must open it in the browser where they play");
  await press(ana, "Tell Bob it's their turn");
  await sees(ana, "Copied.");
  const link = (await ana.evaluate(() => navigator.clipboard.readText())).split(" ").at(-1);
  expect(link).not.toContain("#");
  await bob.goto(link);
  await heading(bob, "Your turn, Bob");
  await inspect(ana, "marbles-spent-invitation");
});

test("against the computer: two taps to start, then hint, undo and resign, by keyboard alone", async () => {
  const page = await visitor();
  async function tabTo(name) {
    for (let tabs = 0; tabs < 30 && (await page.evaluate(() => document.activeElement.textContent)) !== name; tabs++)
      await page.keyboard.press("Tab");
    await page.locator("[aria-disabled=true]").first().waitFor({ state: "detached" });
    await page.keyboard.press("Enter");
  }
  for (const name of ["Play the computer", "Start"]) await tabTo(name);
  await sees(page, "The pile was drawn at random");
  await tabTo("Hint");
  await sees(page, /force a win|hope for a slip/);
  await tabTo("Take 1");
  await sees(page, "Computer took");
  await inspect(page, "marbles-computer");
  await tabTo("Undo");
  await sees(page, "The pile was drawn at random");
  await tabTo("Resign");
  await page.waitForTimeout(500);
  await page.keyboard.press("Enter");
  await heading(page, "Computer wins!");
});

test("two people share one device, and their names stay text", async () => {
  const names = ["<img src=x onerror=alert(1)>", "Ｗ".repeat(40)];
  const page = await visitor("/play/marbles?with=device");
  for (const [seat, name] of names.entries()) await page.getByLabel(`Player ${seat + 1}`).fill(name);
  await page.getByLabel("Marbles in the pile").fill("5");
  await press(page, "Start");
  await heading(page, `${names[0]}'s turn`);
  await press(page, "Take 1");
  await heading(page, `${names[1]}'s turn`);
  await inspect(page, "marbles-names");
  for (const take of ["Take 1", "Take 3"]) await press(page, take);
  await heading(page, `${names[1]} wins!`);
  await inspect(page, "marbles-names-over");
  await goHome(page);
  await sees(page, names[0]);
  await inspect(page, "home-names");
  expect(await page.locator("img").count()).toBe(0);
});

test("the clock is shown by name, and both see the loss on time", async () => {
  const game = await api.create("/v1/marbles", { marbles: 300, maxTake: 10, players: TWO_PEOPLE, turnSeconds: 12 });
  const pages = await Promise.all(game.created.access.map(({ link }) => visitor(link)));
  for (const page of pages) await press(page, "Take 10");
  await sees(pages[0], /Ana has \d+ seconds left/);
  await inspect(pages[0], "marbles-clock");
  for (const page of pages) await sees(page, "Ana ran out of time.");
});

test.each([
  ["slow", -120_000],
  ["fast", 120_000],
])("a phone that is two minutes %s shows the server's time", async (_, offsetMs) => {
  const game = await api.create("/v1/marbles", { players: TWO_PEOPLE, turnSeconds: 60, strictClock: true });
  const page = await visitor(null);
  await page.clock.install({ time: Date.now() + offsetMs });
  await page.goto(game.created.access[0].link);
  await sees(page, /Ana has \d+ seconds left/);
  const shown = Number(/\d+/.exec(await page.getByRole("timer").textContent())[0]);
  expect(Math.abs(shown - (Date.parse(game.created.deadline) - Date.now()) / 1000)).toBeLessThan(5);
});

test("a clock of three days is given in days", async () => {
  const game = await api.create("/v1/marbles", { players: TWO_PEOPLE, turnSeconds: 259_200, strictClock: true });
  const page = await visitor(game.created.access[0].link);
  await sees(page, /Ana has (3 days|2 days 23 hours) left/);
  expect(await page.locator(".rules").textContent()).toContain("3 days");
});
