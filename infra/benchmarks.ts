import { Duration, Token, Validations } from "aws-cdk-lib";
import { PolicyStatement } from "aws-cdk-lib/aws-iam";
import type { IFunction, Function as LambdaFunction } from "aws-cdk-lib/aws-lambda";
import { SqsEventSource } from "aws-cdk-lib/aws-lambda-event-sources";
import { Secret } from "aws-cdk-lib/aws-secretsmanager";
import { Queue, QueueEncryption } from "aws-cdk-lib/aws-sqs";
import { Construct } from "constructs";
import { FULL_CORE_MB, LEAST_MEMORY_MB, MAX_DELIVERIES } from "../contract/limits.js";
import { BundledFunction, type Shared } from "./function.js";

/** With a whole core. That is over four times the longest shard: 25 cold games of every solver at six digits. */
const WORKER_SECONDS = 50;
/**
 * Six times that, as AWS advises, and more than a worker has at the least memory. Five deliveries of a message whose worker
 * dies take 25 minutes, which is less than a job takes to stall.
 */
const VISIBILITY_SECONDS = 6 * WORKER_SECONDS;

/** Lambda gives processor time in step with memory. */
function workerSecondsAt(memorySize: number): number {
  const memory = Token.isUnresolved(memorySize) ? LEAST_MEMORY_MB : memorySize;
  return Math.ceil(WORKER_SECONDS * Math.max(1, FULL_CORE_MB / memory));
}
/** The least that an event source allows. */
const FEW = 2;
const NOTICE_WORKERS = 3;

/** The queues of shards and of notices, their workers, and the key that lets a caller start a job. */
export class Benchmarks extends Construct {
  readonly queue: Queue;
  readonly notices: Queue;
  readonly deadLetters: Queue;
  readonly operatorKey: Secret;
  readonly worker: IFunction;
  readonly deadLetterWorker: IFunction;

  constructor(scope: Construct, id: string, shared: Shared) {
    super(scope, id);

    const queueProps = {
      visibilityTimeout: Duration.seconds(VISIBILITY_SECONDS),
      encryption: QueueEncryption.SQS_MANAGED,
      enforceSSL: true,
    };
    this.deadLetters = new Queue(this, "DeadLetters", { ...queueProps, retentionPeriod: Duration.days(14) });
    const deadLetterQueue = { queue: this.deadLetters, maxReceiveCount: MAX_DELIVERIES };
    this.queue = new Queue(this, "Shards", { ...queueProps, deadLetterQueue });
    this.notices = new Queue(this, "Notices", { ...queueProps, deadLetterQueue });

    const consumer = (name: string, handler: string, ...sources: [Queue, number, number?][]): BundledFunction => {
      const bundled = new BundledFunction(this, name, {
        ...shared,
        bundle: "worker",
        handler,
        timeoutSeconds: workerSecondsAt(shared.memorySize),
      });
      // One shard an invocation, so that no batch can add up to the time limit. Notices go side by side.
      for (const [queue, maxConcurrency, batchSize = 1] of sources)
        bundled.function.addEventSource(
          new SqsEventSource(queue, { batchSize, maxConcurrency, reportBatchItemFailures: true }),
        );
      return bundled;
    };
    const worker = consumer(
      "Worker",
      "handler",
      [this.queue, shared.workerConcurrency],
      [this.notices, NOTICE_WORKERS, 10],
    );
    worker.allowOnTable(shared.table, "GetItem", "PutItem", "UpdateItem", "DeleteItem", "Query");
    this.worker = this.nameQueuesTo(worker.function);
    // Reading a game to deliver its notice may store a loss on time, which has notices of its own.
    this.worker.addToRolePolicy(
      new PolicyStatement({ actions: ["sqs:SendMessage"], resources: [this.notices.queueArn] }),
    );
    const deadLetterWorker = consumer("DeadLetterWorker", "deadLetterHandler", [this.deadLetters, FEW]);
    deadLetterWorker.allowOnTable(shared.table, "GetItem", "PutItem", "DeleteItem", "Query");
    this.deadLetterWorker = deadLetterWorker.function;

    this.operatorKey = new Secret(this, "OperatorKey", {
      description: "The operator's key for Marbles & Noel: it starts benchmarks, deletes, and has no allowance",
      generateSecretString: { excludePunctuation: true, passwordLength: 40 },
    });
    Validations.of(this.operatorKey).acknowledge({
      id: "AwsSolutions-SMG4",
      reason:
        "People hold this key, so a rotation that they did not ask for would lock them out. A new value takes hold within a minute.",
    });
  }

  nameQueuesTo(user: LambdaFunction): LambdaFunction {
    return user
      .addEnvironment("QUEUE_URL", this.queue.queueUrl)
      .addEnvironment("URGENT_QUEUE_URL", this.notices.queueUrl);
  }
}
