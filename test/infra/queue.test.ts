import { spawn } from "node:child_process";
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { pathToFileURL } from "node:url";
import { ChangeMessageVisibilityCommand, DeleteMessageCommand, ReceiveMessageCommand } from "@aws-sdk/client-sqs";
import { afterEach, expect, onTestFinished, test, vi } from "vitest";
import { describeError } from "../../lambdas/telemetry.js";
import { timesAside } from "../support/arbitraries.js";
import { refusal, TWO_PEOPLE } from "../support/client.js";
import { marblesNoel } from "../support/command.js";
import { DENIED, DROPPED, SERVER_ERROR } from "../support/proxy.js";
import { subscribe, usePushService } from "../support/push.js";
import { OPERATOR_KEY, useSynthesisedStack } from "../support/synthesised.js";
import { entryOf, resource } from "../support/template.js";

const push = await usePushService();
const { api, store, queues, sweeper, worker, deadLetterWorker } = await useSynthesisedStack({
  PUSH_ORIGINS: push.origin,
});
afterEach(() => [store.proxy.heal(), queues.proxy.heal()]);

const JOB = { games: 1200, seed: "queue" };
const expected = timesAside(
  JSON.parse((await marblesNoel("bench", "--games", "1200", "--seed", "queue", "--json")).stdout).results,
);

const start = () => api.create("/v1/benchmarks", JOB, { token: OPERATOR_KEY });
const eventOf = (messages) => ({
  Records: messages.map(({ MessageId, Body, ReceiptHandle, Attributes }) => ({
    messageId: MessageId,
    body: Body,
    receiptHandle: ReceiptHandle,
    attributes: Attributes,
  })),
});

async function receiveAll(QueueUrl = queues.url, VisibilityTimeout = 600) {
  const { Messages = [] } = await queues.client.send(
    new ReceiveMessageCommand({
      QueueUrl,
      MaxNumberOfMessages: 10,
      VisibilityTimeout,
      MessageSystemAttributeNames: ["All"],
    }),
  );
  return Messages.length > 0 ? [...Messages, ...(await receiveAll(QueueUrl, VisibilityTimeout))] : [];
}

/** As Lambda does: delete what succeeded, and let the rest come back. */
async function settle(messages, failedIds, QueueUrl = queues.url) {
  for (const { MessageId, ReceiptHandle } of messages) {
    const Command = failedIds.includes(MessageId) ? ChangeMessageVisibilityCommand : DeleteMessageCommand;
    await queues.client.send(new Command({ QueueUrl, ReceiptHandle, VisibilityTimeout: 0 })).catch((error) => {
      // After the last delivery, the worker has itself let it go.
      if (error.name !== "MessageNotInflight") throw error;
    });
  }
}

async function deliver(messages, handler = worker, url = queues.url) {
  const failedIds = (await handler(eventOf(messages))).batchItemFailures.map(({ itemIdentifier }) => itemIdentifier);
  await settle(messages, failedIds, url);
  return failedIds;
}

async function drain(handler = worker, url = queues.url) {
  for (let messages = await receiveAll(url); messages.length > 0; messages = await receiveAll(url))
    await deliver(messages, handler, url);
}

async function expectExactTotals(job) {
  const { status, progress, results } = await job.view();
  expect([status, progress, timesAside(results)]).toEqual(["done", { done: 2400, total: 2400 }, expected]);
}

test("a job needs the key from Secrets Manager", async () => {
  expect(refusal(await api.post("/v1/benchmarks", JOB))).toBe("401 unauthorized");
  expect(refusal(await api.post("/v1/benchmarks", JOB, { token: "guess" }))).toBe("403 forbidden");
});

test("the log names the chain of causes, and none of their messages", () => {
  const denied = Object.assign(new Error("private"), {
    name: "AccessDeniedException",
    $metadata: { httpStatusCode: 400 },
  });
  const logged = describeError(
    new Error("private", {
      cause: Object.assign(new Error("private", { cause: denied }), { name: "GetParameterError" }),
    }),
  );
  expect(logged.cause).toBe("GetParameterError < AccessDeniedException 400");
  expect(JSON.stringify(logged)).not.toContain("private");
});

test("shards delivered out of order, twice, and at once count once", async () => {
  const job = await start();
  const messages = (await receiveAll()).reverse();
  expect(messages.length).toBe(12);
  await Promise.all([worker(eventOf(messages.slice(3))), worker(eventOf(messages.slice(1, 9)))]);
  expect(await job.view()).toMatchObject({ status: "running", progress: { done: 2200 } });
  expect(await deliver(messages)).toEqual([]);
  await expectExactTotals(job);
});

test("shards delivered after a cancel change nothing", async () => {
  const job = await start();
  const messages = await receiveAll();
  await deliver(messages.slice(0, 2));
  const { body } = await job.act("cancel");
  expect(await deliver(messages.slice(2))).toEqual([]);
  expect([body.status, body.progress.done, await job.view()]).toEqual(["cancelled", 400, body]);
});

/** SQS answers 200, but has not taken the entries that `fails` picks. */
function failEntries(fails) {
  queues.proxy.intercept = async ({ input, forward }) => {
    const failed = input.Entries.filter((entry) => fails(JSON.parse(entry.MessageBody).shard));
    const Entries = input.Entries.filter((entry) => !failed.includes(entry));
    const { Successful = [] } = Entries.length > 0 ? JSON.parse((await forward({ ...input, Entries })).body) : {};
    return {
      status: 200,
      body: JSON.stringify({
        Successful,
        Failed: failed.map(({ Id }) => ({ Id, Code: "InternalError", SenderFault: false })),
      }),
    };
  };
}

test("a send that partly fails is completed", async () => {
  const failOnce = new Set([1, 4, 11]);
  failEntries((shard) => failOnce.delete(shard));
  const job = await start();
  await drain();
  expect(failOnce.size).toBe(0);
  await expectExactTotals(job);
});

test.each([
  ["keeps failing in part", () => failEntries((shard) => shard === 3)],
  ["never happens", () => Object.assign(queues.proxy, { intercept: () => DROPPED })],
])("a send that %s gives 503, and the retry queues what is missing", async (_, injectFault) => {
  const options = { token: OPERATOR_KEY, key: randomUUID() };
  injectFault();
  expect(refusal(await api.post("/v1/benchmarks", JOB, options))).toBe("503 unavailable");
  await drain();
  queues.proxy.heal();
  const job = await api.create("/v1/benchmarks", JOB, options);
  await drain();
  await expectExactTotals(job);
});

test.each([
  ["PutItem", "before its shard is stored"],
  ["UpdateItem", "before its shard is counted"],
  ["Query", "before the summary"],
])("a worker killed at %s, %s, loses nothing", async (fatal) => {
  const job = await start();
  const [last, ...others] = await receiveAll();
  await deliver(others);
  const script = `(await import(${JSON.stringify(pathToFileURL(entryOf("GamesBenchmarksWorker").file))})).handler(${JSON.stringify(eventOf([last]))})`;
  const child = spawn(process.execPath, ["--input-type=module", "-e", script]);
  store.proxy.intercept = ({ operation, forward }) =>
    operation === fatal && child.kill("SIGKILL") ? DROPPED : forward();
  expect((await once(child, "exit"))[1]).toBe("SIGKILL");
  store.proxy.heal();
  expect((await job.view()).status).toBe("running");
  await settle([last], [last.MessageId]);
  await drain();
  await expectExactTotals(job);
});

test("a shard that always fails is reported alone, becomes a dead letter, and fails the job with a cause", async () => {
  const job = await start();
  store.proxy.intercept = ({ input, forward }) => (input.Item?.sk.S === "shard#7" ? SERVER_ERROR : forward());
  expect((await deliver(await receiveAll())).length).toBe(1);
  await drain();
  expect(await job.view()).toMatchObject({ status: "running", progress: { done: 2200 } });
  await drain(deadLetterWorker, queues.deadUrl);
  expect(await job.view()).toMatchObject({ status: "failed", error: expect.stringContaining("Shard 7") });
});

/** Plays Lambda's part on a shifted clock: a failed message comes back when the queue lets it. Gives the seconds taken. */
async function secondsUntil(isDone) {
  vi.useFakeTimers({ toFake: ["Date"], shouldAdvanceTime: true });
  onTestFinished(() => vi.useRealTimers());
  const { VisibilityTimeout } = resource("GamesBenchmarksShards", "AWS::SQS::Queue");
  for (let seconds = 0; seconds < 3600; seconds += 5) {
    for (const [url, handler] of [
      [queues.url, worker],
      [queues.urgentUrl, worker],
      [queues.deadUrl, deadLetterWorker],
    ]) {
      for (const message of await receiveAll(url, VisibilityTimeout))
        if ((await handler(eventOf([message]))).batchItemFailures.length === 0) await settle([message], [], url);
    }
    if (await isDone()) return seconds;
    vi.setSystemTime(Date.now() + 5000);
  }
  return Infinity;
}

test.each([
  ["once is done within a minute", 1, 60, { status: "done" }],
  [
    "always ends its job with that cause, long before it could stall",
    Infinity,
    300,
    { status: "failed", error: expect.stringContaining("Shard 7 failed") },
  ],
])("a shard that fails %s", async (_, failures, mostSeconds, outcome) => {
  const job = await start();
  let writes = 0;
  store.proxy.intercept = ({ input, forward }) =>
    input.Item?.sk.S === "shard#7" && ++writes <= failures ? DENIED : forward();
  expect(await secondsUntil(async () => /done|failed/.test((await job.view()).status))).toBeLessThanOrEqual(
    mostSeconds,
  );
  expect(await job.view()).toMatchObject(outcome);
});

test("a notice goes through its own queue and the worker, and its timer sends it again after a passing failure", async () => {
  const game = await api.create("/v1/marbles", { players: TWO_PEOPLE });
  const device = push.newDevice(503);
  await subscribe(api, game.path, game.tokens[1], device.subscription);
  await game.act("moves", { take: 1 });
  expect([device.received, await receiveAll()]).toEqual([[], []]);
  expect(await secondsUntil(() => sweeper().then(() => device.received.length === 2))).toBeLessThanOrEqual(10);
  expect(device.notices()[1]).toMatchObject({
    title: "Your turn",
    link: `https://games.example/play/marbles/${game.id}`,
    signedBy: (await api.get("/v1/push/key")).body.publicKey,
  });
});

test("with nobody looking, the schedule brings one reminder, and one notice of the loss to each seat", async () => {
  vi.useFakeTimers({ toFake: ["Date"], shouldAdvanceTime: true });
  onTestFinished(() => vi.useRealTimers());
  const game = await api.create("/v1/marbles", { players: TWO_PEOPLE, turnSeconds: 600, strictClock: true });
  const devices = [push.newDevice(), push.newDevice()];
  for (const seat of [0, 1]) await subscribe(api, game.path, game.tokens[seat], devices[seat].subscription);
  const heard = [];
  for (let minute = 1; minute <= 12; minute++) {
    vi.setSystemTime(Date.now() + 60_000);
    await sweeper();
    await drain(worker, queues.urgentUrl);
    heard.push(...devices.flatMap((device, seat) => device.notices().map(({ title }) => [minute, seat, title])));
  }
  expect(heard).toEqual([
    [8, 0, "Your time is running out"],
    [10, 0, "The game is over"],
    [10, 1, "The game is over"],
  ]);
});
