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
  openAs,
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
      await (isOnceOnly ? page.goto(invitation) : openAs(page, invitation, "Ana"));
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
    await heading(page, when === "after" ? "Who are you?" : "Ana invites you");
    if (when === "before") await joinAsBob();
    for (const link of [own, invitation, own]) {
      await goHome(page);
      await (link === invitation && !exclusive ? openAs(page, link, "Ana") : page.goto(link));
      await heading(page, "Your turn, Ana");
    }
    await press(page, "Take 1");
    await heading(page, "Bob's turn");
  },
);

test("a guest who opens the host's own link and then the invitation is asked both times", async () => {
  const { created } = await api.create("/v1/marbles", { marbles: 20, players: [{ name: "Ana" }, { open: true }] });
  const page = await join(created.access[1].link);
  await openAs(page, created.access[0].link, "Ana");
  await heading(page, "Your turn, Ana");
  await openAs(page, created.access[1].link, "Bob");
  await sees(page, "Bob you");
  await press(page, "Not Bob? Change player");
  await press(page, "I am Ana");
  await sees(page, "Ana you");
});

test("someone who was sent the host's own link, and then the invitation, joins as themselves", async () => {
  const { created } = await api.create("/v1/duels", { players: [{ name: "Ana" }, { open: true, exclusive: true }] });
  const page = await visitor(created.access[0].link);
  await heading(page, "Guess 1");
  await openAs(page, created.access[1].link, "the guest");
  await page.reload();
  await page.getByLabel("Your name").fill("Bob");
  await press(page, "Join the game");
  await sees(page, "Bob you");
});

test("a duel's host who taps the guest's own link is asked before anything of that seat is read", async () => {
  const host = await hostDuel();
  const guest = await join(await linkNamed(host, "Invitation"));
  const link = await linkNamed(guest, "Keep your link");
  await sees(guest, "It is private");
  await enter(guest, "13579");
  const received = [];
  host.on("response", (response) => received.push(response.text().catch(() => "")));
  await openAs(host, link, "Ana");
  await sees(host, "Bob has made 1 guess.");
  expect((await Promise.all(received)).join()).not.toContain("13579");
});

test("a seat outlives the opponent's link and the loss of local storage", async () => {
  const { created } = await api.create("/v1/marbles", { players: TWO_PEOPLE });
  const page = await visitor(created.access[0].link);
  await sees(page, "Ana you");
  await openAs(page, created.access[1].link, "Bob");
  await expect.poll(async () => (await page.context().cookies())[0]?.value).toContain(created.access[1].token);
  await page.evaluate(() => localStorage.clear());
  await page.reload();
  await press(page, "Not Bob? Change player");
  await press(page, "I am Ana");
  await heading(page, "Your turn, Ana");
});

test.each(["while they look", "just before their own join"])(
  "a visitor watches, and nothing is stored, if somebody else joins %s",
  async (when) => {
    expectFailedRequests("409");
    const game = await api.create("/v1/marbles", { players: [{ open: true }, { name: "Ana" }] });
    const joinAsBob = () => game.act("join", { name: "Bob" });
    const page = await visitor(game.created.access[0].link);
    await heading(page, "Ana invites you");
    await page.route("**/join", (route) => joinAsBob().then(() => route.continue()));
    await (when === "while they look" ? joinAsBob() : press(page, "Join the game"));
    await sees(page, "Someone has just joined with this invitation, as Bob.");
    await page.reload();
    await sees(page, "You are watching");
    const { cookies, origins } = await page.context().storageState();
    expect(JSON.stringify([cookies, origins])).not.toContain(game.id);
  },
);

test("a seated guest who taps their spent invitation gets their grid, with no warning", async () => {
  const { created } = await api.create("/v1/duels", { players: [{ name: "Ana" }, { open: true, exclusive: true }] });
  const page = await join(created.access[1].link);
  await goHome(page);
  await page.goto(created.access[1].link);
  await heading(page, "Guess 1");
  expect(await page.locator("[role=alert] .notice").count()).toBe(0);
});

test("the invitation's screen stays through a reload, a change of language and the friend's joining", async () => {
  const host = await hostDuel();
  const link = await linkNamed(host, "Invitation");
  await confirm(host, "Give up");
  const [secret] = (await host.getByText(/The code was/).textContent()).match(/\d{5}/);
  await press(host, "Send the invitation");
  await host.reload();
  await heading(host, "Send the invitation");
  await press(host, "Français");
  await heading(host, "Envoyer l'invitation");
  await join(link);
  await heading(host, "Bob a rejoint la partie");
  expect(await host.content()).not.toContain(secret);
  await press(host, "Revenir à ma grille");
  await sees(host, secret);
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
  const path = gamePathOf(host);
  const token = (await linkNamed(host, "Invitation")).split("#")[1];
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
  const game = host.url();
  const invitation = await linkNamed(host, "Invitation");
  const context = host.context();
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

test("storage that is cleared under an open page takes nothing from the cookie, and the page keeps its seat", async () => {
  const host = await hostDuel();
  const invitation = await linkNamed(host, "Invitation");
  const cookie = async () => (await host.context().cookies())[0]?.value;
  await expect.poll(cookie).toContain(invitation.split("#")[1]);
  const before = await cookie();
  const otherTab = await host.context().newPage();
  await otherTab.goto("/");
  await Promise.all([host.waitForResponse("**/seats"), otherTab.evaluate(() => localStorage.clear())]);
  expect(await cookie()).toBe(before);
  await sees(host, "Ana you");
  await host.reload();
  expect(await linkNamed(host, "Invitation")).toBe(invitation);
});

test("a page whose storage was cleared with no word gets its seats back when the player returns to it", async () => {
  const host = await hostDuel();
  await expect.poll(async () => (await host.context().cookies()).length).toBe(1);
  await host.evaluate(() => {
    localStorage.clear();
    dispatchEvent(new Event("focus"));
  });
  await host.waitForFunction(() => localStorage.length > 0);
  await goHome(host);
  await host.locator(".entry").waitFor();
});

test("a move that is tapped after storage was cleared is played, and the player keeps their seat", async () => {
  const game = await api.create("/v1/marbles", { marbles: 20, players: TWO_PEOPLE });
  const page = await visitor(game.created.access[0].link);
  await heading(page, "Your turn, Ana");
  await expect.poll(async () => (await page.context().cookies()).length).toBe(1);
  // In one step, so that no poll draws the page again between the two.
  await page.getByRole("button", { name: "Take 1" }).evaluate((button) => {
    localStorage.clear();
    button.click();
  });
  await heading(page, "Bob's turn");
  await game.act("moves", { take: 1 }, { seat: 1 });
  await heading(page, "Your turn, Ana");
});

test("the cookie is never read by GET, and each visit renews it", async () => {
  const page = await hostDuel();
  const expiry = async () => (await page.context().cookies())[0]?.expires;
  await expect.poll(expiry).toBeDefined();
  const [cookie] = await page.context().cookies();
  await page.context().addCookies([{ ...cookie, expires: Date.now() / 1000 + 60 }]);
  await page.reload();
  await expect.poll(expiry).toBeGreaterThanOrEqual(cookie.expires);
  expect((await page.request.get("/seats")).status()).toBe(405);
});

test("a setter's code and a race's other lane come back from the cookie", async () => {
  const page = await visitor("/play/noel?mode=race");
  await press(page, "Start");
  await page.locator(".lanes").waitFor();
  await page.goto("/play/noel?mode=challenge");
  await page.getByLabel("Secret code").fill("04711");
  await press(page, "Start");
  await expect.poll(async () => (await page.context().cookies())[0]?.value).toContain("04711");
  await page.evaluate(() => localStorage.clear());
  await page.reload();
  await press(page, "Show my code");
  await sees(page, "04711");
  await goHome(page);
  await follow(page, /Watch again/);
  await expect.poll(() => page.locator(".lanes section").count()).toBe(2);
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
  await api.post(`/v1/duels/${id}/resign`, {}, { token: first.tokens[1] });
  await page.reload();
  await expectListed(page, [expect.stringMatching(/^Noël duel/)]);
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
