import { spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { useApp } from "../support/app.js";
import { scratchFolder } from "../support/command.js";

const { api, logs, counted } = await useApp();
const file = join(scratchFolder(), "keys.json");

async function startBot() {
  const bot = spawn(process.execPath, ["examples/host-bot.mjs", "150", api.origin, file, "8"]);
  onTestFinished(() => bot.kill());
  let printed = "";
  bot.stdout.on("data", (text) => {
    printed += text;
  });
  await expect.poll(() => printed.split("\n").length).toBe(151);
  return { bot, exited: once(bot, "exit"), links: printed.trim().split("\n") };
}

test("the bot hosts 150 games and a rematch through a restart of its own, and only ever polls", async () => {
  const first = await startBot();
  const guests = first.links.map((link) => ({ game: "marbles", id: /marbles\/(\w+)/.exec(link)[1], token: link }));
  const act = ({ id, token }, action, body) => api.post(`/v1/marbles/${id}/${action}`, body, { token });
  await Promise.all(guests.map((guest) => act(guest, "join", { name: "Guest" })));

  /** The guests take all that they can. Gives the games as they were before. */
  async function round() {
    const pages = await Promise.all(
      [guests.slice(0, 100), guests.slice(100)].map((games) => api.post("/v1/poll", { games })),
    );
    const views = pages.flatMap(({ body }) => body.changed.map(({ view }) => view));
    const last = guests[149];
    if (views[149].status === "finished" && !views[149].rematchOf) {
      last.id = (await act(last, "rematch")).body.id;
      return round();
    }
    await Promise.all(
      views.map((view, i) => view.turn === view.you && act(guests[i], "moves", { take: view.legalTakes.at(-1) })),
    );
    return views;
  }
  await expect.poll(async () => (await round())[149].moves.length > 0, { interval: 700 }).toBe(true);
  first.bot.kill("SIGKILL");
  const second = await startBot();
  expect(second.links).toEqual(first.links);
  await expect
    .poll(async () => (await round()).every(({ endedBy }) => endedBy === "last-marble"), { interval: 700 })
    .toBe(true);
  expect((await second.exited)[0]).toBe(0);
  expect(counted.filter((name) => name === "Created")).toHaveLength(150);
  expect(logs.filter(({ method }) => method === "GET")).toEqual([]);
});
