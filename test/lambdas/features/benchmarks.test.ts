import { describe, expect, test } from "vitest";
import { useApp } from "../../support/app.js";
import { timesAside } from "../../support/arbitraries.js";
import { ndjson, refusal } from "../../support/client.js";

const { api, drain, queued, clock, counted } = await useApp();
const guarded = await useApp({ operatorKey: "sesame" });

async function finished(body) {
  const job = await api.create("/v1/benchmarks", body);
  await drain();
  const rows = ndjson((await api.pages(`${job.path}/games`)).join(""));
  return { ...job, rows, result: await job.view() };
}

test("an export is CSV if Accept prefers it, unless the query says otherwise", async () => {
  const job = await api.create("/v1/benchmarks", { games: 2, length: 3 });
  await drain();
  const typeOf = async (query, Accept) =>
    (await api.get(`${job.path}/games${query}`, { headers: { Accept } })).headers.get("content-type");
  expect(await typeOf("", "text/csv")).toMatch(/^text\/csv/);
  for (const [query, accept] of [
    ["", "*/*"],
    ["", "text/csv;q=0.5, application/x-ndjson"],
    ["?format=ndjson", "text/csv"],
  ])
    expect(await typeOf(query, accept)).toMatch(/ndjson/);
});

test("a job goes from queued to done, and its figures are those of its rows", async () => {
  const job = await api.create("/v1/benchmarks");
  expect(job.created).toMatchObject({
    status: "queued",
    request: { solvers: ["original", "best"], games: 1000, timing: "shared" },
  });
  await drain(3);
  expect(await job.view()).toMatchObject({ status: "running", progress: { done: 600, total: 2000 }, results: [] });
  expect((await api.get(job.path, { headers: { "If-None-Match": '"1.0"' } })).status).toBe(200);
  expect(refusal(await api.get(`${job.path}/games`))).toBe("409 wrong_phase");
  await drain();

  const { results, comparisons, request } = await job.view();
  const rows = ndjson((await api.get(`${job.path}/games`)).text);
  for (const { solver, totalGuesses, mean, ci95, max, histogram, hardest, sources, searchMs } of results) {
    const own = rows.filter((row) => row.solver === solver);
    expect([totalGuesses, mean]).toEqual([own.reduce((sum, row) => sum + row.guesses, 0), totalGuesses / 1000]);
    expect(ci95[0] < mean && mean < ci95[1]).toBe(true);
    expect(histogram[6]).toBe(own.filter(({ guesses }) => guesses === 6).length);
    expect(hardest).toEqual(
      own
        .filter(({ guesses }) => guesses === max)
        .map(({ secret }) => secret)
        .sort()
        .slice(0, 10),
    );
    expect(sources.search + sources.book + sources.cache).toBe(totalGuesses);
    expect(searchMs.p99).toBe(own.map((row) => row.searchMs).sort((a, b) => a - b)[989]);
  }
  expect(comparisons).toMatchObject([
    { a: "original", b: "best", meanDifference: expect.closeTo(results[0].mean - results[1].mean, 6) },
  ]);
  expect(timesAside((await finished(request)).rows)).toEqual(timesAside(rows));
  expect(refusal(await job.act("cancel"))).toBe("409 game_over");
});

test("over all secrets, only a solver that uses chance has an interval", async () => {
  const { results, comparisons } = (
    await finished({ length: 3, games: "all", solvers: ["entropy", "minimax", "original"] })
  ).result;
  expect(results.map(({ mean, ci95 }) => ci95[0] === mean && ci95[1] === mean)).toEqual([true, true, false]);
  expect(comparisons.map(({ ci95 }) => ci95[0] === ci95[1])).toEqual([true, false, false]);
});

test("cold timing takes nothing from a cache", async () => {
  const cached = async (timing) =>
    (await finished({ length: 3, games: 50, solvers: ["entropy"], timing })).result.results[0].sources.cache;
  expect([await cached("cold"), (await cached("shared")) > 0]).toEqual([0, true]);
});

test("a long export comes in pages, in the order of the games, with leading zeros kept", async () => {
  const job = await finished({ length: 6, base: 5, games: "all", solvers: ["original", "random"] });
  expect(job.rows.map(({ game }) => game)).toEqual(Array.from({ length: 31_250 }, (_, i) => 1 + (i >> 1)));
  const pages = await api.pages(`${job.path}/games?format=CSV`);
  expect(pages.map((page) => page.split("\n")[0])).toEqual(Array(2).fill("game,solver,secret,guesses,searchMs,seed"));
  expect(pages.join("")).toMatch(/^\d+,original,000000,/m);
  expect((await api.get(`${job.path}/games?page=3`)).body.detail).toMatch(/page: .*1 to 2/);
});

test("marbles levels take turns to move first, and a row's seed repeats its game", async () => {
  const { result, rows } = await finished({ game: "marbles", players: ["random", "perfect"], games: 300, marbles: 12 });
  const [random, perfect] = result.results;
  expect(perfect).toMatchObject({ player: "perfect", winsMovingFirst: 150, mistakes: 0, wins: 300 - random.wins });
  expect(random.mistakes).toBeGreaterThan(100);
  expect(rows.slice(0, 3).map(({ first }) => first)).toEqual([0, 1, 0]);
  const { created } = await api.create("/v1/marbles", {
    players: [{ computer: "perfect" }, { computer: "random" }],
    marbles: 12,
    seed: rows[1].seed,
  });
  expect([1 - created.winner, created.moves.length]).toEqual([rows[1].winner, rows[1].moves]);
});

describe("a job is refused at once", () => {
  test.each([
    [{ games: 100_001 }, /at most 100,000, the number of codes/],
    [{ games: 5001, timing: "cold" }, /10,002, over the limit of 10,000 rows/],
    [{ games: "all", length: 6 }, /limit of 10,000 rows/],
    [{ game: "marbles", games: 100_001 }, /1 to 100,000/],
    [{ game: "marbles", solvers: ["best"] }, /^solvers: Does not apply/],
    [{ solvers: ["best", "BEST"] }, /each solver once/],
  ])("for %j", async (body, limit) => {
    expect((await api.post("/v1/benchmarks", body)).body).toMatchObject({
      status: 400,
      detail: expect.stringMatching(limit),
    });
    expect(queued).toEqual([]);
  });

  test("without the operator's key, where there is one", async () => {
    const statuses = await Promise.all(
      [undefined, "guess", "sesame"].map(
        async (token) => (await guarded.api.post("/v1/benchmarks", {}, { token })).status,
      ),
    );
    expect(statuses).toEqual([401, 403, 202]);
  });
});

test("a job whose shards never come fails when it is read, and stays failed", async () => {
  const job = await api.create("/v1/benchmarks");
  clock.advance(29 * 60);
  await drain(1);
  clock.advance(29 * 60);
  expect((await job.view()).status).toBe("running");
  clock.advance(2 * 60);
  for (const view of await Promise.all(Array.from({ length: 8 }, () => job.view())))
    expect(view).toMatchObject({ status: "failed", error: expect.stringContaining("no progress") });
  expect(counted.filter((name) => name === "JobsFailed")).toHaveLength(1);
  await drain();
  expect(await job.view()).toMatchObject({ status: "failed", progress: { done: 200 } });
});

test("a job that only waits is not failed while the workers get on with others", async () => {
  const ahead = await api.create("/v1/benchmarks", { games: 300 });
  const waiting = await api.create("/v1/benchmarks", { games: 5 });
  for (let shard = 0; shard < 3; shard++) {
    clock.advance(25 * 60);
    expect((await waiting.view()).status).toBe("queued");
    await drain(1);
  }
  await drain();
  expect([(await ahead.view()).status, (await waiting.view()).status]).toEqual(["done", "done"]);
});
