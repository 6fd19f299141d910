import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { DEFAULT_ALLOWANCES } from "../../contract/limits.js";
import { SOLVER_NAMES } from "../../core/noel/solvers/index.js";
import { pointsToExport, pointsToFinish, pointsToRead } from "../../lambdas/features/arena/price.js";
import { FEATURES } from "../../lambdas/features/index.js";
import { FREE_GAMES } from "../../lambdas/features/service/poll.js";
import { useApp } from "../support/app.js";
import { BROWSER_KEYS } from "../support/browser-keys.js";
import { itemBytes, metered } from "../support/capacity.js";
import { answerHonestly, clientFor, TWO_PEOPLE, untilEnded } from "../support/client.js";
import { startServer } from "../support/command.js";
import { releaseTest } from "../support/depth.js";
import { subscribe } from "../support/push.js";

const PUSH_ORIGIN = "http://127.0.0.1:9";
const { api, proxy, drain, table, services } = await useApp({ pushOrigins: [PUSH_ORIGIN] });

async function asOperator(path) {
  services.operatorKey = async () => "sesame";
  return api.send("DELETE", path, { token: "sesame" }).finally(() => delete services.operatorKey);
}

const subscription = (n = 0) => ({
  endpoint: `${PUSH_ORIGIN}/${n}`.padEnd(768, "x"),
  keys: BROWSER_KEYS,
});

test("each route makes the calls that docs/cost.md counts", async () => {
  const marbles = await api.create("/v1/marbles", { marbles: 21, players: [{ open: true }, { computer: "perfect" }] });
  const noel = await api.create("/v1/noel");
  const challenge = await api.create("/v1/noel", { mode: "player-guesses", seed: 1 });
  const job = await api.create("/v1/benchmarks", { games: 100 });
  await drain();
  const openJob = await api.create("/v1/benchmarks");
  const run = await api.create("/v1/arena", { games: 2, seed: 1 });
  const counts = { tooSmall: 2, tooLarge: 2 };
  const duel = await api.create("/v1/duels", { players: [{ open: true }, { computer: "best" }], seed: 1 });
  const inviting = { players: [{ name: "Ana" }, { open: true }] };
  const unwanted = [await api.create("/v1/marbles", inviting), await api.create("/v1/duels", inviting)];
  await api.get("/v1/push/key");
  const expected = {
    createMarbles: ["Put", () => api.post("/v1/marbles")],
    getMarbles: ["Get", () => api.get(marbles.path)],
    getSeatMarbles: ["Get", () => api.get(`${marbles.path}/seat`)],
    getSeatDuel: ["Get", () => api.get(`${duel.path}/seat`)],
    cancelMarbles: ["Get Put", () => unwanted[0].act("cancel")],
    cancelDuel: ["Get Put", () => unwanted[1].act("cancel")],
    joinMarbles: ["Get Put", () => marbles.act("join", { name: "Ana" })],
    takeMarbles: ["Get Put", () => marbles.act("moves", { take: 1 }, { key: "k" })],
    hintMarbles: ["Get", () => api.get(`${marbles.path}/hint`)],
    undoMarbles: ["Get Put", () => marbles.act("undo")],
    resignMarbles: ["Get Put", () => marbles.act("resign")],
    rematchMarbles: ["Get Put Put Get Get Put", () => marbles.act("rematch")],
    createDuel: ["Put", () => api.post("/v1/duels", { players: TWO_PEOPLE })],
    getDuel: ["Get", () => api.get(duel.path)],
    joinDuel: ["Get Put", () => duel.act("join", { name: "Ana" })],
    guessDuel: ["Get Put", () => duel.act("guesses", { guess: "12345" })],
    resignDuel: ["Get Put", () => duel.act("resign")],
    rematchDuel: ["Get Put Put Get Get Put", () => duel.act("rematch")],
    subscribeDuel: [
      "Get Put",
      () => subscribe(api, duel.path, duel.tokens[0], { ...subscription(), endpoint: PUSH_ORIGIN }),
    ],
    unsubscribeDuel: ["Get Put", () => api.send("DELETE", `${duel.path}/subscription`, { token: duel.tokens[0] })],
    deleteDuel: ["Get Put Query", () => asOperator(duel.path)],
    createNoel: ["Put", () => api.post("/v1/noel")],
    selfPlayNoel: ["Put", () => api.post("/v1/noel/self-play")],
    solveNoel: ["", () => api.post("/v1/noel/solve")],
    getNoel: ["Get", () => api.get(noel.path)],
    answerNoel: ["Get Put", () => noel.act("answers", counts)],
    correctNoel: ["Get Put", () => noel.act("corrections", { turn: 1, ...counts })],
    undoNoel: ["Get Put", () => noel.act("undo")],
    guessNoel: ["Get Put", () => challenge.act("guesses", { guess: "12345" })],
    revealNoel: ["Get Put", () => challenge.act("reveal")],
    createBenchmark: ["Put", () => api.post("/v1/benchmarks")],
    getBenchmark: ["Get", () => api.get(openJob.path)],
    cancelBenchmark: ["Get Put", () => openJob.act("cancel")],
    exportBenchmark: ["Get Query", () => api.get(`${job.path}/games`)],
    createRun: ["Put", () => api.post("/v1/arena", { games: 500 })],
    guessArenaGame: ["Get Get Put Get", () => run.act("games/1/guesses", { guess: "12345" })],
    finishArenaGame: ["Get Get Put", () => run.act("games/1/finish", { reason: "no-code" })],
    getArenaGame: ["Get Get", () => api.get(`${run.path}/games/1`)],
    exportRun: ["Get Query", () => api.get(`${run.path}/games`)],
    finishRun: ["Get Put Query Put Get Put", () => run.act("finish")],
    getReport: ["Get", () => api.get(run.path)],
    subscribeMarbles: [
      "Get Put",
      () => subscribe(api, marbles.path, marbles.tokens[0], { ...subscription(), endpoint: PUSH_ORIGIN }),
    ],
    unsubscribeMarbles: [
      "Get Put",
      () => api.send("DELETE", `${marbles.path}/subscription`, { token: marbles.tokens[0] }),
    ],
    poll: [
      "Get Get",
      () =>
        api.post("/v1/poll", {
          games: [
            { game: "noel", id: noel.id },
            { game: "marbles", id: marbles.id },
          ],
        }),
    ],
    deleteMarbles: ["Get Put Query", () => asOperator(marbles.path)],
    deleteNoel: ["Put Query", () => asOperator(noel.path)],
    deleteBenchmark: ["Put Query Delete", () => asOperator(job.path)],
    deleteRun: ["Put Query Delete Delete", () => asOperator(run.path)],
    getPushKey: ["", () => api.get("/v1/push/key")],
    getHealth: ["", () => api.get("/v1/health")],
    listSolvers: ["", () => api.get("/v1/solvers")],
  };
  expect(Object.keys(expected).sort()).toEqual(
    FEATURES.flatMap(({ routes }) => routes)
      .map(({ name }) => name)
      .sort(),
  );
  for (const [name, [calls, send]] of Object.entries(expected)) {
    const used = await metered(proxy, async () => expect((await send()).status).toBeLessThan(300));
    expect(used.calls, name).toBe(calls);
    expect(used.bytes, name).toBeLessThanOrEqual(
      /^(export|delete)Benchmark/.test(name) ? 4096 : /Duel|finishRun|getReport/.test(name) ? 2048 : 1024,
    );
  }
});

test("every write of a usual game is one unit", async () => {
  const marbles = await metered(proxy, async () => {
    const game = await api.create("/v1/marbles", { marbles: 30, players: TWO_PEOPLE, turnSeconds: 86_400 });
    for (let move = 0; move < 30; move++) await game.act("moves", { take: 1 }, { seat: move % 2, key: `move ${move}` });
  });
  expect(marbles).toMatchObject({ reads: 30, writes: 31 });
  const noel = await metered(proxy, async () =>
    answerHonestly(await api.create("/v1/noel", { solver: "original", firstGuess: "12345" }), "90210"),
  );
  expect(noel).toMatchObject({ reads: 12, writes: 12 });
});

test("a running report is two reads", async () => {
  const run = await api.create("/v1/arena", { games: 500 });
  expect((await metered(proxy, run.view)).calls).toBe("Get Query");
});

releaseTest(
  "the largest job stays far from the limits on items and responses, its progress is one read, and it can be deleted",
  async () => {
    const server = await startServer(["--dynamodb-endpoint", proxy.endpoint]);
    const client = clientFor(server.origin);
    const job = await client.create("/v1/benchmarks", { games: "all", solvers: SOLVER_NAMES });
    await metered(proxy, () => untilEnded(job));
    expect(Math.max(...proxy.calls.map(({ input }) => itemBytes(input.Item)))).toBeLessThan(200_000);
    // The last worker's heartbeat may still be on its way.
    await expect.poll(() => metered(proxy, job.view)).toSatisfy(({ calls, reads }) => calls === "Get" && reads <= 2);
    expect(JSON.stringify((await client.get(`${job.path}/games?page=30`)).text).length).toBeLessThan(3_000_000);
    // Its price assumes at most ten reads for each 2,000 rows.
    expect((await metered(proxy, () => client.get(`${job.path}/games`))).reads).toBeLessThan(600_000 / 200);
    expect([(await asOperator(job.path)).status, await table.keysIn(`benchmark#${job.id}`)]).toMatchObject([
      204,
      [{ sk: "job" }],
    ]);
    await server.stop();
  },
);

releaseTest("a whole-space benchmark of two solvers takes the units that docs/cost.md counts", async () => {
  // Two workers that end at the same moment would both read every shard for the summary.
  const server = await startServer(["--dynamodb-endpoint", proxy.endpoint, "--threads", "1"]);
  const used = await metered(proxy, async () => {
    await clientFor(server.origin).create("/v1/benchmarks", { games: "all", seed: "cost" });
    await expect.poll(() => proxy.calls.some(({ input }) => input.Item?.body?.S.includes('"summary"'))).toBe(true);
  });
  await server.stop();
  expect(used.writes).toBeLessThanOrEqual(1500);
  expect(used.reads).toBeLessThanOrEqual(450);
});

/** From docs/cost.md, in millionths of a dollar. */
const PRICES = { read: 0.125, write: 0.625, ms: 0.023, byteOut: 0.00009 };
const FREE_BYTES_OUT = 64_000;
/** In millionths of a dollar: the gateway, the invocation, two log lines, and 20 ms. */
const EVERY_REQUEST = 1 + 0.2 + 0.35 + 20 * PRICES.ms;
const REQUESTS_A_DAY = 20 * 86_400;
/** In dollars, were push services to keep all three waiting. */
const NOTICE_WORKERS_A_DAY = (3 * 86_400_000 * PRICES.ms) / 1e6;

/** What a request costs by its counted units and bytes, and by the time that docs/cost.md assumes for it. */
async function costOf(send, ms = 0) {
  let bytesOut = 0;
  const { reads, writes } = await metered(proxy, async () => {
    const { status, text } = await send();
    expect(status, text).toBe(200);
    bytesOut = Buffer.byteLength(text) + 600;
  });
  return EVERY_REQUEST + reads * PRICES.read + writes * PRICES.write + ms * PRICES.ms + bytesOut * PRICES.byteOut;
}

/** By the size that the last test here checks, and a millisecond for every 4 KB. */
const readingRun = ({ games, maxGuesses }) => ((games * (900 + 55 * maxGuesses)) / 4096) * (PRICES.read + PRICES.ms);

releaseTest(
  "the most expensive free requests and the allowances add up to the worst days that docs/cost.md gives",
  async () => {
    const name = "😀".repeat(40);
    const marbles = await api.create("/v1/marbles", {
      marbles: 1000,
      players: [{ name }, { name }],
      seed: "😀".repeat(128),
    });
    const key = { pk: `marbles#${marbles.id}`, sk: "game" };
    const item = await table.get(key);
    const played = { S: item.body.S.replace('"takes":[]', `"takes":[${Array(960).fill(1)}]`) };
    await table.put({ ...item, body: played }, [[["pk", "present"]]]);
    for (let move = 960; move < 998; move++)
      await marbles.act("moves", { take: 1 }, { seat: move % 2, key: move % 2 ? `${move}` : undefined });
    for (let n = 0; n < 6; n++) await subscribe(api, marbles.path, marbles.tokens[n % 2], subscription(n));
    const noel = await api.create("/v1/noel", { mode: "player-guesses", length: 6, secret: "555444" });
    for (let turn = 0; turn < 99; turn++)
      await noel.act("guesses", { guess: "000000" }, { key: turn % 2 ? `${turn}` : undefined });
    const duel = await api.create("/v1/duels", {
      players: [{ name }, { name }],
      length: 6,
      maxGuesses: 100,
      turnSeconds: 600,
      seed: "😀".repeat(128),
    });
    for (let turn = 0; turn < 197; turn++)
      await duel.act("guesses", { guess: "000000" }, { seat: turn % 2, key: turn % 4 < 2 ? `${turn}` : undefined });
    for (let n = 0; n < 6; n++) await subscribe(api, duel.path, duel.tokens[n % 2], subscription(n));
    const overMcp =
      (tool, { id, tokens }, input, seat = 0) =>
      () =>
        api.post(
          "/mcp",
          {
            jsonrpc: "2.0",
            id: 1,
            method: "tools/call",
            params: { name: tool, arguments: { id, token: tokens[seat], ...input } },
          },
          { headers: { "Content-Type": "application/json" } },
        );

    const pollOf = async (game, { id, view }) => {
      const games = Array(FREE_GAMES).fill({ game, id, version: (await view()).version });
      return (await costOf(() => api.post("/v1/poll", { games }), FREE_GAMES)) + FREE_BYTES_OUT * PRICES.byteOut;
    };
    // These may be messages of an MCP batch too. MCP sends its result twice over.
    const served = {
      // The last moves of the longest games, with six subscriptions.
      moveOverMcp: await costOf(overMcp("marbles_take", marbles, { take: 1 })),
      move: await costOf(() => marbles.act("moves", { take: 1 }, { seat: 1 })),
      guess: await costOf(() => noel.act("guesses", { guess: "000000" }), 200),
      duelOverMcp: await costOf(overMcp("duel_guess", duel, { guess: "000000" }), 200),
      tools: await costOf(() =>
        api.post(
          "/mcp",
          { jsonrpc: "2.0", id: 1, method: "tools/list" },
          { headers: { "Content-Type": "application/json" } },
        ),
      ),
      // The largest runs that are free to watch, by their number of games and by their length.
      ...Object.fromEntries(
        [
          [124, 20],
          [24, 100],
        ].map(([games, maxGuesses]) => [`report of ${games}`, EVERY_REQUEST + readingRun({ games, maxGuesses })]),
      ),
    };
    const costs = {
      ...served,
      marblesPoll: await pollOf("marbles", marbles),
      duelPoll: await pollOf("duel", duel),
      // The gateway bills a request for each 512 KB. It takes up to 10 MB, and passes up to 6 MB on to the function.
      tenMegabytes: 20 + 0.35,
      sixMegabytes: EVERY_REQUEST + 11 + 200 * PRICES.ms,
    };
    // The most that a point buys is one such message, which pays no gateway.
    const aPoint = Math.max(...Object.values(served)) - EVERY_REQUEST;
    for (const games of [1, 24, 124, 249, 500])
      for (const maxGuesses of [1, 20, 50, 100]) {
        const run = { games, maxGuesses };
        const closing =
          games * (3 * PRICES.read + Math.ceil((900 + 55 * maxGuesses) / 1024) * PRICES.write + 6 * PRICES.ms);
        const page = Math.min(games, 100) * (400 + 130 * maxGuesses) * PRICES.byteOut;
        const paidFor = [
          [pointsToRead(run), 0],
          [pointsToFinish(run), closing],
          [pointsToExport(run), page],
        ];
        for (const [points, more] of paidFor)
          expect(EVERY_REQUEST + readingRun(run) + more, JSON.stringify(run)).toBeLessThanOrEqual(
            Math.max(...Object.values(costs)) + points * aPoint,
          );
      }
    const day = (pointsAnHour) =>
      (REQUESTS_A_DAY * Math.max(...Object.values(costs)) + 24 * pointsAnHour * aPoint) / 1e6 + NOTICE_WORKERS_A_DAY;
    const stated = readFileSync("docs/cost.md", "utf8").match(/(?<=\*\*\$)\d+(?= a day)/g);
    const margins = [DEFAULT_ALLOWANCES.caller, DEFAULT_ALLOWANCES.total].map((points, i) => stated[i] - day(points));
    expect(
      margins.map((dollars) => dollars >= 0 && dollars < 2),
      `${margins}`,
    ).toEqual([true, true]);
  },
);

releaseTest(
  "a deduction run of 500 games stays within the API's limits, and costs no more than its points buy",
  async () => {
    const asked = { task: "deduce", games: 500, maxGuesses: 1 };
    const run = await api.create("/v1/arena", asked);
    // docs/cost.md assumes a millisecond to work out each puzzle, and what a guess at the largest size takes for each point.
    const aPoint = 200 * PRICES.ms;
    const free = 20.35;
    for (let game = 1; game < asked.games; game++) await run.act(`games/${game}/guesses`, { guess: "12345" });
    const report = await costOf(() => api.get(run.path), asked.games);
    expect(report).toBeLessThanOrEqual(free + pointsToRead(asked) * aPoint);
    const page = await costOf(() => api.get(`${run.path}/games?page=2`), 100);
    expect(page).toBeLessThanOrEqual(free + pointsToExport(asked) * aPoint);
    const finish = await costOf(() => run.act("finish"), asked.games);
    expect(finish).toBeLessThanOrEqual(free + pointsToFinish(asked) * aPoint);
    expect(Math.max(...proxy.calls.map(({ input }) => itemBytes(input.Item)))).toBeLessThan(4096);
    expect((await api.get(`${run.path}/games`)).text.length).toBeLessThan(200_000);
  },
);

test("an arena game's item is within the size that a report's price assumes", async () => {
  const run = await api.create("/v1/arena", { games: 1, maxGuesses: 100, seed: 1 });
  for (let turn = 1; turn <= 100; turn++) {
    const { bytes } = await metered(proxy, () => run.act("games/1/guesses", { guess: "11111" }, { key: `${turn}` }));
    expect(bytes).toBeLessThan(900 + 55 * turn);
  }
});
