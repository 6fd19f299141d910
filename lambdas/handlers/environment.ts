import type { WorkerServices } from "../engine/context.js";
import { DynamoTable, TIMEOUTS } from "../store/dynamo-table.js";
import { createTelemetry } from "../telemetry.js";
import { scaledMs } from "./slowdown.js";
import type { SqsQueue } from "./sqs-queue.js";

export function requiredSetting(name: string): string {
  const value = process.env[name];
  if (!value) throw new Error(`The environment variable ${name} is not set`);
  return value;
}

// Few requests need this client, so the others do not load it.
let loading: Promise<SqsQueue> | undefined;
export function queue(): Promise<SqsQueue> {
  loading ??= import("./sqs-queue.js").then(({ sqsQueue }) =>
    sqsQueue((lane) => (lane === "urgent" && process.env.URGENT_QUEUE_URL) || requiredSetting("QUEUE_URL")),
  );
  return loading;
}

export const servicesFromEnvironment = (): WorkerServices => ({
  table: new DynamoTable(
    requiredSetting("TABLE_NAME"),
    {},
    { attemptMs: scaledMs(TIMEOUTS.attemptMs), callMs: scaledMs(TIMEOUTS.callMs) },
  ),
  queue: { send: async (messages, lane) => (await queue()).send(messages, lane) },
  pushOrigins: process.env.PUSH_ORIGINS?.split(","),
  telemetry: createTelemetry("info", process.env.METRICS_NAMESPACE),
  threads: Number(requiredSetting("WORKER_CONCURRENCY")),
  now: () => Date.now(),
});
