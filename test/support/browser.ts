import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { AxeBuilder } from "@axe-core/playwright";
import { chromium } from "playwright-core";
import { afterAll, afterEach, expect } from "vitest";
import { clientFor } from "./client.js";
import { startServer } from "./command.js";
import { IS_RELEASE, sized } from "./depth.js";

/** The headless shell takes half the processor time of the whole browser, which a release is tried in. */
export function findChromium(isWhole = IS_RELEASE) {
  const names = [...(isWhole ? [] : ["chromium-headless-shell"]), "chromium", "chromium-browser", "google-chrome"];
  const onPath = names.flatMap((name) => process.env.PATH.split(delimiter).map((folder) => join(folder, name)));
  const found = process.env.CHROMIUM_PATH ?? onPath.find(existsSync);
  if (!found) throw new Error("No Chromium on PATH. Install it, or set CHROMIUM_PATH.");
  return found;
}

/** A real server and a real browser for a test file. After each test, every console must be clean. */
export async function useBrowser(serverFlags, executablePath = findChromium()) {
  const server = await startServer(serverFlags);
  const browser = await chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
  const complaints = [];
  let excused: RegExp | undefined;

  afterEach(async () => {
    await Promise.all(browser.contexts().map((context) => context.close()));
    const unexcused = complaints.splice(0).filter((text) => !excused?.test(text));
    excused = undefined;
    expect(unexcused).toEqual([]);
  });
  afterAll(() => Promise.all([browser.close(), server.stop()]));

  /** A person with a browser of their own, on a small phone unless told otherwise. */
  async function visitor(url = "/", options = {}) {
    const phone = {
      viewport: { width: 360, height: 740 },
      locale: "en-GB",
      permissions: ["clipboard-read", "clipboard-write"],
    };
    const context = await browser.newContext({ baseURL: server.origin, ...phone, ...options });
    context.on("console", (message) => complaints.push(`${message.text()} ${message.location().url}`));
    context.on("weberror", (error) => complaints.push(String(error.error())));
    context.on("dialog", (dialog) => complaints.push(`A dialog opened: ${dialog.message()}`));
    context.on(
      "request",
      (request) =>
        request.url().includes(server.origin) ||
        request.url().startsWith("data:") ||
        complaints.push(`Left the origin: ${request.url()}`),
    );
    const page = await context.newPage();
    if (url) await page.goto(url);
    return page;
  }

  /** Chromium itself logs each request that fails, whatever the page does about it. */
  function expectFailedRequests(cause) {
    excused = new RegExp(`^Failed to load resource: .*(${cause})`);
  }

  return { server, browser, api: clientFor(server.origin), visitor, expectFailedRequests };
}

/** Has the page read its game now, as it does when its tab is shown again. */
export const wake = (page) =>
  page.evaluate(() => document.dispatchEvent(new Event("visibilitychange", { bubbles: true })));

export const press = (page, name) => page.getByRole("button", { name, exact: typeof name === "string" }).click();
export const follow = (page, name) => page.getByRole("link", { name }).click();
export const heading = (page, name) => page.getByRole("heading", { level: 1, name }).waitFor();
export const sees = (page, text) => page.getByText(text).first().waitFor();
export const linkNamed = (page, name) => page.getByLabel(name, { exact: true }).and(page.locator("input")).inputValue();

/** Opens a link at which the page must ask, and answers. */
export async function openAs(page, link, name) {
  await page.goto(link);
  await press(page, `I am ${name}`);
  await page.locator(".seats, form .rules").waitFor();
}

export const takes = (page) => page.getByRole("button", { name: /^Take/ }).allTextContents();
export const goHome = (page) => page.locator("a.brand").click();

/** The lines of "Your games", once they are as expected. */
export const expectListed = (page, lines) =>
  expect.poll(() => page.locator(".entry a").allTextContents(), { timeout: 15_000 }).toEqual(lines);

export async function confirm(page, name) {
  await press(page, name);
  await page.waitForTimeout(500);
  await press(page, /confirm/);
}

/** Types into the grid's row that has the focus, as a person at a keyboard would. */
export async function enter(page, digits) {
  await page.locator("tr.current [type=submit]:not([aria-disabled=true])").waitFor();
  const before = await page.locator("h1").textContent();
  await page.keyboard.type(digits);
  await page.keyboard.press("Enter");
  await expect.poll(() => page.locator("h1").textContent(), { interval: 20 }).not.toBe(before);
}

/** Axe finds nothing and nothing overflows. Only colours differ in the dark. */
export async function inspect(page, name, colorSchemes = sized(["light"], ["dark", "light"])) {
  for (const colorScheme of colorSchemes) {
    await page.emulateMedia({ colorScheme });
    const { violations } = await new AxeBuilder({ page })
      .setLegacyMode()
      .options({
        preload: false,
        resultTypes: ["violations"],
        ...(colorScheme === "dark" && { runOnly: ["color-contrast", "link-in-text-block"] }),
      })
      .analyze();
    expect(
      violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`),
      `${name}, ${colorScheme}`,
    ).toEqual([]);
    if (process.env.SCREENSHOTS)
      await page.screenshot({ path: `.screenshots/${name}-${colorScheme}.png`, fullPage: true, caret: "initial" });
  }
  expect(
    await page.evaluate(() => document.documentElement.scrollWidth - innerWidth),
    `${name} overflows`,
  ).toBeLessThanOrEqual(0);
}
