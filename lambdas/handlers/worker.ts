import { BatchProcessor, EventType, processPartialResponse } from "@aws-lambda-powertools/batch";
import type { SQSHandler, SQSRecord } from "aws-lambda";
import { RETRY_SECONDS } from "../../contract/limits.js";
import { consume } from "../engine/feature.js";
import { runTimers } from "../engine/timers.js";
import { FEATURES } from "../features/index.js";
import { queue, servicesFromEnvironment } from "./environment.js";

const services = servicesFromEnvironment();

/** Reports the messages that fail, so that only they come back. */
function handlerOf(isDead: boolean): SQSHandler {
  async function handleRecord({ body, attributes, receiptHandle }: SQSRecord): Promise<void> {
    if (await consume(services, FEATURES, { message: JSON.parse(body), isDead })) return;
    const count = Number(attributes?.ApproximateReceiveCount ?? 1);
    // If this fails too, the message still comes back, only later.
    if (!isDead) await (await queue()).deliverAgainIn(RETRY_SECONDS[count - 1] ?? 0, receiptHandle);
    throw new Error("The message failed");
  }
  const options = { throwOnFullBatchFailure: false, processInParallel: true };
  return (event) => processPartialResponse(event, handleRecord, new BatchProcessor(EventType.SQS), options);
}

/** A schedule calls it every minute. */
export const timerHandler = (): Promise<void> => runTimers(services, FEATURES);

export const handler = handlerOf(false);
export const deadLetterHandler = handlerOf(true);
