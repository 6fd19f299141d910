import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";
import type { BenchmarkView } from "../contract/benchmarks/schemas.js";
import { marblesNoel, startServer } from "../test/support/command.js";
import { call, create, type Handle, Players } from "./http.js";
import { inTurns, median, Report, residentMb, timeAsync } from "./measure.js";

const JOB_MS = 600_000;
/** With no seed, so that no job finds the searches of the one before in a cache. */
const ENTROPY = { solvers: ["entropy"], games: "all" };

export async function untilDone({ url }: Handle, meanwhile: () => Promise<unknown> = () => sleep(100)): Promise<void> {
  const giveUpAt = Date.now() + JOB_MS;
  for (let job = await call<BenchmarkView>(url); job.status !== "done"; job = await call(url)) {
    assert(job.status !== "failed" && Date.now() < giveUpAt, job.error ?? "The job took too long");
    await meanwhile();
  }
}

/** From launch to exit, as someone at a terminal would time it. */
function timeCommand(threads: number, games = "all"): Promise<number> {
  const flags = ["--solvers", "entropy", "--games", games, "--threads", String(threads), "--json"];
  return timeAsync(async () => assert.equal((await marblesNoel("bench", ...flags)).code, 0));
}

export async function benchBatches(): Promise<void> {
  const report = new Report("Batches");
  const server = await startServer(["--threads", "2"]);
  const jobs = `${server.origin}/v1/benchmarks`;
  let peakMb = 0;
  const watching = setInterval(() => {
    peakMb = Math.max(peakMb, residentMb(server.pid));
  }, 1000);
  const timeJob = (body: object, route = jobs): Promise<number> =>
    timeAsync(async () => untilDone(await create(route, body)));

  const overHttp = (): Promise<number> => timeJob(ENTROPY);
  await overHttp();
  async function onNewServer(): Promise<number> {
    const fresh = await startServer(["--threads", "2"]);
    return timeJob(ENTROPY, `${fresh.origin}/v1/benchmarks`).finally(() => fresh.stop());
  }
  const single = await startServer(["--threads", "1"]);
  const onOneThread = (): Promise<number> => timeJob(ENTROPY, `${single.origin}/v1/benchmarks`);
  await onOneThread();
  const [one, two, oneGame, twoAtOnce, httpOnOne, http, firstOverHttp] = await inTurns(
    7,
    () => timeCommand(1),
    () => timeCommand(2),
    () => timeCommand(1, "1"),
    () => timeAsync(() => Promise.all([timeCommand(1), timeCommand(1)])),
    onOneThread,
    overHttp,
    onNewServer,
  );
  await single.stop();
  report.compare("entropy on all secrets, 2 threads against 1: on a running server", http, httpOnOne, { atLeast: 1.6 });
  report.compare("The same as a command, from launch to exit", two, one, { atLeast: 1.6 });
  // What bounds that figure: the part that no thread can share, and how much of a second core the machine gives.
  report.compare("The command on one game, against all secrets on 1 thread", oneGame, one);
  report.compare("Two commands at once, against one, each on 1 thread", twoAtOnce, one);
  report.compare("The job over HTTP, against the command", http, two, { atMost: 1.5 });
  report.compare("The same, as a new server's first job", firstOverHttp, two, { atMost: 1.5 });

  const [small, large] = await inTurns(
    3,
    () => timeJob({ games: 10_000 }),
    () => timeJob({ games: 100_000 }),
  );
  report.compare("100,000 games of original and best, against 10,000", large, small, { atMost: 11 });

  const players = new Players(server.origin);
  const moves: number[] = [];
  const everySolver = { games: "all", solvers: ["original", "random", "minimax", "most-parts", "entropy", "best"] };
  await untilDone(await create(jobs, everySolver), async () => moves.push(await sleep(50).then(() => players.move())));
  report.limit("A move during the largest job, at the median", median(moves), "ms");
  report.limit("The server's peak memory through all of these", peakMb, "MB", { atMost: 512 });
  clearInterval(watching);

  const finished = [await create(jobs, { games: 10_000 }), await create(jobs, { games: 100_000 })];
  for (const job of finished) await untilDone(job);
  const [smallRead, largeRead] = await inTurns(1000, ...finished.map((job) => () => timeAsync(() => call(job.url))));
  // Both are one read of one small item, so the bound allows only for noise.
  report.compare("Reading a job of 100,000 games, against one of 10,000", largeRead, smallRead, { atMost: 1.1 });
  await server.stop();
  report.print();
}
