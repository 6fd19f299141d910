import { cpSync, writeFileSync } from "node:fs";
import { chromium } from "playwright-core";
import { findChromium, follow, goHome, heading, linkNamed, press } from "../support/browser.js";
import { clientFor } from "../support/client.js";
import { startServer } from "../support/command.js";

/** Plays on the page, and keeps the server's data folder and the browser's storage as they then are. */
export async function recordVisit(folder, main) {
  const server = await startServer([], { main });
  const browser = await chromium.launch({ executablePath: findChromium() });
  const context = await browser.newContext({ baseURL: server.origin, locale: "en-GB" });
  const page = await context.newPage();
  const api = clientFor(server.origin);

  const marbles = await api.create("/v1/marbles", { marbles: 12, players: [{ name: "Ana" }, { name: "Bob" }] });
  await page.goto(marbles.created.access[0].link);
  await press(page, "Take 1");
  await heading(page, "Bob's turn");
  await marbles.act("resign", {}, { seat: 1 });
  await press(page, /Rematch/);
  await heading(page, "Bob's turn");
  const { rematch } = await marbles.view();
  await api.post(`/v1/marbles/${rematch}/moves`, { take: 2 }, { token: marbles.tokens[1] });
  await heading(page, "Your turn, Ana");

  await goHome(page);
  await follow(page, "Challenge a friend");
  await page.getByLabel("Your name").fill("Ana");
  await press(page, "Start");
  await heading(page, "Guess 1");
  const { pathname, hash } = new URL(await linkNamed(page, "Invitation"));
  await page.waitForLoadState("networkidle");

  const { cookies, origins } = await context.storageState();
  await Promise.all([browser.close(), server.stop()]);
  const visit = {
    firstGame: marbles.id,
    invitation: pathname + hash,
    cookie: cookies[0]?.value,
    storage: origins[0].localStorage,
  };
  writeFileSync(`${folder}/browser.json`, `${JSON.stringify(visit, null, 1)}\n`);
  cpSync(server.data, `${folder}/data`, { recursive: true });
}
