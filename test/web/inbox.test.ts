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
  useBrowser,
} from "../support/browser.js";
import { TWO_PEOPLE } from "../support/client.js";

const { api, visitor, expectFailedRequests } = await useBrowser();

const twoPeople = () => api.create("/v1/marbles", { marbles: 9, players: TWO_PEOPLE });

/** Opens each link in one browser, as its owner would have over the days, and goes home. */
async function holderOf(...links) {
  const page = await visitor(null);
  for (const link of links) {
    await page.goto(link);
    await page.locator(".kicker").waitFor();
  }
  await goHome(page);
  return page;
}

test("a player who was away for the ending and the rematch gets the turn, the result and both games", async () => {
  const game = await twoPeople();
  const [anasLink, bobsLink] = game.created.access.map(({ link }) => link);
  const bob = await holderOf(bobsLink);
  await expectListed(bob, ["Marbles Ana v Bob Ana's turn"]);
  await game.act("resign");
  const ana = await visitor(anasLink);
  await press(ana, "Rematch");
  await heading(ana, "Bob's turn");
  await goHome(ana);
  await expectListed(ana, ["Marbles Bob 1–0 Ana Bob's turn"]);
  await expectListed(bob, ["Marbles Bob 1–0 Ana Your turn"]);

  await heading(await visitor(bobsLink), "Bob wins!");
  await follow(bob, "Your turn");
  await heading(bob, "Bob wins!");
  await press(bob, "Go to the rematch");
  await heading(bob, "Your turn, Bob");
  await sees(bob, "Previous game: Bob wins!");
  await inspect(bob, "marbles-rematch");
  await bob.goto(bobsLink);
  await heading(bob, "Your turn, Bob");

  await goHome(bob);
  await bob.getByText("2 games in this series").click();
  expect(await bob.locator(".results li").allTextContents()).toEqual(["Bob wins!", "Bob's turn"]);
  await inspect(bob, "inbox-series");
  await follow(bob, "Bob wins!");
  await sees(bob, "Ana resigned.");
});

test("the list is live, from one request, with the player's turns first", async () => {
  const first = await twoPeople();
  const second = await twoPeople();
  const third = await twoPeople();
  const session = await api.create("/v1/noel", { mode: "player-guesses" });
  await session.act("reveal");
  const page = await holderOf(
    ...[first, second, third].map(({ created }) => created.access[1].link),
    session.created.access[0].link,
  );
  await sees(page, "Given up");
  const paths = [];
  page.on("request", (request) => paths.push(new URL(request.url()).pathname));
  await first.act("moves", { take: 1 });
  await third.act("resign");
  await expectListed(page, [
    expect.stringMatching(/^Marbles Ana v Bob · .+ Your turn$/),
    expect.stringMatching(/^Marbles Ana v Bob · .+ Ana's turn$/),
    "Noël The computer's code Given up",
    expect.stringMatching(/^Marbles Ana v Bob · .+ Bob wins!$/),
  ]);
  expect(new Set(paths)).toEqual(new Set(["/v1/poll"]));
});

test("a game that another tab opens is listed", async () => {
  const page = await visitor();
  await (await page.context().newPage()).goto((await twoPeople()).created.access[0].link);
  await expectListed(page, ["Marbles Ana v Bob Your turn"]);
});

test("a removed game comes back by Undo, and by being opened", async () => {
  const game = await twoPeople();
  const page = await holderOf(game.created.access[0].link);
  await press(page, "Remove Marbles Ana v Bob from this list");
  await expectListed(page, []);
  await inspect(page, "inbox-undo");
  await press(page, "Undo");
  await expectListed(page, ["Marbles Ana v Bob Your turn"]);
  await press(page, /^Remove/);
  await page.goto(game.created.watchLink);
  await heading(page, "Your turn, Ana");
  await goHome(page);
  await expectListed(page, ["Marbles Ana v Bob Your turn"]);
});

test("each line says what is true", async () => {
  const job = await api.create("/v1/benchmarks", { solvers: ["entropy"], games: 3000, timing: "cold" });
  await job.act("cancel");
  const hosted = await api.create("/v1/marbles", { players: [{ open: true }, { name: "Ana" }] });
  const challenge = await api.create("/v1/noel", { mode: "player-guesses", secret: "04711" });
  const run = await api.create("/v1/arena", { agent: "scripted", games: 2 });
  const page = await holderOf(...[job, hosted, challenge, run].map(({ created }) => created.access.at(-1).link));
  const lines = [
    "Noël A friend's code Your turn",
    "Arena scripted 0 of 2 games ended",
    "Marbles Open seat v Ana Waiting for a player",
    "Benchmark 3,000 games of Noël Cancelled",
  ];
  await expectListed(page, lines);
  await inspect(page, "inbox-kinds");

  await page.route("**/v1/poll", async (route) => {
    const body = await (await route.fetch()).text();
    await route.fulfill({ contentType: "application/json", body: body.replace('"cancelled"', '"failed"') });
  });
  await page.reload();
  await expectListed(page, lines.with(3, "Benchmark 3,000 games of Noël Failed"));
});

test("a setter's line names their part", async () => {
  const page = await visitor("/play/noel?mode=challenge");
  await page.getByLabel("Secret code").fill("04711");
  await press(page, "Start");
  await linkNamed(page, "Challenge");
  await goHome(page);
  await expectListed(page, ["Noël Your code, for a friend 0 guesses so far"]);
});

test("the list says when it cannot be read, and catches up when the connection returns", async () => {
  expectFailedRequests("ERR_INTERNET_DISCONNECTED");
  const game = await twoPeople();
  const page = await holderOf(game.created.access[1].link);
  await sees(page, "Ana's turn");
  await page.context().setOffline(true);
  await sees(page, "The server is out of reach. We keep trying.");
  await game.act("moves", { take: 1 });
  await page.context().setOffline(false);
  await expectListed(page, ["Marbles Ana v Bob Your turn"]);
  expect(await page.getByText("out of reach").count()).toBe(0);
});

test("what release 1.0.0 kept in the browser opens whole: a hidden first game, its rematch and an unsent move", async () => {
  const game = await twoPeople();
  await game.act("resign");
  const { body: rematch } = await game.act("rematch");
  const token = game.tokens[1];
  const headers = { "Idempotency-Key": "0123456789abcdef0123456789abcdef", "If-Match": '"1"' };
  const unsent = { path: `/v1/marbles/${rematch.id}/moves`, body: { take: 2 }, token, headers };
  const kept = [
    { kind: "marbles", id: game.created.id, tokens: { 1: token }, isHidden: true, savedAt: 2 },
    { kind: "marbles", id: rematch.id, tokens: { 0: token }, isHidden: false, unsent, savedAt: 3 },
    { kind: "noel", id: "x".repeat(25), tokens: { 0: token }, savedAt: 1 },
  ];
  const page = await visitor();
  await page.evaluate((games) => {
    for (const each of games) localStorage.setItem(`game/${each.kind}/${each.id}`, JSON.stringify(each));
  }, kept);
  await page.reload();
  await expectListed(page, ["Marbles Bob 1–0 Ana Ana's turn", "Noël  Expired or deleted"]);
});
