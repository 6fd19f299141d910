import { randomUUID } from "node:crypto";
import { existsSync, mkdirSync, writeFileSync } from "node:fs";
import { ScanCommand } from "@aws-sdk/client-dynamodb";
import { RELEASE } from "../../contract/release.js";
import { startApp } from "../support/app.js";
import { BROWSER_KEYS } from "../support/browser-keys.js";
import { answerHonestly, playAs, TWO_PEOPLE } from "../support/client.js";
import { DOCUMENT } from "../support/contract.js";
import { recordVisit } from "./record-visit.js";
import { promisedAmong, publicNames, seededGames, todaysManual } from "./surface.js";

// Records what this release promises, in a folder of its own: npx tsx test/promises/record.ts

const folder = `test/fixtures/${RELEASE}`;
if (existsSync(folder))
  throw new Error(`${folder} is a release's promise, and is never rewritten. Raise the version first.`);

const PUSH_ORIGIN = "http://127.0.0.1:9";
const now = Date.now();
const { api, table, drain, queued, close } = await startApp({
  now: () => now,
  pushOrigins: [PUSH_ORIGIN],
  operatorKey: "operator",
});
const cases = [];

/** `next` is an action that must still be accepted, and `also` are further paths that must still read the same. */
async function keep(name, subject, { next, also = [] } = {}) {
  const token = next?.token ?? subject.tokens[next?.seat ?? 0];
  const reads = {};
  for (const path of [subject.path, ...also.map((suffix) => subject.path + suffix)])
    reads[path] = (await api.get(path, { token })).text.replaceAll(api.origin, "");
  cases.push({
    name,
    token,
    reads,
    next: next && { path: `${subject.path}/${next.action}`, body: next.body, key: next.key, version: next.version },
  });
}

const marbles = (body) => api.create("/v1/marbles", { marbles: 12, players: TWO_PEOPLE, ...body });
const timed = await marbles({ turnSeconds: 600, maxTake: 4, lastMarble: "wins" });
for (const seat of [0, 1]) await timed.act("moves", { take: 2 }, { seat, key: "first" });
await keep("marbles on the clock, with a key to retry", timed, {
  next: { action: "moves", seat: 1, body: { take: 2 }, key: "first", version: 3 },
});
await keep(
  "marbles against a computer",
  await marbles({ marbles: 0, players: [{ computer: "casual" }, { name: "Zoë" }] }),
  { next: { action: "moves", seat: 1, body: { take: 1 }, version: 2 } },
);
await keep("an open seat", await marbles({ players: [{ name: "Ana" }, { open: true }] }), {
  next: { action: "join", seat: 1, body: { name: "Bob" }, version: 2 },
});
const exclusive = await marbles({ players: [{ open: true, exclusive: true }, { name: "Ana" }] });
const [{ token }] = (await exclusive.act("join", { name: "Bob" })).body.access;
await keep("an exclusive seat", exclusive, { next: { action: "moves", token, body: { take: 1 }, version: 3 } });
const replayed = await marbles();
for (const action of ["resign", "rematch"]) await replayed.act(action);
await keep("a resigned game and its rematch", replayed, { next: { action: "rematch", body: {}, version: 1 } });

const deletion = { path: "/v1/marbles", body: {}, key: randomUUID() };
await api.send("DELETE", (await api.create(deletion.path, deletion.body, deletion)).path, { token: "operator" });
cases.push({ name: "a deleted game, whose creation is retried", reads: {}, next: deletion });

const strict = await marbles({ turnSeconds: 600, strictClock: true });
await api.send("PUT", `${strict.path}/subscription`, {
  token: strict.tokens[0],
  body: { endpoint: PUSH_ORIGIN, keys: BROWSER_KEYS },
});
await keep("a strict clock and a subscription", strict, { next: { action: "moves", body: { take: 1 }, version: 2 } });
const creation = { path: "/v1/marbles", body: { marbles: 12 }, key: randomUUID() };
await (await api.create(creation.path, creation.body, creation)).act("resign");
cases.push({ name: "a creation to retry", reads: {}, next: { ...creation, version: 2 } });

const subscribed = await marbles({ turnSeconds: 600, strictClock: true });
await api.send("PUT", `${subscribed.path}/subscription`, {
  token: subscribed.tokens[1],
  body: { endpoint: PUSH_ORIGIN, keys: BROWSER_KEYS },
});
await subscribed.act("moves", { take: 1 });
queued.length = 0;
await keep("a notice that is owed, and its timer", subscribed, {
  next: { action: "moves", seat: 1, body: { take: 1 }, version: 3 },
});

const duel = await api.create("/v1/duels", {
  players: [{ name: "Ana" }, { open: true }],
  turnSeconds: 600,
  seed: "kept",
});
await duel.act("guesses", { guess: "12345" });
await keep("a duel that the host has begun", duel, {
  next: { action: "join", seat: 1, body: { name: "Bob" }, version: 3 },
});
const lostDuel = await api.create("/v1/duels");
for (const action of ["resign", "rematch"]) await lostDuel.act(action);
await keep("a duel against a solver, and its rematch", lostDuel, { next: { action: "rematch", body: {}, version: 1 } });

const stuck = await api.create("/v1/noel", { solver: "original", firstGuess: "00000" });
await stuck.act("answers", { tooSmall: 0, tooLarge: 1 });
await keep("a contradiction", stuck, { next: { action: "undo", body: {}, version: 3 } });
await keep("a pending guess", await api.create("/v1/noel"), {
  next: { action: "answers", body: { tooSmall: 2, tooLarge: 2 }, version: 2 },
});
const solved = await api.create("/v1/noel");
await answerHonestly(solved, "04711");
await keep("a solved session", solved);
const challenge = await api.create("/v1/noel", { mode: "player-guesses", secret: "04711" });
await challenge.act("guesses", { guess: "12345" });
await keep("the player's guesses", challenge, { next: { action: "reveal", body: {}, version: 3 } });
await keep("a self-play", await api.create("/v1/noel/self-play"));

for (const body of [{ games: 4 }, { game: "marbles", games: 4 }]) {
  const job = await api.create("/v1/benchmarks", body, { token: "operator" });
  await drain();
  await keep(`a finished ${body.game ?? "noel"} job`, job, { also: ["/games"] });
}
const running = await api.create(
  "/v1/benchmarks",
  { games: 250, length: 3, solvers: ["entropy"], seed: "half-done" },
  { token: "operator" },
);
await drain(1);
await keep("a running job", running);

const run = await api.create("/v1/arena", { games: 3, metadata: { note: "kept" } });
await playAs(api, "entropy", run, 1);
for (const guess of ["12345", "bad"]) await run.act("games/2/guesses", { guess });
await keep("a running arena run", run, {
  also: ["/games"],
  next: { action: "games/2/guesses", body: { guess: "54321" }, version: 3 },
});
const finished = await api.create("/v1/arena", { games: 2 });
await finished.act("finish", { reasons: [{ game: 1, reason: "refused" }] });
await keep("a finished arena run", finished, { also: ["/games/1"] });

const puzzles = await api.create("/v1/arena", { task: "deduce", games: 2 });
await puzzles.act("games/1/guesses", { guess: "12345" });
await keep("a deduction run", puzzles, {
  also: ["/games"],
  next: { action: "games/2/guesses", body: { guess: "54321" }, version: 2 },
});

const { Items } = await table.client.send(new ScanCommand({ TableName: table.name }));
const asDynamoJson = (key, value) => (key === "B" ? Buffer.from(value).toString("base64") : value);
const files = {
  stored: { now, cases, queued, items: Items },
  openapi: DOCUMENT,
  seeds: seededGames(),
  promised: promisedAmong(await publicNames(), todaysManual()),
};
mkdirSync(folder, { recursive: true });
for (const [name, contents] of Object.entries(files))
  writeFileSync(`${folder}/${name}.json`, `${JSON.stringify(contents, asDynamoJson, 1)}\n`);
await close();
await recordVisit(folder);
