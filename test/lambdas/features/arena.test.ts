import { afterEach, expect, test } from "vitest";
import { range } from "../../../core/numbers.js";
import { useApp } from "../../support/app.js";
import { ndjson, playAs, refusal } from "../../support/client.js";
import { connect } from "../../support/mcp.js";
import { interruptOnce, SERVER_ERROR } from "../../support/proxy.js";

const { api, proxy, drain, logs } = await useApp();
afterEach(proxy.heal);

const start = (body) => api.create("/v1/arena", body);
const guess = (run, game, code, options) => run.act(`games/${game}/guesses`, { guess: code }, options);
const gameOf = async (run, game) => (await api.get(`${run.path}/games/${game}`)).body;

async function benchmarkRows(seed, games) {
  const job = await api.create("/v1/benchmarks", { solvers: ["original", "best", "random"], seed, games });
  await drain();
  return ndjson((await api.get(`${job.path}/games`)).text);
}

test("an agent that plays best differs from it by exactly 0, on a benchmark's secrets", async () => {
  const run = await start({ agent: "mirror", games: 6, metadata: { temperature: null } });
  const games = await Promise.all(range(1, 7).map((game) => playAs(api, "best", run, game)));
  const report = await run.view();
  expect(report).toMatchObject({
    status: "done",
    played: 6,
    solved: 6,
    seededByCaller: false,
    metadata: { temperature: null },
  });
  expect(report.baselines[1]).toEqual({
    solver: "best",
    games: 6,
    solved: 6,
    mean: report.mean,
    meanDifference: 0,
    ci95: [expect.closeTo(-7.3, 0), expect.closeTo(7.3, 0)],
    standardError: 0,
    wins: 0,
    ties: 6,
    losses: 0,
    pValue: 1,
    verdict: "unclear",
  });
  const rows = (await benchmarkRows(report.seed, 6)).filter(({ solver }) => solver === "original");
  expect(games.map(({ secret, baselines }) => [secret, baselines.original])).toEqual(
    rows.map(({ secret, guesses }) => [secret, guesses]),
  );
  expect(ndjson((await api.get(`${run.path}/games`)).text)).toEqual(
    games.map((game) => ({ ...game, run: run.id, agent: "mirror", invalidGuesses: 0 })),
  );
});

test("an agent that plays entropy has an efficiency of 1", async () => {
  const run = await start({ games: 4 });
  await Promise.all(range(1, 5).map((game) => playAs(api, "entropy", run, game)));
  expect(await run.view()).toMatchObject({ efficiency: 1, wastedGuesses: 0 });
});

test("an agent that repeats a guess solves nothing", async () => {
  const run = await start({ games: 3, maxGuesses: 4, seed: "stubborn" });
  for (const game of [1, 2, 3]) for (let turn = 0; turn < 4; turn++) await guess(run, game, "12345");
  expect(await run.view()).toMatchObject({
    status: "done",
    solved: 0,
    mean: 5,
    impossibleGuesses: 9,
    wastedGuesses: 9,
    seededByCaller: true,
  });
  expect(refusal(await guess(run, 1, "12345"))).toBe("409 game_over");
});

test("a malformed guess uses no turn, and counts once however often it is retried", async () => {
  const run = await start({ seed: 1 });
  for (const key of ["k", "k", undefined])
    expect(refusal(await guess(run, 1, 4711, { key }))).toBe("400 invalid_request");
  await guess(run, 1, "x", { token: "wrong" });
  expect((await guess(run, 1, "04711", { key: "k", headers: { "If-Match": '"1"' } })).body).toMatchObject({
    version: 2,
    guessesLeft: 19,
  });
  expect((await run.view()).invalidGuesses).toBe(2);
  interruptOnce(proxy, "PutItem", () => guess(run, 1, "x"));
  expect((await guess(run, 1, "11111")).body.turns.length).toBe(2);
  expect((await run.view()).invalidGuesses).toBe(3);
});

test("50 games at once lose no guess, and a retried guess counts once", async () => {
  const run = await start({ games: 50, length: 3, seed: "crowd" });
  const codes = ["111", "222", "333"];
  async function play(game) {
    for (const code of codes) await Promise.all([0, 1].map(() => guess(run, game, code, { key: code })));
    return (await gameOf(run, game)).turns.map((turn) => turn.guess);
  }
  expect(await Promise.all(range(1, 51).map(play))).toEqual(Array(50).fill(codes));
});

test("finish counts open games as unsolved, and the baselines cover them too", async () => {
  const run = await start({ games: 3, seed: 2 });
  await guess(run, 2, "12345");
  expect(await run.view()).toMatchObject({ status: "running", played: 0, mean: null, seed: null });
  const { body } = await run.act("finish");
  expect(body).toMatchObject({
    status: "done",
    played: 3,
    solved: 0,
    mean: 21,
    seed: "2",
    baselines: Array(3).fill({ games: 3, losses: 3, pValue: 0.25 }),
    finishedEarly: true,
  });
  expect((await run.act("finish")).body).toEqual(body);
  expect(await gameOf(run, 3)).toMatchObject({
    status: "exhausted",
    endedBy: "finish",
    guessesLeft: 0,
    message: expect.stringMatching(/^This game was given up\. The secret was \d{5}/),
  });
});

test("a guess overtaken by finish is refused, and the report never changes", async () => {
  const run = await start({ games: 2 });
  let report: object;
  interruptOnce(proxy, "PutItem", async () => {
    report = (await run.act("finish")).body;
  });
  expect(refusal(await guess(run, 1, "12345"))).toBe("409 game_over");
  expect([await run.view(), (await gameOf(run, 1)).turns]).toEqual([report, []]);
});

test("a guess whose write comes after finish has closed its game is refused, and is not in the report", async () => {
  const run = await start({ games: 2 });
  interruptOnce(proxy, "PutItem", () => run.act("finish"));
  expect([refusal(await guess(run, 1, "12345")), (await run.view()).guesses]).toEqual(["409 game_over", 0]);
});

test("a guess that was read before finish, and written before its game was closed, is in the report", async () => {
  const run = await start({ games: 1 });
  let finishing: Promise<object>;
  const guessing = new Promise((done) => {
    interruptOnce(
      proxy,
      "PutItem",
      () =>
        new Promise((letGuessLand) => {
          proxy.intercept = async ({ input, forward }) => {
            if (input.Item?.sk.S !== "game#1") return forward();
            proxy.heal();
            letGuessLand();
            await guessing;
            return forward();
          };
          finishing = run.act("finish");
        }),
    );
    done(guess(run, 1, "12345"));
  });
  expect([(await guessing).status, (await finishing).body]).toMatchObject([200, { status: "done", guesses: 1 }]);
});

test("any read takes up a finish that was cut short", async () => {
  const run = await start({ games: 4 });
  proxy.intercept = ({ input, forward }) => (input.Item?.sk.S === "game#3" ? SERVER_ERROR : forward());
  expect(refusal(await run.act("finish"))).toBe("503 unavailable");
  proxy.heal();
  expect(refusal(await guess(run, 3, "12345"))).toBe("409 game_over");
  expect(await run.view()).toMatchObject({ status: "done", played: 4 });
});

test("no response, error or log shows the seed or the secret of an open game", async () => {
  const seed = "hidden-seed";
  const [first, ...open] = [...new Set((await benchmarkRows(seed, 4)).map(({ secret }) => secret))];
  api.seen.length = 0;
  const run = await start({ games: 4, seed });
  const mcp = await connect(`${api.origin}/mcp?tools=arena`);
  const overMcp = [await mcp.call("arena_report", { id: run.id })];
  expect((await guess(run, 1, first)).body.secret).toBe(first);
  for (const game of [2, 3, 4]) {
    for (const options of [{ key: "k" }, { headers: { "If-Match": '"1"' } }, { token: "wrong" }])
      await guess(run, game, "12345", options);
    await Promise.all([guess(run, game, "54321", { key: "k" }), guess(run, game, "bad")]);
    overMcp.push(
      await mcp.call("arena_game", { id: run.id, game }),
      await mcp.call("arena_guess", { id: run.id, game, token: run.tokens[0], guess: "1" }),
    );
    expect(Object.keys((await gameOf(run, game)).turns[0])).toEqual(["guess", "tooSmall", "tooLarge"]);
  }
  await Promise.all([
    run.view(0),
    api.get(`${run.path}/games`),
    api.get(run.created.watchLink),
    run.act("finish", {}, { headers: { "If-Match": '"9"' } }),
  ]);
  proxy.intercept = () => SERVER_ERROR;
  await guess(run, 2, "99999");
  const everything = JSON.stringify([api.seen, overMcp, logs]);
  expect(everything).toContain(first);
  for (const hidden of [seed, ...open]) expect(everything).not.toMatch(new RegExp(`(?<![\\w.])${hidden}(?!\\w)`));
});

test.each([
  [{ games: 501 }, /1 to 500/],
  [{ length: 6 }, /100,000 codes/],
  [{ length: 1, games: 11 }, /at most 10,/],
  [{ metadata: "é".repeat(1024) }, /2,048 bytes/],
])("run %# is refused with its limit", async (body, limit) =>
  expect((await api.post("/v1/arena", body)).body.detail).toMatch(limit),
);

test("an agent that solves nothing never comes out ahead, since the baselines are capped too", async () => {
  const run = await start({ games: 20, maxGuesses: 4, seed: "x" });
  await Promise.all(
    range(1, 21).map(async (game) => {
      for (let turn = 0; turn < 4; turn++) await guess(run, game, "00000");
    }),
  );
  const report = await run.view();
  expect(report).toMatchObject({ solved: 0, solveRate: 0, mean: 5, finishedEarly: false, openGames: [] });
  for (const { meanDifference } of report.baselines) expect(meanDifference).toBeGreaterThanOrEqual(0);
});

test("after an early finish all figures cover the same games, also those with only malformed guesses", async () => {
  const run = await start({ games: 10, seed: "qa1" });
  for (const game of [1, 2, 3, 4]) await playAs(api, "best", run, game);
  await guess(run, 5, "nonsense");
  expect((await run.view()).openGames).toEqual([5, 6, 7, 8, 9, 10]);
  const { body } = await run.act("finish");
  const rows = await benchmarkRows("qa1", 10);
  for (const { solver, games, mean, meanDifference } of body.baselines) {
    const total = rows.reduce((sum, row) => sum + (row.solver === solver ? row.guesses : 0), 0);
    expect([games, mean, meanDifference]).toEqual([10, total / 10, expect.closeTo(body.mean - mean, 6)]);
  }
  expect(await gameOf(run, 5)).toMatchObject({ status: "exhausted", score: 21 });
});

test.each([
  ['{"guess": "12345", "reasoning": "…"}', 0],
  ['{"guess": "12345"', 0],
  ["[]", 0],
  ["{}", 1],
  ['{"guess": "1234", "reasoning": "…"}', 1],
])("the refused body %s adds %i to invalidGuesses", async (raw, added) => {
  const run = await start({ games: 1 });
  expect((await api.send("POST", `${run.path}/games/1/guesses`, { raw, token: run.tokens[0] })).status).toBe(400);
  expect((await run.view()).invalidGuesses).toBe(added);
});

test("the intervals of two games stop at what is possible", async () => {
  const run = await start({ games: 2, seed: "two" });
  await playAs(api, "best", run, 1);
  expect((await run.act("finish")).body).toMatchObject({
    ci95: [1, 21],
    baselines: Array(3).fill({ ci95: [-20, 20] }),
  });
});

test("a guess changes the report's tag, and CSV has a row for each game, with the agent's name as text", async () => {
  const run = await start({ games: 2, agent: `=${"a".repeat(199)}`, seed: "csv" });
  const tag = (await api.get(run.path)).headers.get("etag");
  await guess(run, 1, "01234");
  expect((await api.get(run.path, { headers: { "If-None-Match": tag } })).body.guesses).toBe(1);
  expect((await api.get(`${run.path}/games?format=csv`)).text.split("\n")).toEqual([
    "run,agent,game,status,secret,score,guesses,invalidGuesses,originalGuesses,bestGuesses,played,endedBy,randomGuesses",
    `${run.id},'=${"a".repeat(199)},1,playing,,,1,0,,,01234,,`,
    expect.stringContaining(",2,playing,,,0,0,,,"),
    "",
  ]);
});

test("one game can be given up, once, and a solved one cannot", async () => {
  const run = await start({ games: 2 });
  const giveUp = (game, reason) => run.act(`games/${game}/finish`, { reason });
  expect(refusal(await giveUp(1, "bored"))).toBe("400 invalid_request");
  for (const reason of ["cut-off", "refused"])
    expect((await giveUp(1, reason)).body).toMatchObject({ version: 2, endedBy: "cut-off", score: 21 });
  expect(await run.view()).toMatchObject({ played: 1, openGames: [2], invalidGuesses: 0 });
  await playAs(api, "best", run, 2);
  expect([refusal(await giveUp(2)), (await run.view()).status]).toEqual(["409 game_over", "done"]);
});

test("a guess in another script's digits is that code, and once the game ends each turn says what ruled it out", async () => {
  const run = await start({ games: 1, maxGuesses: 2, seed: 1 });
  expect((await guess(run, 1, "٤٥٤٥٤")).body.turns).toEqual([
    { guess: "45454", tooSmall: expect.any(Number), tooLarge: expect.any(Number) },
  ]);
  expect((await guess(run, 1, "45454")).body.turns).toMatchObject([
    { ruledOutBy: [], impossibleBy: null },
    { ruledOutBy: [1], impossibleBy: "repeated" },
  ]);
});

test("a deduce game begins with given turns, which count for its grades and not for its score", async () => {
  const run = await api.create("/v1/arena", { task: "deduce", games: 500, seed: "puzzles" });
  const { given, ...open } = (await api.get(`${run.path}/games/2`)).body;
  expect([open, given.length > 3]).toMatchObject([{ turns: [], guessesLeft: 1, secret: null }, true]);
  const [secret] = (await api.post("/v1/noel/solve", { turns: given, explain: true })).body.explanation.candidates;
  expect((await run.act("games/2/guesses", { guess: secret })).body).toMatchObject({
    given,
    score: 1,
    baselines: null,
  });
  const [first] = (await api.get(`${run.path}/games/1`)).body.given;
  const { turns } = (await run.act("games/1/guesses", { guess: first.guess })).body;
  expect(turns).toMatchObject([{ possible: false, remaining: 1, bits: 0, impossibleBy: "repeated" }]);
  const report = { task: "deduce", played: 2, solved: 1, mean: 1.5, wastedGuesses: 1, efficiency: null, baselines: [] };
  expect(await run.view()).toMatchObject(report);
  expect(await run.view()).toMatchObject({ taskVersion: 2, habits: [], controls: { chance: 0.00001 } });
});
