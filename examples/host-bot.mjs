#!/usr/bin/env node
// Hosts many games of marbles at once, and plays each guest perfectly. It prints an invitation for each game.
// Usage: node host-bot.mjs [games] [server] [file] [seconds]. Started again with the same file, it goes on with the same
// games. It takes every rematch, and ends once all games have been over for `seconds`.

import { randomUUID } from "node:crypto";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";

const [count = "10", server = "http://127.0.0.1:3000", file = "host-bot.json", seconds = "60"] = process.argv.slice(2);
const NEW_GAME = { players: [{ name: "Bot" }, { open: true }], turnSeconds: 600, strictClock: true };

/**
 * Sends a request until it gets a verdict. A refusal is given back like any other reply.
 * @param {string} path
 * @param {object} body
 * @param {Record<string, string>} [headers]
 */
async function post(path, body, headers) {
  for (;;) {
    const response = await fetch(server + path, { method: "POST", body: JSON.stringify(body), headers }).catch(
      () => {},
    );
    const reply =
      response && response.status < 500 && response.status !== 429 && (await response.json().catch(() => {}));
    if (reply) return reply;
    await sleep(1000 * Number(response?.headers.get("Retry-After") ?? 1));
  }
}

// The keys are all that it must remember: creating again with one gives the same game and tokens. Keep them secret.
if (!existsSync(file))
  writeFileSync(file, JSON.stringify(Array.from({ length: Number(count) }, () => randomUUID())), { mode: 0o600 });

/** @type {Map<string, { game: "marbles", id: string, token: string, version?: number }>} */
const watched = new Map();
for (const key of JSON.parse(readFileSync(file, "utf8"))) {
  const { id, access } = await post("/v1/marbles", NEW_GAME, { "Idempotency-Key": key });
  watched.set(id, { game: "marbles", id, token: access[0].token });
  console.log(access[1].link);
}

/** The games that are not over. */
const running = new Set(watched.keys());

/** @param {{ id: string, version: number, status: string, you: number, turn: number, marbles: number, rematch?: string }} view */
async function respondTo({ id, version, status, you, turn, marbles, rematch }) {
  const token = watched.get(id)?.token ?? "";
  const headers = { Authorization: `Bearer ${token}` };
  watched.set(id, { game: "marbles", id, token, version });
  if (status === "finished") running.delete(id);
  if (rematch) {
    // Asking too is how a player agrees. The token stays the same, and the seats are swapped.
    await post(`/v1/marbles/${id}/rematch`, {}, headers);
    watched.delete(id);
    watched.set(rematch, { game: "marbles", id: rematch, token });
    running.add(rematch);
  } else if (turn === you) {
    await post(`/v1/marbles/${id}/moves`, { take: (marbles - 1) % 4 || 1 }, { ...headers, "If-Match": `"${version}"` });
  }
}

for (let busyAt = Date.now(); running.size > 0 || Date.now() - busyAt < 1000 * Number(seconds); await sleep(2000)) {
  if (running.size > 0) busyAt = Date.now();
  // One request takes up to 100 games.
  for (const games = [...watched.values()]; games.length > 0; ) {
    const { changed, missing } = await post("/v1/poll", { games: games.splice(0, 100) });
    for (const id of missing) for (const known of [watched, running]) known.delete(id);
    for (const { view } of changed) await respondTo(view);
  }
}
