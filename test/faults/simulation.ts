import { randomUUID } from "node:crypto";
import { createServer } from "node:http";
import { setTimeout as sleep } from "node:timers/promises";
import { isDeepStrictEqual } from "node:util";

import { listen, shutDown } from "../../cli/serve/http/listen.js";

import { chance } from "../../core/chance.js";
import { range } from "../../core/numbers.js";
import { benchmark } from "../../dist/core/index.js";
import { timesAside } from "../support/arbitraries.js";
import { BROWSER_KEYS } from "../support/browser-keys.js";
import { ServerProcess } from "../support/command.js";
import { checkAgainstContract } from "../support/contract.js";

import { startPushService } from "../support/push.js";
import { explain, isLegal } from "./checker.js";
import { playAgainstClock, stopDuringTurn } from "./clocks.js";
import { GAMES } from "./games.js";
import { raceForSeat } from "./seats.js";
import { STORES } from "./stores.js";

const GAMES_AT_ONCE = 14;
const CLOCKS_AT_ONCE = 6;
const MOST_CLIENTS = 4;
const MOST_ATTEMPTS = 900;
/** One kill in this many keeps the server down for longer than a turn. */
const KILLS_TO_A_STOP = 10;
const OPERATOR_KEY = "simulated";
const AS_OPERATOR = { Authorization: `Bearer ${OPERATOR_KEY}` };

const partitionOf = (path) =>
  path
    .slice("/v1/".length)
    .replace(/^(benchmark|duel)s/, "$1")
    .replace("/", "#");

function randomOf(seed, purpose) {
  const stream = chance(seed, purpose);
  let draws = 0;
  return (bound) => stream.below(bound, draws++);
}

/** Choices come from the seed. How they interleave is the machine's, so the checks must hold for any order. */
export async function simulate({ seed, actions, killEvery, store: storeName, withoutConditions = false }) {
  const store = await STORES[storeName]();
  // A push service that now and then fails, or says that a subscription is gone.
  const pushChance = randomOf(seed, "push");
  const pushService = createServer((request, response) => {
    tally.notices++;
    response.writeHead([503, 410][pushChance(20)] ?? 201).end();
    request.resume();
  });
  const pushOrigin = await listen(pushService);
  const push = await startPushService();
  const server = new ServerProcess([
    ...store.flags,
    "--log-level",
    "silent",
    "--threads",
    "1",
    "--operator-key",
    OPERATOR_KEY,
    "--push-origin",
    pushOrigin,
    "--push-origin",
    push.origin,
  ]);
  await server.shiftDate(0).start();
  const tally = { actions: 0, acknowledged: 0, refused: 0, resent: 0, kills: 0, jobs: 0, storedGames: 0 };
  Object.assign(tally, {
    creations: 0,
    polls: 0,
    subscriptions: 0,
    notices: 0,
    deletions: 0,
    duels: 0,
    reminders: 0,
    lossesOnTime: 0,
    stops: 0,
    seatRaces: 0,
  });
  /** The partitions that a creation was acknowledged for, and those since deleted. */
  const made = new Set();
  const deleted = new Set();

  const violations = [];
  const isRunning = () => tally.actions < actions && violations.length === 0;
  store.injectFaults?.(randomOf(seed, "faults"), tally, withoutConditions);

  /** Sends the very same request until it gets a verdict. */
  async function send(path, body, headers = {}, method = body ? "POST" : "GET") {
    const init = { method, body: JSON.stringify(body), headers };
    for (let attempt = 0; attempt < MOST_ATTEMPTS; attempt++) {
      const reply = await fetch(server.origin + path, init)
        .then(async (response) => ({
          status: response.status,
          headers: response.headers,
          body: response.status === 204 ? undefined : await response.json(),
        }))
        .catch(() => undefined);
      if (reply) checkAgainstContract(init.method, path, reply);
      if (reply && reply.status !== 503) return reply;
      tally.resent++;
      await sleep(100);
    }
    throw new Error(`${path} got no verdict`);
  }

  /** Two copies at once, with one key. Both must give the same thing, and the last check finds any other that was made. */
  async function create(route, body) {
    const headers = { ...AS_OPERATOR, "Idempotency-Key": randomUUID() };
    const [created, copy] = await Promise.all([send(route, body, headers), send(route, body, headers)]);
    if (!isDeepStrictEqual(created.body.access, copy.body.access))
      violations.push({ problem: "one key gave two things", route });
    made.add(partitionOf(created.headers.get("location")));
    tally.creations++;
    return { ...created, retry: () => send(route, body, headers) };
  }

  /** What goes on around a burst of actions, and must not disturb it. */
  async function bystander(path, view, tokens, random) {
    const [, , game, id] = path.replace("duels", "duel").split("/");
    const [seat, token] = Object.entries(tokens)[random(Object.keys(tokens).length)];
    if (["marbles", "duel"].includes(game) && random(4) === 0) {
      const body = random(4) > 0 ? { endpoint: `${pushOrigin}/${seat}/${random(5)}`, keys: BROWSER_KEYS } : undefined;
      const { status } = await send(`${path}/subscription`, body, signed(token, "any"), body ? "PUT" : "DELETE");
      // A join may spend an exclusive invitation meanwhile.
      if (status !== 204 && !(status === 403 && view.status === "waiting"))
        violations.push({ problem: "a subscription was refused", status });
      tally.subscriptions++;
    } else if (game !== "arena" && random(3) === 0) {
      const { changed, missing } = (await send("/v1/poll", { games: [{ game, id, token, version: view.version }] }))
        .body;
      // A game whose dates have moved is given again at the same version. A stop puts off a deadline, and a kill that
      // loses the clock's latest lag brings any game's expiry forward.
      const mayBeGivenAgain = view.turnSeconds || tally.kills > 0;
      const isOld = (given) => given.version < view.version + (mayBeGivenAgain ? 0 : 1);
      if (missing.length > 0 || changed.some((each) => isOld(each.view) || !isLegal(game, each.view)))
        violations.push({
          problem: "a poll gave a view that is old or not legal",
          known: view.version,
          changed,
          missing,
        });
      tally.polls++;
    }
  }

  /** Copies of the creation race the deletion, and one more follows it. */
  async function remove({ headers, retry }) {
    const path = headers.get("location");
    await Promise.all([retry(), send(path, undefined, AS_OPERATOR, "DELETE"), retry()]);
    deleted.add(partitionOf(path));
    tally.deletions++;
    if ((await retry()).status !== 404 || (await send(path)).status !== 404)
      violations.push({ problem: "a deleted thing is back", path });
  }

  const signed = (token, key) => ({ Authorization: `Bearer ${token}`, "Idempotency-Key": key.padEnd(22, ".") });

  /** Clients act on one game in bursts, all at once, and each burst is checked against what is then stored. */
  async function playGame(name, gameSeed, random) {
    const game = GAMES[name];
    const created = await create(game.route, game.body(gameSeed));
    if (game.route === "/v1/duels") tally.duels++;
    const base = created.headers.get("location");
    const path = base + (game.within ?? "");
    const tokens = Object.fromEntries(created.body.access.map(({ seat, token }) => [seat, token]));
    const readAs = async (token) => (await send(path, undefined, token && { Authorization: `Bearer ${token}` })).body;
    let state = game.start(game.body(gameSeed));
    let view = (await send(path)).body;
    let malformed = 0;

    for (let burst = 0; isRunning() && !game.isOver(view); burst++) {
      const before = view.version;
      const attempts = range(0, 1 + random(MOST_CLIENTS)).map(() => ({
        ...game.next(view, random, Object.keys(tokens).map(Number)),
        ifMatch: random(3) === 0 ? before : undefined,
      }));
      const sending = attempts.map(async (attempt, client) => {
        const headers = {
          ...signed(tokens[attempt.seat], `${burst}/${client}`),
          ...(attempt.ifMatch && { "If-Match": `"${before}"` }),
        };
        return { ...attempt, reply: await send(`${path}/${attempt.action}`, attempt.body, headers) };
      });
      if (random(40) === 0) return void (await Promise.all([...sending, remove(created)]));
      const [verdicts] = await Promise.all([Promise.all(sending), bystander(path, view, tokens, random)]);
      const acknowledged = verdicts.filter(({ reply }) => reply.status === 200);
      tally.actions += verdicts.length;
      tally.acknowledged += acknowledged.length;
      tally.refused += verdicts.length - acknowledged.length;
      view = await (game.read ? game.read(readAs, tokens) : readAs());
      // One that was sent as the game ended may have come too late to count.
      const wereMalformed = verdicts.filter(({ reply }) => reply.status === 400).length;
      const doubtful = game.isOver(view) ? wereMalformed : 0;
      malformed += wereMalformed;

      if (attempts[0].action === "rematch") {
        const isOneGame =
          acknowledged.every(({ reply }) => reply.body.id === view.rematch) &&
          view.version === before + Math.min(1, acknowledged.length);
        if (!isOneGame) violations.push({ name, problem: "the rematch was not made once", view });
        continue;
      }
      state = explain(game, state, before, acknowledged, view);
      if (!state)
        violations.push({
          name,
          problem: "no order of the acknowledged actions gives the stored game",
          before,
          verdicts: verdicts.map(({ reply, ...rest }) => ({ ...rest, status: reply.status })),
          view,
        });
      for (const { seat, token } of acknowledged.flatMap(({ reply }) => reply.body.access ?? [])) tokens[seat] = token;

      if (game.within && game.isOver(view)) {
        const { body: report } = await send(`${base}/finish`, {}, signed(tokens[0], "finish"));
        const isCounted = report.invalidGuesses <= malformed && report.invalidGuesses >= malformed - doubtful;
        const { body: reread } = await send(base);
        // A stop between the two puts off the expiry.
        const isUnchanged = isDeepStrictEqual({ ...report, expiresAt: reread.expiresAt }, reread);
        if (!isCounted || report.status !== "done" || !isUnchanged)
          violations.push({ name, problem: "the report is wrong", malformed, report, reread });
      }
    }
  }

  async function runJobs() {
    while (isRunning()) {
      await create("/v1/noel/self-play", {});
      await remove(await create("/v1/benchmarks", { length: 3, games: 300 }));
      let { body: job } = await create("/v1/benchmarks", { length: 3, games: 300, seed: `${seed}/${tally.jobs++}` });
      for (let poll = 0; poll < MOST_ATTEMPTS && /queued|running/.test(job.status); poll++)
        job = (await sleep(400).then(() => send(`/v1/benchmarks/${job.id}`))).body;
      const { results } = await benchmark.run({ ...job.request, firstGuess: undefined });
      if (!isDeepStrictEqual(timesAside(results), timesAside(job.results)))
        violations.push({ problem: "a job's totals are wrong", job });
    }
  }

  async function restart(downSeconds) {
    await server.stop("SIGKILL");
    server.shiftDate(downSeconds);
    // A start can itself meet three faults in a row, and then exits, as it should.
    await server.start().catch(server.start).catch(server.start);
  }

  const world = { create, send, signed, tally, violations, push, table: store.table };

  async function killNowAndThen() {
    for (; isRunning(); await sleep(50)) {
      if (tally.actions < (tally.kills + 1) * killEvery) continue;
      const isStop = tally.kills++ % KILLS_TO_A_STOP === 0;
      await (isStop ? stopDuringTurn(world, restart) : restart(0));
    }
  }

  async function checkEverythingStored() {
    const found = new Set();
    const items = await store.itemsOf(server);
    for (const { pk, sk, deletion, body: stored } of items.filter(
      (item) => !/^(secret|server|workers|timers)/.test(item.pk.S),
    )) {
      if (deletion) continue;
      if (deleted.has(pk.S)) violations.push({ problem: "an item outlived its deletion", pk, sk });
      if (!made.has(pk.S) && !stored.S.includes('"rematchOf"'))
        violations.push({ problem: "a key made a second thing", pk });
      if (deleted.has(pk.S) || sk.S.startsWith("shard")) continue;
      found.add(pk.S);
      const [kind, id] = pk.S.replace(/^(benchmark|duel)/, "$1s").split("#");
      const { body } = await send(`/v1/${kind}/${id}${sk.S.startsWith("game#") ? `/games/${sk.S.slice(5)}` : ""}`);
      if (!isLegal(kind, body)) violations.push({ problem: "a stored game is not legal", body });
      tally.storedGames++;
    }

    for (const pk of made)
      if (!found.has(pk) && !deleted.has(pk)) violations.push({ problem: "an acknowledged creation is lost", pk });
  }

  const names = Object.keys(GAMES);
  const tables = range(0, GAMES_AT_ONCE).map(async (place) => {
    const random = randomOf(seed, `table ${place}`);
    for (let round = 0; isRunning(); round++)
      await playGame(names[(place + round) % names.length], `${seed}/${place}/${round}`, random);
  });
  const clocks = range(0, CLOCKS_AT_ONCE).map(async (place) => {
    const random = randomOf(seed, `clock ${place}`);
    while (isRunning()) await playAgainstClock(world, random);
  });
  async function raceForSeats(random) {
    while (isRunning()) await raceForSeat(world, random);
  }
  try {
    await Promise.all([...tables, ...clocks, raceForSeats(randomOf(seed, "seats")), runJobs(), killNowAndThen()]);

    await checkEverythingStored();
    return { tally, violations };
  } finally {
    await server.stop("SIGKILL");
    await Promise.all([shutDown(pushService), push.close(), store.close?.()]);
  }
}
