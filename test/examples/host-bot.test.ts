import { spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { useApp } from "../support/app.js";
import { scratchFolder } from "../support/command.js";
import { sized } from "../support/depth.js";

const { api, logs, counted } = await useApp();
/** Over 100 need a second poll. */
const GAMES = sized(3, 105);
/** How long the bot waits for a rematch. A round of many games is slow on a busy machine. */
const IDLE_SECONDS = sized("8", "60");
const file = join(scratchFolder(), "keys.json");

async function startBot() {
  const bot = spawn(process.execPath, ["examples/host-bot.mjs", String(GAMES), api.origin, file, IDLE_SECONDS]);
  onTestFinished(() => bot.kill());
  let printed = "";
  bot.stdout.on("data", (text) => {
    printed += text;
  });
  await expect.poll(() => printed.split("\n").length).toBe(GAMES + 1);
  return { bot, exited: once(bot, "exit"), links: printed.trim().split("\n") };
}

test("the bot hosts many games and a rematch through a restart of its own, and only ever polls", async () => {
  const first = await startBot();
  const guests = first.links.map((link) => ({ game: "marbles", id: /marbles\/(\w+)/.exec(link)[1], token: link }));
  const act = ({ id, token }, action, body) => api.post(`/v1/marbles/${id}/${action}`, body, { token });
  await Promise.all(guests.map((guest) => act(guest, "join", { name: "Guest" })));

  /** The guests take all that they can. Gives the games as they were before. */
  async function round() {
    const pages = await Promise.all(
      [guests.slice(0, 100), guests.slice(100)]
        .filter(({ length }) => length > 0)
        .map((games) => api.post("/v1/poll", { games })),
    );
    const views = pages.flatMap(({ body }) => body.changed.map(({ view }) => view));
    const last = guests[GAMES - 1];
    if (views[GAMES - 1].status === "finished" && !views[GAMES - 1].rematchOf) {
      last.id = (await act(last, "rematch")).body.id;
      return round();
    }
    await Promise.all(
      views.map((view, i) => view.turn === view.you && act(guests[i], "moves", { take: view.legalTakes.at(-1) })),
    );
    return views;
  }
  await expect.poll(async () => (await round())[GAMES - 1].moves.length > 0, { interval: 700 }).toBe(true);
  first.bot.kill("SIGKILL");
  const second = await startBot();
  expect(second.links).toEqual(first.links);
  await expect
    .poll(async () => (await round()).every(({ endedBy }) => endedBy === "last-marble"), { interval: 700 })
    .toBe(true);
  expect((await second.exited)[0]).toBe(0);
  expect(counted.filter((name) => name === "Created")).toHaveLength(GAMES);
  expect(logs.filter(({ method }) => method === "GET")).toEqual([]);
});
