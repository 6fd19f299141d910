import { Duration } from "aws-cdk-lib";
import { Rule, Schedule } from "aws-cdk-lib/aws-events";
import { LambdaFunction } from "aws-cdk-lib/aws-events-targets";
import { PolicyStatement } from "aws-cdk-lib/aws-iam";
import type { IFunction } from "aws-cdk-lib/aws-lambda";
import { Construct } from "constructs";
import type { Benchmarks } from "./benchmarks.js";
import { BundledFunction, type Shared } from "./function.js";

/** Looks every minute, a schedule's finest step, for losses on time, reminders and notices that were not delivered. */
export class Timers extends Construct {
  readonly function: IFunction;

  constructor(scope: Construct, id: string, { benchmarks, ...shared }: Shared & { readonly benchmarks: Benchmarks }) {
    super(scope, id);
    const bundled = new BundledFunction(this, "Sweeper", {
      ...shared,
      bundle: "worker",
      handler: "timerHandler",
      timeoutSeconds: 50,
    });
    bundled.allowOnTable(shared.table, "GetItem", "PutItem", "DeleteItem", "Query");
    this.function = benchmarks.nameQueuesTo(bundled.function);
    this.function.addToRolePolicy(
      new PolicyStatement({ actions: ["sqs:SendMessage"], resources: [benchmarks.notices.queueArn] }),
    );
    // The next minute's round is the retry.
    this.function.configureAsyncInvoke({ retryAttempts: 0, maxEventAge: Duration.minutes(1) });
    new Rule(this, "EveryMinute", {
      schedule: Schedule.rate(Duration.minutes(1)),
      targets: [new LambdaFunction(this.function)],
    });
  }
}
