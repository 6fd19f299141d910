import fc from "fast-check";
import { expect, test } from "vitest";
import { confirm, enter, goHome, linkNamed, press, useBrowser } from "../support/browser.js";
import { releaseTest } from "../support/depth.js";

// Three people's browsers do random things to one series. The model knows only who each browser should be playing as.

const { api, visitor } = await useBrowser();
const [HOST, GUEST] = ["Ana", "Bob"];
const NEW_GAME = { marbles: "/play/marbles?with=friend", duel: "/play/duel?with=friend" };

const SETTLED = ".seats, form .rules, .games";

async function open(page, link) {
  await page.goto("about:blank");
  await page.goto(link);
  await page.locator(SETTLED).first().waitFor();
}

async function ownLinkOn(page) {
  await page.getByText("Links", { exact: true }).click();
  return linkNamed(page, "Your link");
}

async function newestGame({ route, games }) {
  const { body } = await api.get(`${route}/${games.at(-1)}`);
  if (!body.rematch) return body;
  games.push(body.rematch);
  return newestGame({ route, games });
}

const playerIn = ({ players }, seat) => (players[seat].name === HOST ? HOST : GUEST);

/** Gives the newest game, once the browser shows it. */
async function visitNewest(model, page) {
  const view = await newestGame(model);
  await open(page, view.watchLink);
  return view;
}

const mistyped = (link) => link.replace(/#(.)/, (_, first) => (first === "0" ? "#1" : "#0"));

/** Each may have a `when`, and is given the model, a browser's page, its number and a random number. */
const STEPS = {
  create: {
    when: ({ games }, _, random) => games.length === 0 || random === 0,
    async run(model, page, browser) {
      await page.goto(NEW_GAME[model.kind]);
      await page.getByLabel("Your name").fill(HOST);
      await page.getByText("More options").click();
      await page.getByLabel("works only once").setChecked(model.isOnceOnly);
      await press(page, "Start");
      const links = { invitation: await linkNamed(page, "Invitation"), [HOST]: await ownLinkOn(page) };
      Object.assign(model, { links, games: [page.url().split("/").at(-1)], plays: { [browser]: HOST } });
    },
  },
  "open a link": {
    async run(model, page, browser, random) {
      const names = Object.keys(model.links);
      const name = names[random % names.length];
      const isSpent = model.isOnceOnly && GUEST in model.links;
      if (name !== "invitation") model.plays[browser] = name;
      else if (!isSpent) model.plays[browser] ??= GUEST;
      // A link may be to any game of the series.
      await open(page, model.links[name].replace(model.games[0], model.games[(random >> 2) % model.games.length]));
    },
  },
  "open a mistyped link": {
    run: ({ links }, page, _, random) => open(page, mistyped(Object.values(links)[random % Object.keys(links).length])),
  },
  join: {
    when: ({ links, plays }, browser) => !(GUEST in links) && plays[browser] !== HOST,
    async run(model, page, browser) {
      model.plays[browser] = GUEST;
      await open(page, model.links.invitation);
      await page.getByLabel("Your name").fill(GUEST);
      await press(page, "Join the game");
      model.links[GUEST] = await ownLinkOn(page);
      for (const other of [0, 1, 2])
        if (model.isOnceOnly && other !== browser && model.plays[other] === GUEST) delete model.plays[other];
    },
  },
  move: {
    when: ({ links, plays }, browser) => GUEST in links && plays[browser],
    async run(model, page, browser) {
      const view = await visitNewest(model, page);
      const seat = [0, 1].find((each) => playerIn(view, each) === model.plays[browser]);
      if (view.grids?.[seat].state === "open") await enter(page, "00000");
      if (view.turn !== seat) return;
      await Promise.all([page.waitForResponse("**/moves"), press(page, "Take 1")]);
      expect((await newestGame(model)).moves.length).toBe(view.moves.length + 1);
    },
  },
  "give up, and ask for a rematch": {
    when: ({ links, plays }, browser) => GUEST in links && plays[browser],
    async run(model, page, browser) {
      const view = await visitNewest(model, page);
      const seat = [0, 1].find((each) => playerIn(view, each) === model.plays[browser]);
      if (view.status === "playing" && (view.grids?.[seat].state ?? "open") === "open")
        await Promise.all([page.waitForResponse("**/resign"), confirm(page, view.grids ? "Give up" : "Resign")]);
      // The other player of a duel gives up too, from some other device.
      const token = model.links[model.plays[browser] === HOST ? GUEST : HOST].match(/#(\w+)/)[1];
      if (view.grids) await api.post(`${model.route}/${view.id}/resign`, {}, { token }).then(() => page.reload());
      await press(page, "Rematch");
      await page.waitForURL((url) => !url.pathname.endsWith(view.id));
      await newestGame(model);
    },
  },
  "go back": {
    run: ({ kind, games }, page, _, random) => open(page, `/play/${kind}/${games[random % games.length]}`),
  },
  hide: {
    when: ({ plays }, browser) => plays[browser],
    async run(model, page) {
      await visitNewest(model, page);
      await goHome(page);
      await page.locator(".entry", { hasText: HOST }).getByRole("button").first().click();
      await visitNewest(model, page);
    },
  },
  reload: { when: (_, __, ___, page) => page.url().startsWith("http"), run: (_, page) => page.reload() },
  "lose storage": {
    async run(model, page, browser, random) {
      await visitNewest(model, page);
      await page.waitForLoadState("networkidle");
      await page.goto("about:blank");
      const session = await page.context().newCDPSession(page);
      await session.send("Storage.clearDataForOrigin", { origin: api.origin, storageTypes: "local_storage" });
      // Safari keeps the server's cookies. A person who clears the site's data does not.
      if (random % 3 === 0)
        await page
          .context()
          .clearCookies()
          .then(() => delete model.plays[browser]);
      await visitNewest(model, page);
    },
  },
};

/** Who the screen says that the browser is, if it shows a game of the model's series. */
async function checkScreen({ games, plays }, page, browser) {
  await page.locator(SETTLED).first().waitFor();
  if (!games.some((id) => page.url().endsWith(id))) return;
  const shown = () =>
    page.evaluate(() => {
      const own = [...document.querySelectorAll(".seats li")].filter((seat) => / you$/.test(seat.textContent));
      if (document.querySelector("form .rules")) return "Bob";
      return (
        own[0]?.querySelector("bdi").textContent ??
        (document.body.textContent.includes("You are watching") ? "nobody" : "both")
      );
    });
  await expect.poll(shown, { timeout: 10_000 }).toBe(plays[browser] ?? "nobody");
}

/** Notes each grid that reaches a browser, and each action that it makes, as a player that it is not. */
function watchTraffic(model, page, browser, faults) {
  page.on("request", async (request) => {
    const [player, { games }] = [model.plays[browser], model];
    const body = await request
      .response()
      .then((response) => response?.json())
      .catch(() => undefined);
    const views = [body, body?.current, ...(body?.changed ?? []).map(({ view }) => view)];
    for (const view of views.filter((each) => games.includes(each?.id) && each.players && each.you !== null))
      if (![player, model.plays[browser], model.was[browser]].includes(playerIn(view, view.you)))
        faults.push(`Browser ${browser}, which plays ${player}, got the other's view from ${request.url()}`);
  });
}

async function run(kind, isOnceOnly, seed, steps) {
  const weights = { "open a link": 5, join: 4, move: 2, "give up, and ask for a rematch": 2 };
  const anyName = fc.oneof(
    ...Object.keys(STEPS).map((name) => ({ arbitrary: fc.constant(name), weight: weights[name] ?? 1 })),
  );
  const anyStep = fc.noBias(fc.tuple(anyName, fc.nat(2), fc.nat(23)));
  const [sequence] = fc.sample(fc.array(anyStep, { minLength: steps, maxLength: steps }), { seed, numRuns: 1 });

  const model = {
    kind,
    isOnceOnly,
    route: kind === "duel" ? "/v1/duels" : "/v1/marbles",
    games: [],
    plays: {},
    was: {},
  };
  const [pages, faults, done] = [await Promise.all([0, 1, 2].map(() => visitor(null))), [], []];
  for (const [browser, page] of pages.entries()) watchTraffic(model, page, browser, faults);
  const commandOf = ([name, browser, random]) => ({
    check: () => Boolean(STEPS[name].when?.(model, browser, random, pages[browser]) ?? !STEPS[name].when),
    async run() {
      done.push(`${browser}: ${name} (${random})`);
      model.was = { ...model.plays };
      await STEPS[name].run(model, pages[browser], browser, random);
      await checkScreen(model, pages[browser], browser);
      expect(faults).toEqual([]);
    },
  });
  await fc
    .asyncModelRun(() => ({ model }), [["create", 0, 0], ...sequence].map(commandOf))
    .catch((cause) => {
      throw new Error(`After ${done.join(", ")}`, { cause });
    });
  expect(done.length).toBeGreaterThan(steps / 2);
}

const SERIES = [
  ["marbles", false],
  ["duel", true],
  ["marbles", true],
  ["duel", false],
];
const TITLE = "in %s (once-only: %s), every browser is only the player whose link it was given, and sees no other grid";
const SEED = fc.readConfigureGlobal().seed;

test.each(SERIES.slice(0, 1))(TITLE, (kind, isOnceOnly) => run(kind, isOnceOnly, SEED, 24));

releaseTest.each(SERIES)(`${TITLE}, at length`, (kind, isOnceOnly) => run(kind, isOnceOnly, SEED + 1, 70));
