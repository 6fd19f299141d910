import { expect, test } from "vitest";
import { enter, follow, goHome, heading, inspect, linkNamed, press, sees, useBrowser } from "../support/browser.js";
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
  await enter(host, "00000");
  await sees(host, "The clock starts when both seats are taken.");
  expect([await host.getByRole("timer").count(), (await api.get(gamePathOf(host))).body.grids[0].deadline]).toEqual([
    0,
    null,
  ]);
  await join(await linkNamed(host, "Invitation"));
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
      page.on("request", (request) => sent.push(JSON.stringify([request.headers(), request.postData()])));

    await enter(await join(invitation), "11111");
    for (const page of [host, laptop]) {
      await goHome(page);
      await page.goto(invitation);
      await sees(page, "Bob has made 1 guess.");
    }
    expect(sent.join()).toContain("Bearer");
    expect(sent.join()).not.toContain(invitation.split("#")[1]);
    const { you } = (await api.get(gamePathOf(host), { token: invitation.split("#")[1] })).body;
    expect([you, await host.getByText("worked only once").count()]).toEqual(isOnceOnly ? [null, 1] : [1, 0]);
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

test("a guest who has joined keeps their seat when they are sent the host's link", async () => {
  const { created } = await api.create("/v1/duels", { players: [{ name: "Ana" }, { open: true, exclusive: true }] });
  const guest = await join(created.access[1].link);
  await goHome(guest);
  await guest.goto(created.access[0].link);
  await sees(guest, "Bob you");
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
