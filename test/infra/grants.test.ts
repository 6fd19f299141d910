import { ReceiveMessageCommand } from "@aws-sdk/client-sqs";
import { expect, onTestFinished, test, vi } from "vitest";
import { TWO_PEOPLE } from "../support/client.js";
import { DENIED } from "../support/proxy.js";
import { subscribe, usePushService } from "../support/push.js";
import { OPERATOR_KEY as token, useSynthesisedStack } from "../support/synthesised.js";
import { resource } from "../support/template.js";

const push = await usePushService();
const stack = await useSynthesisedStack({ PUSH_ORIGINS: push.origin, CALLER_ALLOWANCE: "1000" });
const { api, store, queues } = stack;

const ROLES = {
  api: "GamesApiHandler",
  worker: "GamesBenchmarksWorker",
  deadLetterWorker: "GamesBenchmarksDeadLetterWorker",
  sweeper: "GamesTimersSweeper",
};

/** Such as `dynamodb:Query`, or `sqs:SendMessage notices`. */
const grantsOf = (role) =>
  resource(role, "AWS::IAM::Policy").PolicyDocument.Statement.flatMap(({ Action, Resource }) => {
    const queues = JSON.stringify(Resource).match(/Shards|Notices|DeadLetters/g) ?? [""];
    return [Action].flat().flatMap((action) => queues.map((queue) => `${action} ${queue.toLowerCase()}`.trim()));
  });

const made = Object.fromEntries(Object.keys(ROLES).map((name) => [name, new Set()]));

/** Notes the calls that reach the table and the queues while only one function is at work. */
async function as(name, work) {
  for (const { calls } of [store.proxy, queues.proxy]) calls.length = 0;
  const result = await work();
  for (const { operation } of store.proxy.calls) made[name].add(`dynamodb:${operation}`);
  for (const { operation, input } of queues.proxy.calls)
    made[name].add(`sqs:${operation.replace("Batch", "")} ${input.QueueUrl.split("/").at(-1)}`);
  return result;
}

async function deliverTo(name, QueueUrl) {
  const { Messages } = await queues.client.send(new ReceiveMessageCommand({ QueueUrl, MaxNumberOfMessages: 10 }));
  const event = { Records: Messages.map(({ Body, ReceiptHandle }) => ({ body: Body, receiptHandle: ReceiptHandle })) };
  await as(name, () => stack[name](event));
  return event;
}

test("each function may make every call that it makes, and may write or send nowhere else", async () => {
  vi.useFakeTimers({ toFake: ["Date"], shouldAdvanceTime: true });
  onTestFinished(() => vi.useRealTimers());
  const newJob = () => as("api", () => api.create("/v1/benchmarks", { length: 2, games: 10 }, { token }));

  // A loss on time, stored by the worker that came to deliver a move's notice, and then one stored by the schedule.
  for (const storeLoss of [() => deliverTo("worker", queues.urgentUrl), () => as("sweeper", stack.sweeper)]) {
    await as("api", async () => {
      const game = await api.create("/v1/marbles", { players: TWO_PEOPLE, turnSeconds: 60, strictClock: true });
      await subscribe(api, game.path, game.tokens[1], push.newDevice().subscription);
      await game.act("moves", { take: 1 });
    });
    vi.setSystemTime(Date.now() + 120_000);
    await storeLoss();
  }

  // A job that is played, and whose shard comes again after a deletion that was cut short.
  for (const name of ["worker", "deadLetterWorker"]) {
    const job = await newJob();
    const event = await deliverTo("worker", queues.url);
    store.proxy.intercept = ({ operation, forward }) => (operation === "DeleteItem" ? DENIED : forward());
    await as("api", () => api.send("DELETE", job.path, { token }));
    store.proxy.heal();
    await as(name, () => stack[name](event));
  }
  const played = await newJob();
  await deliverTo("worker", queues.url);
  await as("api", () => api.send("DELETE", played.path, { token }));

  // A shard that fails, and is given up.
  await newJob();
  store.proxy.intercept = () => DENIED;
  const failed = await deliverTo("worker", queues.url);
  store.proxy.heal();
  await as("deadLetterWorker", () => stack.deadLetterWorker(failed));

  for (const [name, role] of Object.entries(ROLES)) {
    const grants = grantsOf(role);
    const calls = [...made[name]];
    expect(
      calls.filter((call) => !grants.includes(call)),
      `${name} may not`,
    ).toEqual([]);
    const unused = grants.filter((grant) => /dynamodb|SendMessage/.test(grant) && !calls.includes(grant));
    expect(unused, `${name} does not need`).toEqual([]);
  }
});
