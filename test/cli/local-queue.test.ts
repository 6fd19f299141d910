import { expect, onTestFinished, test } from "vitest";
import { shardPreference } from "../../cli/threads.js";
import { range } from "../../core/numbers.js";
import { startStore } from "../support/app.js";
import { clientFor, untilEnded } from "../support/client.js";
import { startServer } from "../support/command.js";
import { DENIED } from "../support/proxy.js";

/** Runs a job of three shards on a server whose table refuses the first `failures` writes of the second. */
async function runWithFailingShard(failures) {
  const { proxy, close } = await startStore();
  const server = await startServer(["--dynamodb-endpoint", proxy.endpoint, "--threads", "2"]);
  onTestFinished(() => server.stop().then(close));
  let writes = 0;
  proxy.intercept = ({ input, forward }) =>
    input.Item?.sk.S === "shard#1" && ++writes <= failures ? DENIED : forward();
  const job = await clientFor(server.origin).create("/v1/benchmarks", { solvers: ["original"], games: 300 });
  return { view: await untilEnded(job), writes };
}

test("a shard that fails once is delivered again", async () => {
  expect(await runWithFailingShard(1)).toMatchObject({
    view: { status: "done", results: [{ games: 300 }] },
    writes: 2,
  });
});

test("a shard that always fails ends its job after five deliveries", async () => {
  expect(await runWithFailingShard(Number.POSITIVE_INFINITY)).toMatchObject({
    view: { status: "failed", error: expect.stringMatching(/failed on every attempt/) },
    writes: 5,
  });
});

test("a job is not overtaken by a later one", async () => {
  const oneThread = await startServer(["--threads", "1"]);
  onTestFinished(() => oneThread.stop());
  const { create } = clientFor(oneThread.origin);
  const first = await create("/v1/benchmarks", { solvers: ["original"], games: 30_000 });
  const later = await create("/v1/benchmarks", { solvers: ["original"], games: 30_000 });
  await expect.poll(async () => (await later.view()).progress.done, { interval: 5 }).toBeGreaterThan(0);
  expect((await first.view()).status).toBe("done");
});

test("Ctrl-C ends a server that has a second job waiting", async () => {
  const server = await startServer(["--threads", "2"]);
  const { create } = clientFor(server.origin);
  const first = await create("/v1/benchmarks", { solvers: ["original"], games: "all" });
  await create("/v1/benchmarks", { solvers: ["original"], games: "all" });
  await expect.poll(async () => (await first.view()).progress.done, { interval: 5 }).toBeGreaterThan(0);
  expect(await server.stop("SIGINT")).toBe(0);
});

test("a thread begins with a stretch of its own, and helps the others from the far end", () => {
  expect(range(0, 2).map((thread) => shardPreference(6, 2, thread))).toEqual([
    [0, 1, 2, 5, 4, 3],
    [3, 4, 5, 2, 1, 0],
  ]);
});

test("every thread would take every shard, also when there are more threads than shards", () => {
  for (const shards of range(1, 9))
    for (const thread of range(0, 5))
      expect(shardPreference(shards, 5, thread).toSorted((a, b) => a - b)).toEqual(range(0, shards));
});
