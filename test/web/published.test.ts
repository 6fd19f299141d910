import { expect, test } from "vitest";
import { inspect, sees, useBrowser } from "../support/browser.js";
import { marblesNoel } from "../support/command.js";
import { newFile, says, sends, useArena } from "../support/model.js";

const { visitor } = await useBrowser();
const { chat, arena } = await useArena();

test("compare's page says who is better and why a game was lost, with no script, and a model's words stay text", async () => {
  const words = '</pre><img src="x" onerror="alert(1)"><style>*{display:none}</style>\u001b[31m';
  const strong = newFile();
  const weak = newFile();
  await arena("--model best --games 10 --seed page", strong);
  chat.script = [
    says(`<think>Hmm</think>${words}\nGUESS: 12345`),
    says("No idea"),
    sends({ error: "Too <b>long</b>" }, 400),
  ];
  chat.rule = () => says("GUESS: 11111");
  await arena("--model m --label <i>weak</i> --games 10 --seed page --concurrency 1 --skip-failed", weak);
  const { stdout } = await marblesNoel("compare", weak, strong, "--format", "html");
  const page = await visitor(null);
  await page.setContent(stdout);
  await sees(page, "<i>weak</i> is worse than best");
  await page.getByText("Unsolved · 1 guess · the provider refused the prompt").click();
  for (const text of [
    words.replace("\u001b", "\\u001b"),
    "Not played, since it gave no one code that could be played",
    "400 Too <b>long</b>",
    /of a possible 3\.41 bits/,
  ])
    await sees(page, text);
  expect(await page.locator("img, script, link, main style, main i, main b").count()).toBe(0);
  await inspect(page, "published");
});

test("with long names it fits a phone, and its bars are printed", async () => {
  const files = [newFile(), newFile()];
  for (const [i, file] of files.entries())
    await arena(
      `--model best --label an-organisation/a-model-with-a-very-long-name-instruct-q8_0-${i} --games 3 --seed page`,
      file,
    );
  const page = await visitor(null);
  await page.setContent((await marblesNoel("compare", ...files, "--format", "html")).stdout);
  await inspect(page, "published-long-names");
  await page.emulateMedia({ media: "print" });
  expect(
    await page
      .locator(".fill")
      .first()
      .evaluate((bar) => getComputedStyle(bar).printColorAdjust),
  ).toBe("exact");
});
