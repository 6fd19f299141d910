import { expect, test } from "vitest";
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
import { TWO_PEOPLE } from "../support/client.js";

const { api, visitor, expectFailedRequests } = await useBrowser(["--operator-key", "sesame"]);

const gamePathOf = (page) => new URL(page.url()).pathname.replace("/play/duel", "/v1/duels");

async function hostDuel(configure) {
  const host = await visitor("/play/duel?with=friend");
  await host.getByLabel("Your name").fill("Ana");
  await host.getByText("More options").click();
  await configure?.(host);
  await press(host, "Start");
  await heading(host, "Guess 1");
  return host;
}

async function join(link, name = "Bob") {
  const guest = await visitor(link);
  await guest.getByLabel("Your name").fill(name);
  await press(guest, "Join the game");
  await guest.locator(".seats").waitFor();
  return guest;
}

test("a strict clock waits for the friend, as the page says, though the host has guessed", async () => {
  const host = await hostDuel(async (page) => {
    await page.getByLabel("Time for each move").selectOption("60");
    await page.getByLabel("Start the clock as soon as").check();
  });
  const invitation = await linkNamed(host, "Invitation");
  await enter(host, "00000");
  await sees(host, "The clock starts when both seats are taken.");
  expect([await host.getByRole("timer").count(), (await api.get(gamePathOf(host))).body.grids[0].deadline]).toEqual([
    0,
    null,
  ]);
  await join(invitation);
  await expect.poll(() => host.getByRole("timer").count()).toBe(2);
});

test.each([true, false])(
  "a duel's host never reads with the friend's token (once-only, the default: %s)",
  async (isOnceOnly) => {
    const host = await hostDuel(async (page) => isOnceOnly || page.getByLabel("works only once").uncheck());
    const invitation = await linkNamed(host, "Invitation");
    await host.getByText("Links", { exact: true }).click();
    const laptop = await visitor(await linkNamed(host, "Your link"));
    await heading(laptop, "Guess 1");
    const sent = [];
    for (const page of [host, laptop])
      page.on("request", (request) => {
        if (!/\/seats?$/.test(request.url())) sent.push(JSON.stringify([request.headers(), request.postData()]));
      });

    await enter(await join(invitation), "11111");
    for (const page of [host, laptop]) {
      await goHome(page);
      await page.goto(invitation);
      await sees(page, "Bob has made 1 guess.");
    }
    expect(sent.join()).toContain("Bearer");
    expect(sent.join()).not.toContain(invitation.split("#")[1]);
    const { you } = (await api.get(gamePathOf(host), { token: invitation.split("#")[1] })).body;
    expect([you, await host.getByRole("alert").getByText("worked only once").count()]).toEqual(
      isOnceOnly ? [null, 1] : [1, 0],
    );
  },
);

test.each([
  [false, "before"],
  [false, "after"],
  [true, "before"],
])(
  "one's own link gives one's own seat where the invitation (once-only: %s) was looked at %s the friend joined",
  async (exclusive, when) => {
    const game = await api.create("/v1/marbles", {
      marbles: 20,
      players: [{ name: "Ana" }, { open: true, exclusive }],
    });
    const [own, invitation] = game.created.access.map(({ link }) => link);
    const joinAsBob = () => game.act("join", { name: "Bob" }, { seat: 1, key: "a key that nobody could guess" });
    if (when === "after") await joinAsBob();
    const page = await visitor(invitation);
    await heading(page, when === "after" ? "Ana's turn" : "Ana invites you");
    if (when === "before") await joinAsBob();
    for (const link of [own, invitation, own]) {
      await goHome(page);
      await page.goto(link);
      await heading(page, "Your turn, Ana");
    }
    await press(page, "Take 1");
    await heading(page, "Bob's turn");
  },
);

test("one's own link, where the opponent has played, changes player and says so, and there is a way back", async () => {
  const { created } = await api.create("/v1/duels", { players: [{ name: "Ana" }, { open: true, exclusive: true }] });
  const page = await join(created.access[1].link);
  await goHome(page);
  await page.goto(created.access[0].link);
  await sees(page, "This browser has changed player: it now plays as Ana.");
  await sees(page, "Ana you");
  await page.getByText("Links", { exact: true }).click();
  await press(page, "Go back to playing as Bob");
  await sees(page, "Bob you");
});

test("one's own link, where a join was refused, changes player and says so", async () => {
  expectFailedRequests("409");
  const game = await api.create("/v1/marbles", { players: [{ name: "Ana" }, { open: true }] });
  const page = await visitor(game.created.access[1].link);
  await page.route("**/join", (route) => game.act("join", { name: "Bob" }, { seat: 1 }).then(() => route.continue()));
  await press(page, "Join the game");
  await sees(page, "Someone has just joined");
  await page.goto(game.created.access[0].link);
  await sees(page, "it now plays as Ana");
  await heading(page, "Your turn, Ana");
});

test("two on one device play on when player 2 ends the game and Rematch is tapped at once", async () => {
  const page = await visitor("/play/marbles?with=device");
  await page.getByLabel("Player 1").fill("Ana");
  await page.getByLabel("Player 2").fill("Bob");
  await page.locator("[name=marbles]").fill("4");
  for (const name of ["Start", "Take 3", "Take 1", "Rematch", "Take 1"]) await press(page, name);
  await heading(page, "Ana's turn");
  await confirm(page, "Resign");
  await heading(page, "Bob wins!");
});

test("a link with one character wrong changes nothing, and the page says so", async () => {
  const host = await hostDuel();
  const invitation = await linkNamed(host, "Invitation");
  await host.goto(invitation.slice(0, -1) + (invitation.endsWith("0") ? "1" : "0"));
  await sees(host, "It has changed nothing here");
  expect(await linkNamed(host, "Invitation")).toBe(invitation);
});

test("calling a duel off just after the guest has joined shows the host nothing of their grid", async () => {
  expectFailedRequests("412");
  const host = await hostDuel((page) => page.getByLabel("works only once").uncheck());
  const [path, token] = [gamePathOf(host), (await linkNamed(host, "Invitation")).split("#")[1]];
  await host.route(/\/(cancel|resign)$/, async (route) => {
    await api.post(`${path}/join`, { name: "Bob" }, { token });
    await api.post(`${path}/guesses`, { guess: "13579" }, { token });
    await route.continue();
  });
  const [response] = await Promise.all([host.waitForResponse(/\/(cancel|resign)$/), confirm(host, "Call it off")]);
  expect(await response.text()).not.toContain("13579");
  await sees(host, "Bob has made 1 guess.");
});

test("a duel's invitation is never on a screen with a guess or the secret", async () => {
  const host = await hostDuel();
  const link = await linkNamed(host, "Invitation");
  const offersIt = () =>
    host.locator("input").evaluateAll((all, link) => all.some(({ value }) => value === link), link);
  await enter(host, "13579");
  expect(await offersIt()).toBe(false);
  await confirm(host, "Give up");
  const [secret] = (await host.getByText(/The code was/).textContent()).match(/\d{5}/);
  expect(await offersIt()).toBe(false);
  await press(host, "Send the invitation");
  await press(host, "QR code");
  expect([await offersIt(), await host.locator("main").innerText()]).toEqual([
    true,
    expect.not.stringContaining(secret),
  ]);
  expect(await host.locator(".grid").count()).toBe(0);
});

test("seats come back from the server's cookie once Safari has cleared all that scripts stored", async () => {
  const host = await hostDuel();
  const [game, invitation, context] = [host.url(), await linkNamed(host, "Invitation"), host.context()];
  await expect.poll(async () => (await context.cookies())[0]?.value).toContain(invitation.split("#")[1]);
  expect(await context.cookies()).toMatchObject([{ httpOnly: true, path: "/seats", sameSite: "Strict" }]);
  await host.close();
  const page = await context.newPage();
  const storageTypes = "local_storage,indexeddb,cache_storage,service_workers";
  await (await context.newCDPSession(page)).send("Storage.clearDataForOrigin", { origin: api.origin, storageTypes });
  const withCookie = [];
  page.on("request", async (request) => (await request.headerValue("cookie")) && withCookie.push(request.url()));
  await page.goto(game);
  await sees(page, "Ana you");
  expect([await linkNamed(page, "Invitation"), withCookie]).toEqual([invitation, [`${api.origin}/seats`]]);
});

test("on a small phone, a duel's grid does not scroll a change of player out of view", async () => {
  const { created } = await api.create("/v1/duels", { players: TWO_PEOPLE });
  const page = await visitor(created.access[1].link, { viewport: { width: 320, height: 480 } });
  await heading(page, "Guess 1");
  await goHome(page);
  await page.goto(created.access[0].link);
  await sees(page, "has changed player");
  await expect.poll(() => page.evaluate(() => scrollY), { timeout: 5000 }).toBe(0);
});

test("a guest is offered their own link on joining a duel, and another browser gets advice that works", async () => {
  const { created } = await api.create("/v1/duels", { players: [{ name: "Ana" }, { open: true, exclusive: true }] });
  const link = await linkNamed(await join(created.access[1].link), "Keep your link");
  const other = await visitor(created.access[1].link);
  await sees(other, "copy your own link from Links");
  expect(await other.locator("main").innerText()).not.toContain("open the invitation again");
  await other.goto(link);
  await sees(other, "Bob you");
});

test("in a rematch in which the friend has guessed, the end of a long grid is in view, and the wait can be stopped", async () => {
  const first = await api.create("/v1/duels", { players: TWO_PEOPLE, maxGuesses: 20 });
  for (const seat of [0, 1]) await first.act("resign", {}, { seat });
  const { id } = (await first.act("rematch")).body;
  const guess = (seat) => api.post(`/v1/duels/${id}/guesses`, { guess: "00000" }, { token: first.tokens[seat] });
  for (const seat of [1, ...Array(19).fill(0)]) await guess(seat);
  const page = await visitor(first.created.access[0].link);
  await enter(page, "00000");
  await expect
    .poll(() => page.locator(".lead").evaluate((lead) => lead.getBoundingClientRect().top))
    .toBeGreaterThan(0);
  await press(page, /^Stop waiting/);
  await page.waitForResponse("**/v1/poll");
  await expectListed(page, []);
});

test("a code that is set for a friend shows nowhere until its setter asks", async () => {
  const setter = await visitor("/play/noel?mode=challenge");
  await setter.getByLabel("Secret code").fill("04711");
  await press(setter, "Start");
  await press(setter, "QR code");
  expect(await setter.content()).not.toContain("04711");
  await press(setter, "Show my code");
  await sees(setter, "04711");
  expect(await setter.title()).not.toContain("04711");
  await goHome(setter);
  await sees(setter, "Your code, for a friend");
  expect(await setter.content()).not.toContain("04711");
});

test("with the site's storage blocked, a seat lasts for its tab, and the page says to keep the link", async () => {
  const page = await visitor(null);
  await page.context().addInitScript(() => {
    for (const name of ["localStorage", "sessionStorage"])
      Object.defineProperty(window, name, {
        get() {
          throw new DOMException("Access is denied", "SecurityError");
        },
      });
  });
  await page.goto("/play/marbles?with=computer");
  await press(page, "Start");
  await press(page, "Take 1");
  await sees(page, "your seat lasts only as long as this tab");
  await inspect(page, "unstored");
  await page.reload();
  await heading(page, "Your turn");
  const link = await linkNamed(page, "Keep your link");
  await goHome(page);
  await page.reload();
  await follow(page, /Marbles.*Your turn/);
  await heading(page, "Your turn");
  await heading(await visitor(link), "Your turn");
});

test("the invitation leads to the newest game of a series, past one that has gone", async () => {
  expectFailedRequests("404");
  const first = await api.create("/v1/marbles", { marbles: 20, players: TWO_PEOPLE });
  const ids = [first.id];
  for (const _ of [1, 2])
    for (const action of ["resign", "rematch"]) {
      const { body } = await api.post(`/v1/marbles/${ids.at(-1)}/${action}`, {}, { token: first.tokens[0] });
      if (action === "rematch") ids.push(body.id);
    }
  await api.send("DELETE", `/v1/marbles/${ids[1]}`, { token: "sesame" });
  for (const seat of [0, 1, 0])
    await api.post(`/v1/marbles/${ids[2]}/moves`, { take: 1 }, { token: first.tokens[seat] });
  const page = await visitor(first.created.access[1].link);
  await heading(page, "Your turn, Bob");
  expect(page.url()).toContain(ids[2]);
});
