import fc from "fast-check";
import { expect, test } from "vitest";
import { confirm, enter, goHome, linkNamed, press, useBrowser } from "../support/browser.js";
import { releaseTest } from "../support/depth.js";

// Three people do random things to one series. The model knows who each is, and they answer the page truthfully.
// Ana hosts, Bob is her guest, and Eve only looks. Each has one browser, and opens the others' links too.

const { api, visitor } = await useBrowser();
const HOST = "Ana";
const GUEST = "Bob";
const PEOPLE = [HOST, GUEST, "Eve"];

const SETTLED = ".seats, form .rules, .games, .choices";

const hasJoined = (model) => GUEST in model.links;
const playerIn = ({ players }, seat) => (players[seat].name === HOST ? HOST : GUEST);
const seatIn = (view, person) => [0, 1].find((seat) => playerIn(view, seat) === person);
const mistyped = (link) => link.replace(/#(.)/, (_, first) => (first === "0" ? "#1" : "#0"));

async function open(model, person, link) {
  const page = model.pages[person];
  await page.goto("about:blank");
  await page.goto(link);
  await page.locator(SETTLED).first().waitFor();
  if ((await page.locator(".choices").count()) === 0) return;
  const truth = { [HOST]: "I am Ana", [GUEST]: hasJoined(model) ? "I am Bob" : "I am the guest" };
  await press(page, truth[person] ?? /^Neither/);
  await page.locator(".seats, form .rules").waitFor();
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

/** Gives the newest game, once the person's browser shows it. */
async function visitNewest(model, person) {
  const view = await newestGame(model);
  await open(model, person, view.watchLink);
  return view;
}

/** Whose seat a link opens. */
function ownerOf(model, name) {
  if (name !== "invitation") return name;
  return hasJoined(model) && !model.isOnceOnly ? GUEST : undefined;
}

/** An own link is how a seat moves to a new device, so a browser with no seat takes it with no question. */
function linksFor(model, person) {
  const isTakenUnasked = (name) => name in model.links && name !== "invitation" && (name === HOST || model.isOnceOnly);
  return Object.keys(model.links).filter(
    (name) => name === person || model.seated.has(person) || !isTakenUnasked(name),
  );
}

const isPlaying = (model, person) => hasJoined(model) && model.seated.has(person);

/** Each may have a `when`, and is given the model, a person and a random number. */
const STEPS = {
  "open a link": {
    weight: 7,
    async run(model, person, random) {
      const names = linksFor(model, person);
      const name = names[random % names.length];
      // A link may be to any game of the series.
      const game = model.games[(random >> 2) % model.games.length];
      await open(model, person, model.links[name].replace(model.games[0], game));
      if (ownerOf(model, name) === person) model.seated.add(person);
    },
  },
  "open a mistyped link": {
    run(model, person, random) {
      const links = Object.values(model.links);
      return open(model, person, mistyped(links[random % links.length]));
    },
  },
  join: {
    weight: 4,
    when: (model) => !hasJoined(model),
    async run(model) {
      const page = model.pages[GUEST];
      await open(model, GUEST, model.links.invitation);
      await page.getByLabel("Your name").fill(GUEST);
      await press(page, "Join the game");
      model.links[GUEST] = await ownLinkOn(page);
      model.seated.add(GUEST);
    },
  },
  move: {
    weight: 3,
    when: isPlaying,
    async run(model, person) {
      const page = model.pages[person];
      const view = await visitNewest(model, person);
      const seat = seatIn(view, person);
      if (view.grids?.[seat].state === "open") await enter(page, "00000");
      if (view.turn !== seat) return;
      await Promise.all([page.waitForResponse("**/moves"), press(page, "Take 1")]);
      expect((await newestGame(model)).moves.length).toBe(view.moves.length + 1);
    },
  },
  "give up, and ask for a rematch": {
    when: isPlaying,
    async run(model, person) {
      const page = model.pages[person];
      const view = await visitNewest(model, person);
      if (view.status === "playing" && (view.grids?.[seatIn(view, person)].state ?? "open") === "open")
        await Promise.all([page.waitForResponse("**/resign"), confirm(page, view.grids ? "Give up" : "Resign")]);
      // The other player of a duel gives up too, from some other device.
      const [, token] = model.links[person === HOST ? GUEST : HOST].split("#");
      if (view.grids) await api.post(`${model.route}/${view.id}/resign`, {}, { token }).then(() => page.reload());
      await press(page, "Rematch");
      await page.waitForURL((url) => !url.pathname.endsWith(view.id));
      await newestGame(model);
    },
  },
  "go back": {
    run: (model, person, random) =>
      open(model, person, `/play/${model.kind}/${model.games[random % model.games.length]}`),
  },
  hide: {
    when: (model, person) => model.seated.has(person),
    async run(model, person) {
      await visitNewest(model, person);
      await goHome(model.pages[person]);
      await model.pages[person].locator(".entry", { hasText: HOST }).getByRole("button").first().click();
      await visitNewest(model, person);
    },
  },
  "lose storage": {
    weight: 3,
    async run(model, person, random) {
      const page = model.pages[person];
      await visitNewest(model, person);
      await page.waitForLoadState("networkidle");
      await page.goto("about:blank");
      const session = await page.context().newCDPSession(page);
      await session.send("Storage.clearDataForOrigin", { origin: api.origin, storageTypes: "local_storage" });
      // Safari keeps the server's cookies. A person who clears the site's data does not.
      if (random % 3 === 0) {
        await page.context().clearCookies();
        model.seated.delete(person);
      }
      await visitNewest(model, person);
    },
  },
};

/** The screen says that the browser is its own person if that has a seat there, and otherwise nobody. */
async function checkScreen({ pages, games, seated }, person) {
  const page = pages[person];
  if (!games.some((id) => page.url().endsWith(id))) return;
  const shown = () =>
    page.evaluate(() => {
      const own = [...document.querySelectorAll(".seats li")].filter((seat) => / you$/.test(seat.textContent));
      const isSeatless =
        document.querySelector("form .rules") || document.body.textContent.includes("You are watching");
      return own[0]?.querySelector("bdi").textContent ?? (isSeatless ? "nobody" : "unsettled");
    });
  await expect.poll(shown, { timeout: 10_000 }).toBe(seated.has(person) ? person : "nobody");
}

/** Notes each view of somebody else's seat that reaches a browser, from a read or from an action. */
function watchTraffic(page, person, faults) {
  page.on("response", async (response) => {
    const body = await response.json().catch(() => undefined);
    const views = [body, body?.current, ...(body?.changed ?? []).map(({ view }) => view)];
    for (const view of views.filter((each) => each?.players && each.you !== null))
      if (playerIn(view, view.you) !== person) faults.push(`${person} got another's view from ${response.url()}`);
  });
}

async function create(kind, isOnceOnly, faults) {
  const pages = {};
  for (const person of PEOPLE) {
    pages[person] = await visitor(null);
    watchTraffic(pages[person], person, faults);
  }
  const page = pages[HOST];
  await page.goto(`/play/${kind}?with=friend`);
  await page.getByLabel("Your name").fill(HOST);
  await page.getByText("More options").click();
  await page.getByLabel("works only once").setChecked(isOnceOnly);
  await press(page, "Start");
  const links = { invitation: await linkNamed(page, "Invitation"), [HOST]: await ownLinkOn(page) };
  const route = kind === "duel" ? "/v1/duels" : "/v1/marbles";
  return { kind, isOnceOnly, route, pages, links, games: [page.url().split("/").at(-1)], seated: new Set([HOST]) };
}

async function run(kind, isOnceOnly, seed, steps) {
  const anyName = fc.oneof(
    ...Object.entries(STEPS).map(([name, { weight = 1 }]) => ({ arbitrary: fc.constant(name), weight })),
  );
  const anyStep = fc.noBias(fc.tuple(anyName, fc.constantFrom(HOST, GUEST, ...PEOPLE), fc.nat(23)));
  const [sequence] = fc.sample(fc.array(anyStep, { minLength: steps, maxLength: steps }), { seed, numRuns: 1 });
  const faults = [];
  const done = [];
  const model = await create(kind, isOnceOnly, faults);

  const commandOf = ([name, person, random]) => ({
    check: () => STEPS[name].when?.(model, person) ?? true,
    async run() {
      done.push(`${person}: ${name} (${random})`);
      await STEPS[name].run(model, person, random);
      await checkScreen(model, person);
      expect(faults).toEqual([]);
    },
  });
  await fc
    .asyncModelRun(() => ({ model }), sequence.map(commandOf))
    .catch((cause) => {
      throw new Error(`After ${done.join(", ")}`, { cause });
    });
  expect(done.length).toBeGreaterThan(steps / 2);

  // Whatever has happened, each player's own link gives them their seat.
  for (const person of [HOST, GUEST].filter((each) => each in model.links)) {
    await open(model, person, model.links[person]);
    model.seated.add(person);
    await checkScreen(model, person);
  }
  expect(faults).toEqual([]);
}

const SERIES = [
  ["marbles", false],
  ["duel", true],
  ["marbles", true],
  ["duel", false],
];
const TITLE = "in %s (once-only: %s), nobody acts as another or gets their view, and everybody has their own seat";
const SEED = fc.readConfigureGlobal().seed;

test.each(SERIES.slice(0, 2))(TITLE, (kind, isOnceOnly) => run(kind, isOnceOnly, SEED, 26));

releaseTest.each(SERIES)(`${TITLE}, at length`, (kind, isOnceOnly) => run(kind, isOnceOnly, SEED + 1, 70));
