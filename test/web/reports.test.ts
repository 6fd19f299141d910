import { readFileSync } from "node:fs";
import { AxeBuilder } from "@axe-core/playwright";
import { expect, test } from "vitest";
import { confirm, follow, heading, inspect, press, sees, useBrowser } from "../support/browser.js";
import { ndjson, playAs } from "../support/client.js";
import { releaseTest } from "../support/depth.js";

const { api, visitor, expectFailedRequests } = await useBrowser();
const guarded = await useBrowser(["--operator-key", "sesame"]);

const WIDE = { viewport: { width: 1000, height: 720 } };

async function download(page, name) {
  const [file] = await Promise.all([page.waitForEvent("download"), press(page, name)]);
  return readFileSync(await file.path(), "utf8");
}

test("the home page gives a model the arena's command, and an MCP address that offers no solver", async () => {
  const page = await visitor("/");
  await sees(page, /npx marbles-noel arena --url/);
  const address = await page.getByText(/^http.*\/mcp/).textContent();
  const { result } = await (
    await fetch(address, {
      method: "POST",
      headers: { "Content-Type": "application/json" },
      body: '{"jsonrpc":"2.0","id":1,"method":"tools/list"}',
    })
  ).json();
  expect(result.tools.map(({ name }) => name.split("_")[0])).toEqual(Array(5).fill("arena"));
});

test("a benchmark is started with no key, charted and downloaded whole", async () => {
  const page = await visitor("/", WIDE);
  await inspect(page, "home-wide");
  await follow(page, "Run a benchmark");
  await page.getByLabel(/^Entropy/).check();
  await page.getByLabel("Games").fill("8000");
  expect(await page.getByLabel("Operator's key").count()).toBe(0);
  await press(page, "Start");
  await heading(page, "Results");
  expect(await page.locator(".legend li").allTextContents()).toEqual([
    "The champion (best)",
    "Entropy",
    "The lesson's solver (original)",
  ]);
  await inspect(page, "benchmark-wide");
  await page.setViewportSize({ width: 360, height: 740 });
  await inspect(page, "benchmark");
  expect((await download(page, "Download CSV")).trim().split("\n").length).toBe(24_001);
});

test("a server with a key asks for it, and a job shows its progress and can be stopped", async () => {
  guarded.expectFailedRequests("403");
  const page = await guarded.visitor("/play/benchmarks");
  await page.getByLabel("Operator's key").fill("guess");
  await page.getByLabel(/^Entropy/).check();
  await page.getByLabel("Share no searches").check();
  await page.getByLabel("Games").fill("3000");
  await press(page, "Start");
  await sees(page, "not this server's operator key");
  await inspect(page, "benchmark-new");
  await page.getByLabel("Operator's key").fill("sesame");
  await press(page, "Start");
  await page.getByRole("progressbar").waitFor();
  await sees(page, "Made afresh for each game");
  await confirm(page, "Stop the job");
  await heading(page, "The job was cancelled");
  await sees(page, "3,000 games of Noël for each of 3 solvers");
  await sees(page, "Made afresh for each game");
  await inspect(page, "benchmark-cancelled");
});

test("a job's page says what was run, in games and not in rows", async () => {
  const job = await api.create("/v1/benchmarks", { solvers: ["original", "entropy", "best"], games: 2000, length: 4 });
  const page = await visitor(job.created.watchLink);
  await heading(page, "Results");
  expect(await page.locator(".lead").textContent()).toBe("2,000 games of Noël for each of 3 solvers");
  await sees(page, "4 digits, from 0 to 9");
});

releaseTest("a job behind another says that it is waiting", async () => {
  const ahead = await api.create("/v1/benchmarks", { solvers: ["entropy"], games: 3000, timing: "cold" });
  const job = await api.create("/v1/benchmarks", { solvers: ["minimax"], games: 3000, timing: "cold" });
  const page = await visitor(null);
  await page.route(`**${job.path}`, (route) => route.fulfill({ json: job.created }));
  await page.goto(job.created.watchLink);
  await sees(page, "It may be behind other jobs");
  await inspect(page, "benchmark-waiting");
  for (const each of [ahead, job]) await each.act("cancel");
});

test("marbles levels can be benchmarked too, and their bars are out of 100%", async () => {
  const page = await visitor("/play/benchmarks");
  await page.getByRole("combobox", { name: "Game" }).selectOption("marbles");
  await page.getByLabel("Player 2").selectOption("casual");
  await press(page, "Start");
  await sees(page, "Win rate");
  const rate = Number.parseFloat((await page.locator("figure strong").first().textContent()).split("·")[1]);
  const [fill, track] = await Promise.all([".fill", ".track"].map((part) => page.locator(part).first().boundingBox()));
  expect((100 * fill.width) / track.width).toBeCloseTo(rate, 0);
  await inspect(page, "benchmark-marbles");
});

test("a run is watched from its first guess to an early finish, through a failed read, with the API's figures", async () => {
  expectFailedRequests("ERR_FAILED");
  const run = await api.create("/v1/arena", { agent: "scripted", games: 4, maxGuesses: 12, seed: "watched" });
  const page = await visitor(run.created.watchLink);
  const summaries = () => page.locator("summary .muted").allTextContents();
  await expect.poll(summaries, { timeout: 10_000 }).toEqual(Array(4).fill("Not begun"));

  // The retry is held until the page has been seen to tell of the failure.
  const told = sees(page, "The server is out of reach. We keep trying.");
  let reads = 0;
  await page.route("**/games?*", (route) => (++reads === 1 ? route.abort() : told.then(() => route.continue())));
  for (const guess of ["44455", "44455", "oops"]) await run.act("games/2/guesses", { guess });
  await told;
  await sees(page, "Under way · 2 guesses");
  await playAs(api, "original", run, 1);
  await sees(page, "1 of 4 games ended");
  await run.act("finish");
  await sees(page, "Some games were closed before their guesses ran out");
  await sees(page, "An unsolved game counts as 13 guesses");
  await sees(page, "Unsolved · 2 guesses · it was given up");

  const report = await run.view();
  const percent = (share) => share.toLocaleString("en", { style: "percent", maximumFractionDigits: 1 });
  const [low, high] = report.solveRateCi95.map(percent);
  expect(await page.locator("figure strong").allTextContents()).toEqual([
    `${report.solved} / 4 · ${percent(report.solveRate)} (${low} to ${high})`,
    ...report.baselines.map(({ solved }) => `${solved} / 4 · ${percent(solved / 4)}`),
    `${report.mean.toFixed(2)} (${report.ci95.map((end) => end.toFixed(2)).join(" to ")})`,
    ...report.baselines.map(({ mean }) => mean.toFixed(2)),
    ...(report.impossibleGuesses > 0 ? Object.values(report.impossibleBy).map(String) : []),
  ]);
  expect(await page.locator(".score").allTextContents()).toEqual(
    [percent(report.efficiency), report.impossibleGuesses, report.wastedGuesses, report.invalidGuesses].map(String),
  );
  await inspect(page, "arena-finished-early");
  await press(page, "Français");
  await sees(page, "closes avant leur dernier essai");
  await inspect(page, "arena-french");
});

test("a deduction run shows its controls, sets the given rows apart, and has nothing that only play has", async () => {
  const run = await api.create("/v1/arena", { task: "deduce", games: 1, seed: "page" });
  const { given, turns } = (await run.act("games/1/guesses", { guess: "90909" })).body;
  const page = await visitor(run.created.watchLink);
  await sees(page, "Control: reads the last two turns");
  await expect
    .poll(() => page.getByRole("table", { name: "Game 1, Given" }).locator("tbody tr").count())
    .toBe(given.length);
  expect(await page.getByRole("table", { name: "Game 1, Played" }).locator("tbody th").textContent()).toBe(
    `${given.length + 1}`,
  );
  const text = await page.locator("main").innerText();
  expect([turns[0].ruledOutBy.length > 3, text.match(/(?<=turn )\d+(?= \()/g).map(Number)]).toEqual([
    true,
    turns[0].ruledOutBy,
  ]);
  expect(text).not.toMatch(/Efficiency|Wasted|bits|fewer is better|habit|latest answer/);
  await inspect(page, "arena-deduction");
});

test("an arena report shows the agent beside the baselines, and each game's grades", async () => {
  const run = await api.create("/v1/arena", { agent: "<b>scripted</b> random", games: 5, seed: "page" });
  const page = await visitor(run.created.access[0].link, WIDE);
  await sees(page, "Scores appear as games end");
  for (const game of [1, 2, 3, 4, 5]) await playAs(api, "random", run, game);
  await sees(page, "5 of 5 games ended");
  await sees(page, /of a possible 3\.41 bits/);
  expect(await page.locator("figure").first().locator("bdi").allTextContents()).toEqual([
    "<b>scripted</b> random",
    "The lesson's solver (original)",
    "The champion (best)",
    "Random",
  ]);
  await inspect(page, "arena-wide");
  await page.setViewportSize({ width: 360, height: 740 });
  await inspect(page, "arena");
  expect(ndjson(await download(page, "Download NDJSON")).map(({ status }) => status)).toEqual(Array(5).fill("solved"));
});

releaseTest("/docs lists the routes and can call one", async () => {
  const page = await visitor("/docs", WIDE);
  await page.getByText("Have a solver find a secret").click();
  await press(page, "Execute");
  await sees(page, '"Found: 04711');
  const { passes, violations } = await new AxeBuilder({ page })
    .include(".btn.authorize")
    .withRules("color-contrast")
    .analyze();
  expect([passes.length, violations]).toEqual([1, []]);
});

test("a few wins in thousands show with their totals, and two players of one level are told apart", async () => {
  const rare = await api.create("/v1/benchmarks", {
    game: "marbles",
    players: ["random", "perfect"],
    games: 20_000,
    marbles: 30,
    seed: "1",
  });
  const page = await visitor(rare.created.watchLink);
  await sees(page, "Win rate");
  const [{ wins }] = (await rare.view()).results;
  expect(wins).toBeGreaterThan(0);
  expect(wins).toBeLessThan(10);
  expect(await page.locator("figure strong").first().textContent()).toMatch(
    new RegExp(`^${wins} / 20,000 · 0\\.0+[1-9]\\d*%`),
  );
  await inspect(page, "benchmark-rare");
  const alike = await api.create("/v1/benchmarks", { game: "marbles", players: ["casual", "casual"], games: 100 });
  await page.goto(alike.created.watchLink);
  await sees(page, "Win rate");
  expect(await page.locator("figure bdi").allTextContents()).toEqual(["Player 1 (Casual)", "Player 2 (Casual)"]);
});

test("a key that the page did not know was needed gets a field, and no word of a header", async () => {
  guarded.expectFailedRequests("401");
  const page = await guarded.visitor(null);
  await page.route("**/v1/health", (route) => route.fulfill({ json: { benchmarksNeedKey: false } }));
  await page.goto("/play/benchmarks");
  await page.getByLabel(/^Entropy/).check();
  await press(page, "Start");
  await sees(page, "only for its operator. Enter the key.");
  expect(await page.locator("main").textContent()).not.toContain("Authorization");
  await page.getByLabel("Operator's key").fill("sesame");
  await press(page, "Start");
  await heading(page, "Results");
});

test("a stop that cannot be sent is not called a move, and one game has no interval", async () => {
  expectFailedRequests("ERR_FAILED");
  const job = await api.create("/v1/benchmarks", { solvers: ["entropy"], games: 10_000, timing: "cold" });
  const page = await visitor(job.created.access[0].link);
  await page.route("**/cancel", (route) => route.abort());
  await confirm(page, "Stop the job");
  await page.locator(".notice").getByText(/stop/i).waitFor();
  expect(await page.locator("main").textContent()).not.toMatch(/move/i);
  await job.act("cancel");

  const single = await api.create("/v1/benchmarks", { solvers: ["original", "best"], games: 1 });
  await page.goto(single.created.watchLink);
  await sees(page, "All met the same secrets");
  expect(await page.locator("main").textContent()).not.toContain("(–)");
});
