import { expect, test } from "vitest";
import { sumOf } from "../../core/numbers.js";
import { expectListed, follow, goHome, heading, inspect, press, sees, useBrowser, wake } from "../support/browser.js";
import { someOf } from "../support/depth.js";

const { api, visitor, expectFailedRequests } = await useBrowser();

const versusComputer = () =>
  api.create("/v1/marbles", { marbles: 30, players: [{ name: "Ana" }, { computer: "perfect" }] });

async function seated() {
  const game = await versusComputer();
  const page = await visitor(game.created.access[0].link);
  await heading(page, "Your turn");
  return { game, page };
}

test("a double tap is one move, even when the reply comes between the taps", async () => {
  const { game, page } = await seated();
  const button = page.getByRole("button", { name: "Take 1" });
  await button.and(page.locator(":not([aria-disabled=true])")).waitFor();
  // The page's time stands still, so the last tap comes just after the first however slow the reply is.
  await page.clock.install();
  await page.clock.pauseAt(Date.now() + 60_000);
  await button.evaluate((element) => [element.click(), element.click()]);
  await expect.poll(() => page.evaluate(() => Object.values(localStorage).join())).not.toContain("unsent");
  await page.clock.runFor(200);
  await button.evaluate((element) => element.click());
  await page.clock.resume();
  await press(page, "Hint");
  await page.locator("[aria-disabled=true]").first().waitFor({ state: "detached" });
  expect((await game.view()).version).toBe(2);
});

test("a move whose reply is dropped is sent again, also after a reload, and counts once", async () => {
  expectFailedRequests("ERR_FAILED");
  const { game, page } = await seated();
  await page.route("**/moves", (route) => route.fetch().then(() => route.abort()));
  await press(page, "Take 2");
  await sees(page, "Your move is kept");
  await inspect(page, "marbles-offline");
  await page.reload();
  await sees(page, "Your move is kept");
  const resent = page.waitForResponse("**/moves");
  await page.unrouteAll({ behavior: "wait" });
  expect([(await resent).status(), (await game.view()).version]).toEqual([200, 2]);
});

test("a stale tab makes no move, and says so", async () => {
  expectFailedRequests("412");
  const { game, page } = await seated();
  await page.route(`**${game.path}`, () => {});
  await game.act("moves", { take: 3 });
  await press(page, "Take 1");
  await sees(page, "The game had moved on, so that was not played");
  await sees(page, `${(await game.view()).marbles} marbles left`);
  expect((await game.view()).version).toBe(2);
});

/** Presses a button, and then whatever has taken its place, as the second half of a double tap would. */
async function doubleTap(page, first, second) {
  const button = page.getByRole("button", { name: first, exact: true });
  await button.click({ trial: true });
  await button.evaluate(async (tapped, name) => {
    const find = () => [...document.querySelectorAll("button")].filter((each) => name.includes(each.textContent));
    // The clock stands still, so that a slow machine cannot turn the two taps into separate ones.
    const at = performance.now();
    performance.now = () => at;
    tapped.click();
    while (find().length < name.length) await new Promise((resolve) => setTimeout(resolve));
    for (const each of find()) each.click();
    delete performance.now;
  }, second);
}

test("a double tap on Start or Rematch does nothing on the screen that follows", async () => {
  const page = await visitor("/play/marbles?with=device");
  const posted = [];
  const isAction = (request) => request.method() === "POST" && request.url().includes("/v1/");
  page.on("request", (request) => isAction(request) && posted.push(request.url().split("/").at(-1)));
  await page.getByLabel("Marbles in the pile").fill("3");
  await doubleTap(page, "Start", ["Take 2", "Resign"]);
  await press(page, "Take 3");
  await doubleTap(page, "Rematch", ["Take 2", "Resign"]);
  await page.getByRole("button", { name: "Resign", exact: true }).click({ trial: true });
  expect(posted).toEqual(["marbles", "moves", "rematch"]);
});

test.each(
  someOf([
    ["nginx", (tag) => `W/${tag}`],
    ["Apache", (tag) => tag.replace(/"$/, '-gzip"')],
  ]),
)("every tap plays when tags are rewritten as %s does it", async (_, rewrite) => {
  const { game, page } = await seated();
  await page.route("**/v1/**", async (route) => {
    const response = await route.fetch();
    await route.fulfill({ response, headers: { ...response.headers(), etag: rewrite(response.headers().etag) } });
  });
  for (let tap = 0; tap < 4; tap++) {
    await Promise.all([page.waitForResponse(`**${game.path}`), wake(page)]);
    await Promise.all([page.waitForResponse("**/moves"), press(page, "Take 1")]);
  }
  await expect.poll(async () => (await game.view()).version).toBe(5);
  await page.unrouteAll({ behavior: "ignoreErrors" });
});

test("a kept move is sent from another screen, after a reload", async () => {
  expectFailedRequests("ERR_FAILED");
  const { game, page } = await seated();
  await page.route("**/moves", (route) => route.abort());
  await press(page, "Take 2");
  await goHome(page);
  await page.reload();
  await expectListed(page, ["Marbles Ana v Computer Sending your move…"]);
  await page.unrouteAll({ behavior: "wait" });
  await expectListed(page, ["Marbles Ana v Computer Your turn"]);
  expect((await game.view()).moves[0].take).toBe(2);
});

const problem = (status, code, detail, headers = {}) => ({
  status,
  headers: { "Content-Type": "application/problem+json", ...headers },
  body: JSON.stringify({ status, code, detail }),
});

test.each([
  [problem(500, "internal", "Quote the request id."), "The server has a fault. Your move was not confirmed."],
  [problem(503, "newer_format", "A newer release stored this."), "A newer release stored this."],
])("a lasting failure of a move is shown, and frees the controls: %#", async (reply, message) => {
  expectFailedRequests("50[03]");
  const { game, page } = await seated();
  await page.route("**/moves", (route) => route.fulfill(reply));
  await press(page, "Take 2");
  await sees(page, message);
  await page.unrouteAll({ behavior: "wait" });
  await press(page, "Take 3");
  await expect.poll(async () => (await game.view()).moves[0]?.take).toBe(3);
});

test("a 429 is explained, and waited out", async () => {
  expectFailedRequests("429");
  const page = await visitor("/play/marbles?with=computer");
  const refusal = problem(429, "rate_limited", "Your allowance is spent.", { "Retry-After": "2" });
  await page.route("**/v1/marbles", (route) => route.fulfill(refusal), { times: 1 });
  await press(page, "Start");
  await sees(page, "Your allowance is spent. If it stays open, this page will try again at");
  await heading(page, "Your turn");
});

test("a read that comes back after a later move is dropped", async () => {
  const { game, page } = await seated();
  const old = await game.view();
  const held = await new Promise((resolve) => page.route(`**${game.path}`, resolve));
  await press(page, "Take 1");
  await sees(page, "Computer took");
  await Promise.all([page.waitForRequest(`**${game.path}`), held.fulfill({ json: { ...old, you: 0 } })]);
  expect(await page.locator(".pile strong").textContent()).toBe(String((await game.view()).marbles));
});

test("a QR code asked for offline says that it did not come, and comes after a reload", async () => {
  expectFailedRequests("ERR_INTERNET_DISCONNECTED");
  const { page } = await seated();
  async function askForCode() {
    await page.getByText("Links", { exact: true }).click();
    await page.getByRole("button", { name: "QR code" }).first().click();
  }
  await page.context().setOffline(true);
  await askForCode();
  await sees(page, "The QR code could not be loaded.");
  await page.context().setOffline(false);
  await page.reload();
  await askForCode();
  await page.getByRole("img", { name: "QR code" }).waitFor();
});

test("a hint asked for offline says that it did not come, and promises nothing", async () => {
  expectFailedRequests("ERR_INTERNET_DISCONNECTED");
  const { page } = await seated();
  await page.context().setOffline(true);
  await press(page, "Hint");
  expect(await page.getByText("No hint came").textContent()).toBe(
    "No hint came. The server could not be reached. Try again.",
  );
});

test("a name that is too long is refused beside its field, in a player's words", async () => {
  expectFailedRequests("400");
  const page = await visitor("/play/marbles?with=device");
  await page.getByLabel("Player 2").fill("x".repeat(41));
  await press(page, "Start");
  const field = page.locator(".field:has([aria-invalid=true])");
  expect(await field.textContent()).toMatch(/^Player 2A name has at most 40 characters/);
  expect(await page.locator("main").textContent()).not.toContain("players[");
  await inspect(page, "marbles-long-name");
});

test("when the replies to Start are lost, the page says that it may have started, and starts one game", async () => {
  expectFailedRequests("ERR_FAILED");
  const page = await visitor();
  const made = new Set();
  await page.route("**/v1/marbles", async (route) => {
    made.add((await (await route.fetch()).json()).id);
    await route.abort();
  });
  await follow(page, "Play the computer");
  await press(page, "Start");
  await sees(page, "It may have started all the same.");
  await page.unrouteAll({ behavior: "wait" });
  await press(page, "Start");
  await heading(page, "Your turn");
  expect([...made]).toEqual([page.url().split("/").at(-1)]);
});

test("a game's page loads at most 63 KB of script and style with Brotli", async () => {
  const { page } = await seated();
  const files = await page.evaluate(() =>
    performance
      .getEntriesByType("resource")
      .filter(({ name }) => /\.(js|css)$/.test(name))
      .map(({ encodedBodySize }) => encodedBodySize),
  );
  expect(files.length).toBe(3);
  expect(sumOf(files, Number)).toBeLessThanOrEqual(63_000);
});

test.each([
  ["visible", false, 6],
  ["hidden", true, 1],
])("an idle %s tab settles to few requests", async (_, isHidden, mostAMinute) => {
  const game = await versusComputer();
  const page = await visitor(null);
  await page.clock.install();
  await page.addInitScript((hidden) => {
    Object.defineProperty(document, "hidden", { value: hidden });
    const { fetch: realFetch } = window;
    window.polls = [];
    window.fetch = (...call) => {
      window.polls.push(Date.now());
      window.lastPoll = realFetch(...call);
      return window.lastPoll;
    };
  }, isHidden);
  await page.goto(game.created.watchLink);
  await sees(page, "You are watching");
  for (let second = 0; second < 420; second += 2) {
    await page.clock.runFor(2000);
    await page.evaluate(() => window.lastPoll.then(() => {}));
  }
  const polls = await page.evaluate(() => window.polls.filter((at) => at > window.polls[0] + 120_000));
  const busiestMinute = Math.max(...polls.map((from) => polls.filter((at) => at >= from && at < from + 60_000).length));
  expect(polls.length).toBeGreaterThanOrEqual(3);
  expect(busiestMinute).toBeLessThanOrEqual(mostAMinute);
});

test("the gateway's own 429 is ridden out on a creation, a move and a read, and is not called an outage", async () => {
  expectFailedRequests("429");
  const page = await visitor("/play/marbles?with=computer");
  let refusals = 4;
  await page.route("**/v1/marbles**", (route) =>
    refusals-- > 0 ? route.fulfill({ status: 429, json: { message: "Too Many Requests" } }) : route.continue(),
  );
  await page.getByLabel("Marbles in the pile").fill("21");
  await press(page, "Start");
  await sees(page, "The server is busy. We keep trying.");
  await heading(page, "Your turn");
  refusals = 3;
  await press(page, "Take 1");
  await sees(page, "The server is busy. Your move is kept");
  await sees(page, /1[789] marbles left/);
  refusals = 3;
  await page.reload();
  await sees(page, "The server is busy.");
  await heading(page, "Your turn");
  expect((await api.get(new URL(page.url()).pathname.replace("play", "v1"))).body.moves).toHaveLength(2);
});
