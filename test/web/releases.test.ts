import { cpSync, existsSync, readdirSync, readFileSync } from "node:fs";
import { expect, onTestFinished, test } from "vitest";
import { follow, heading, linkNamed, press, sees, useBrowser } from "../support/browser.js";
import { ServerProcess } from "../support/command.js";

const { browser } = await useBrowser();

const visits = readdirSync("test/fixtures").flatMap((release) => {
  const path = `test/fixtures/${release}/browser.json`;
  if (!existsSync(path)) return [];
  const visit = JSON.parse(readFileSync(path, "utf8"));
  return [
    [release, "storage", { ...visit, cookie: undefined }],
    ...(visit.cookie ? [[release, "cookie", { ...visit, storage: [] }]] : []),
  ];
});

test.each(visits)("release %s's data folder and a browser's %s open, with every seat", async (release, _, visit) => {
  const server = new ServerProcess([]);
  cpSync(`test/fixtures/${release}/data`, server.data, { recursive: true });
  const { origin, port } = await server.start();
  onTestFinished(() => server.stop());
  const context = await browser.newContext({
    baseURL: origin,
    locale: "en-GB",
    storageState: { cookies: [], origins: [{ origin, localStorage: visit.storage }] },
  });
  if (visit.cookie)
    await context.addCookies([{ name: `seats${port}`, value: visit.cookie, domain: "127.0.0.1", path: "/seats" }]);
  const page = await context.newPage();

  await page.goto("/");
  await expect
    .poll(async () => (await page.locator(".entry a").allTextContents()).toSorted())
    .toEqual([expect.stringMatching(/^Marbles .*Your turn/), expect.stringMatching(/^Noël duel .*Your turn/)]);
  await follow(page, /^Noël duel/);
  expect(await linkNamed(page, "Invitation")).toBe(origin + visit.invitation);
  const { rematch } = await (await fetch(`${origin}/v1/marbles/${visit.firstGame}`)).json();
  await page.goto(`/play/marbles/${rematch}`);
  await press(page, "Take 1");
  await heading(page, "Bob's turn");
  await page.goto(`/play/marbles/${visit.firstGame}`);
  await sees(page, "Ana you");
});
