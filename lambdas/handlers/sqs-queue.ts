import { setTimeout as sleep } from "node:timers/promises";
import { ChangeMessageVisibilityCommand, SendMessageBatchCommand, SQSClient } from "@aws-sdk/client-sqs";
import { range } from "../../core/numbers.js";
import type { Lane, Queue } from "../engine/queue.js";
import { Unavailable } from "../unavailable.js";
import { scaledMs } from "./slowdown.js";

const BATCH_SIZE = 10;
const BATCH_ATTEMPTS = 4;
/** A move waits for its urgent messages to be taken, so they are given up sooner. */
const SEND_MS: Record<Lane, number> = { batch: scaledMs(4000), urgent: scaledMs(2000) };

export interface SqsQueue extends Queue {
  /** Otherwise a failed shard comes back only after the whole visibility timeout. */
  deliverAgainIn(seconds: number, receiptHandle: string): Promise<void>;
}

export function sqsQueue(urlOf: (lane: Lane) => string): SqsQueue {
  // Otherwise the host in the queue's URL would override a configured endpoint.
  const client = new SQSClient({
    useQueueUrlAsEndpoint: false,
    requestHandler: { requestTimeout: scaledMs(1500), throwOnRequestTimeout: true },
  });

  /** A batch can partly fail and still answer 200, so whatever is not reported as sent goes again. */
  async function sendBatch(queueUrl: string, messages: readonly object[], abortSignal: AbortSignal): Promise<void> {
    let entries = messages.map((message, i) => ({ Id: String(i), MessageBody: JSON.stringify(message) }));
    for (let attempt = 0; entries.length > 0; attempt++) {
      if (attempt === BATCH_ATTEMPTS) throw new Error("SQS kept refusing part of a batch");
      if (attempt > 0) await sleep(50 * attempt);
      const command = new SendMessageBatchCommand({ QueueUrl: queueUrl, Entries: entries });
      const { Successful = [] } = await client.send(command, { abortSignal });
      entries = entries.filter(({ Id }) => !Successful.some((sent) => sent.Id === Id));
    }
  }

  return {
    async deliverAgainIn(VisibilityTimeout, ReceiptHandle) {
      await client.send(
        new ChangeMessageVisibilityCommand({ QueueUrl: urlOf("batch"), ReceiptHandle, VisibilityTimeout }),
      );
    },
    async send(messages, lane) {
      const batches = range(0, Math.ceil(messages.length / BATCH_SIZE)).map((i) =>
        messages.slice(i * BATCH_SIZE, (i + 1) * BATCH_SIZE),
      );
      // A signal for each batch, since Node warns of a leak when one has many listeners.
      const sending = batches.map((batch) => sendBatch(urlOf(lane), batch, AbortSignal.timeout(SEND_MS[lane])));
      // Every batch is waited for, even after a failure, so that none is under way when Lambda freezes the function.
      const outcomes = await Promise.allSettled(sending);
      for (const outcome of outcomes) if (outcome.status === "rejected") throw new Unavailable("queue", outcome.reason);
    },
  };
}
