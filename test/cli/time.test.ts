import { spawnSync } from "node:child_process";
import { expect, onTestFinished, test } from "vitest";
import { clientFor, TWO_PEOPLE, untilEnded } from "../support/client.js";
import { ServerProcess } from "../support/command.js";

const HOUR = 3600;
const DAY = 24 * HOUR;
const JOB = { solvers: ["original"], games: 20_000 };

async function serveWithDate(seconds = 0, flags = []) {
  const server = new ServerProcess(["--threads", "1", "--log-level", "silent", ...flags]);
  await server.shiftDate(seconds).start();
  onTestFinished(() => server.stop("SIGKILL"));
  const api = clientFor(server.origin);
  return {
    server,
    api,
    timedGame: (turnSeconds) => api.create("/v1/marbles", { players: TWO_PEOPLE, turnSeconds, strictClock: true }),
    /** To the nearest ten. */
    async secondsLeft(game) {
      const { status, deadline } = await game.view();
      return status === "playing"
        ? 10 * Math.round((Date.parse(deadline) - Date.now() - server.dateShift) / 10_000)
        : 0;
    },
    /** Time goes by as the server runs. It stores its clock whenever it is asked for its health. */
    async runFor(seconds) {
      const statuses = new Set();
      for (let passed = 0; passed < seconds; passed += 5) {
        server.shiftDate(5);
        statuses.add((await api.get("/v1/health")).status);
      }
      return [...statuses];
    },
    async stopFor(seconds, signal) {
      await server.stop(signal);
      await server.shiftDate(seconds).start();
    },
  };
}

test("time counts while the server runs, and a clock that ran out before a stop has lost all the same", async () => {
  const { timedGame, runFor, secondsLeft, stopFor } = await serveWithDate();
  const short = await timedGame(60);
  const long = await timedGame(300);
  expect(await runFor(100)).toEqual([200]);
  await stopFor(HOUR, "SIGKILL");
  expect([(await short.view()).endedBy, await secondsLeft(long)]).toEqual(["timeout", 200]);
});

test("a stop changes nothing in a view that has no deadline", async () => {
  const { api, stopFor } = await serveWithDate();
  const game = await api.create("/v1/marbles");
  const run = await api.create("/v1/arena", { games: 1 });
  await run.act("games/1/finish");
  const before = [await game.view(), await run.view()];
  await stopFor(HOUR);
  expect([await game.view(), await run.view()]).toEqual(before);
});

test("a move that was meant for a timed game before a stop is played after it", async () => {
  const { api, timedGame, stopFor } = await serveWithDate();
  const game = await timedGame(25);
  const headers = { "If-Match": (await api.get(game.path)).headers.get("etag") };
  await stopFor(30, "SIGKILL");
  await game.view();
  expect((await game.act("moves", { take: 1 }, { headers })).body).toMatchObject({ status: "playing", version: 2 });
});

test("after 200 days, a game's expiry is still to come, and a spent allowance is whole again", async () => {
  const { server, api, stopFor } = await serveWithDate(0, ["--caller-allowance", "10"]);
  const game = await api.create("/v1/marbles");
  const spend = async () => (await api.post("/v1/arena", { games: 9 })).status;
  // Three times, since an hour may end between any two.
  expect([await spend(), await spend(), await spend()]).toContain(429);
  await stopFor(200 * DAY);
  const secondsLeft = (Date.parse((await game.view()).expiresAt) - Date.now() - server.dateShift) / 1000;
  expect([Math.round(secondsLeft / DAY), await spend()]).toEqual([90, 201]);
});

test("a job goes on after the laptop has slept for an hour", async () => {
  const { server, api } = await serveWithDate();
  const job = await api.create("/v1/benchmarks", JOB);
  server.shiftDate(HOUR);
  expect((await job.view()).status).toMatch(/queued|running/);
  expect((await untilEnded(job)).status).toBe("done");
});

// A limit on the size of files stands in for a full disk, since it needs no privileges.
test.runIf(spawnSync("prlimit").status === 0)(
  "while the disk is full, moves and health get 503, games can be read, the clock and a job wait, and nothing is lost",
  async () => {
    const { server, api, timedGame, runFor, secondsLeft } = await serveWithDate();
    const limitFiles = (bytes) => spawnSync("prlimit", ["--pid", String(server.pid), `--fsize=${bytes}:`]);
    const game = await timedGame(60);
    const job = await api.create("/v1/benchmarks", JOB);
    limitFiles(100);
    expect([(await game.act("moves", { take: 1 })).status, await runFor(75)]).toEqual([503, [503]]);
    expect((await job.view()).status).toMatch(/queued|running/);
    const poll = await api.post("/v1/poll", { games: [{ game: "marbles", id: game.id }] });
    expect([(await api.get(game.path)).status, poll.status]).toEqual([200, 200]);
    limitFiles("unlimited");
    expect((await untilEnded(job)).status).toBe("done");
    expect(await secondsLeft(game)).toBeGreaterThanOrEqual(40);
    expect([(await game.act("moves", { take: 1 })).status, await runFor(5)]).toEqual([200, [200]]);
    await server.restart();
    expect((await game.view()).moves).toHaveLength(1);
    expect(server.output).toMatch(/nothing can be stored.*\nGames can be stored again/);
    expect(server.output).not.toMatch(/\n\s+at /);
  },
);

test("a clock that was two hours fast, and is corrected, costs no game its time in a later stop", async () => {
  const { server, timedGame, secondsLeft, stopFor } = await serveWithDate(2 * HOUR);
  server.shiftDate(-2 * HOUR);
  const game = await timedGame(300);
  await stopFor(600);
  expect(await secondsLeft(game)).toBe(300);
});

test("one start with the date a day ahead gives no later game a day more", async () => {
  const { timedGame, secondsLeft, stopFor } = await serveWithDate();
  await stopFor(DAY);
  await stopFor(-DAY);
  expect(await secondsLeft(await timedGame(300))).toBe(300);
});

test("one start with the year wrong deletes nothing", async () => {
  const { api, stopFor } = await serveWithDate();
  const game = await api.create("/v1/marbles");
  await stopFor(365 * DAY);
  expect((await game.view()).status).toBe("playing");
  await stopFor(-365 * DAY);
  expect((await game.view()).status).toBe("playing");
});
