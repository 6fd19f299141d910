import { Duration } from "aws-cdk-lib";
import {
  type Alarm,
  AlarmStatusWidget,
  ComparisonOperator,
  type CreateAlarmOptions,
  Dashboard,
  GraphWidget,
  type IMetric,
  MathExpression,
  Metric,
  TreatMissingData,
} from "aws-cdk-lib/aws-cloudwatch";
import { SnsAction } from "aws-cdk-lib/aws-cloudwatch-actions";
import { ServicePrincipal } from "aws-cdk-lib/aws-iam";
import { Topic } from "aws-cdk-lib/aws-sns";
import { EmailSubscription } from "aws-cdk-lib/aws-sns-subscriptions";
import { Construct } from "constructs";
import { type MetricName, SERVICE_NAME } from "../contract/metric-names.js";
import type { Api } from "./api.js";
import type { Benchmarks } from "./benchmarks.js";
import type { Shared } from "./function.js";
import type { Timers } from "./timers.js";

interface MonitoringProps extends Shared {
  readonly api: Api;
  readonly timers: Timers;
  readonly benchmarks: Benchmarks;
  readonly requestsPerSecond: number;
  readonly alarmEmail?: string;
}

const PERIOD_SECONDS = 300;
const SUM = { statistic: "Sum", period: Duration.seconds(PERIOD_SECONDS) };

/** `SUM` passes over a series whose data has not yet come, where filling it in would read that as zero. */
function total(label: string, metrics: Metric[]): MathExpression {
  const usingMetrics = Object.fromEntries(
    metrics.map((metric, i) => [`${label.toLowerCase().replaceAll(" ", "")}${i}`, metric]),
  );
  const expression = `SUM([${Object.keys(usingMetrics).join(", ")}])`;
  return new MathExpression({ label, expression, usingMetrics, period: SUM.period });
}

/** Alarms that all go to one topic, and a dashboard. */
export class Monitoring extends Construct {
  readonly topic: Topic;

  constructor(
    scope: Construct,
    id: string,
    { api, timers, benchmarks, table, metricsNamespace, requestsPerSecond, alarmEmail }: MonitoringProps,
  ) {
    super(scope, id);
    this.topic = new Topic(this, "Alarms", { enforceSSL: true });
    // A topic with a policy of its own loses the default one, which is what lets alarms publish.
    this.topic.grantPublish(
      new ServicePrincipal("cloudwatch.amazonaws.com", {
        conditions: { StringEquals: { "aws:SourceAccount": this.topic.env.account } },
      }),
    );
    if (alarmEmail) this.topic.addSubscription(new EmailSubscription(alarmEmail));

    const own = (metricName: MetricName): Metric =>
      new Metric({ namespace: metricsNamespace, metricName, dimensionsMap: { service: SERVICE_NAME }, ...SUM });
    const functions = [api.function, benchmarks.worker, benchmarks.deadLetterWorker, timers.function];
    const requests = api.httpApi.metricCount(SUM);
    const serverErrors = api.httpApi.metricServerError(SUM);
    const crashes = total(
      "Function errors",
      functions.map((each) => each.metricErrors(SUM)),
    );
    const functionThrottles = total(
      "Function throttles",
      functions.map((each) => each.metricThrottles(SUM)),
    );
    const tableThrottles = total(
      "Table throttles",
      ["ReadThrottleEvents", "WriteThrottleEvents"].map((name) => table.metric(name, SUM)),
    );
    // Dead letters are consumed at once, so the queue's depth would show nothing.
    const deadLetters = benchmarks.deadLetters.metricNumberOfMessagesReceived(SUM);

    const alarm = (
      name: string,
      metric: Metric | MathExpression,
      threshold: number,
      alarmDescription: string,
      options?: Partial<CreateAlarmOptions>,
    ): Alarm => {
      const made = metric.createAlarm(this, name, {
        threshold,
        alarmDescription,
        evaluationPeriods: 1,
        treatMissingData: TreatMissingData.NOT_BREACHING,
        ...options,
      });
      made.addAlarmAction(new SnsAction(this.topic));
      return made;
    };
    const alarms = [
      alarm(
        "ServerErrors",
        serverErrors,
        5,
        "The API answers 5xx. Its function's log has the cause under each request id.",
      ),
      alarm("FunctionErrors", crashes, 1, "A function crashed or ran out of time."),
      alarm(
        "FunctionThrottles",
        functionThrottles,
        1,
        "Lambda refused an invocation. Check the account's concurrency.",
      ),
      alarm("TableThrottles", tableThrottles, 5, "DynamoDB is throttling reads or writes."),
      alarm(
        "CallersRefused",
        api.refusals.with(SUM),
        10,
        "Callers get 429. If the API's log has no `caller refused`, it is the throttle, and otherwise an allowance.",
      ),
      alarm(
        "NearThrottle",
        // The threshold is the rate itself, since that may be known only at deployment.
        new MathExpression({
          label: "Requests a second, over 0.8",
          expression: `requests / ${0.8 * PERIOD_SECONDS}`,
          usingMetrics: { requests },
          period: SUM.period,
        }),
        requestsPerSecond,
        "Traffic is at 80% of the API's throttle, so some callers get 429.",
      ),
      alarm(
        "DeadLetters",
        deadLetters,
        1,
        "A benchmark shard or a notice failed on every attempt. The worker's log has the cause.",
      ),
      alarm("JobsFailed", own("JobsFailed"), 1, "A benchmark job failed. Its `error` field says why."),
      alarm(
        "TimersFailed",
        own("TimersFailed"),
        5,
        "Timers keep failing, so losses on time go untold. The sweeper's log has the cause.",
      ),
      alarm(
        "TimersStopped",
        timers.function.metricInvocations(SUM),
        1,
        "The timers' schedule has not run for a quarter of an hour.",
        {
          comparisonOperator: ComparisonOperator.LESS_THAN_THRESHOLD,
          evaluationPeriods: 3,
          treatMissingData: TreatMissingData.BREACHING,
        },
      ),
    ];

    const graph = (title: string, left: IMetric[]): GraphWidget => new GraphWidget({ title, left, width: 8 });
    new Dashboard(this, "Dashboard", {
      widgets: [
        [new AlarmStatusWidget({ title: "Alarms", alarms, width: 24 })],
        [
          graph("Requests", [requests, api.httpApi.metricClientError(SUM), api.refusals.with(SUM), serverErrors]),
          graph(
            "Latency",
            ["p50", "p99"].map((statistic) => api.httpApi.metricLatency({ statistic })),
          ),
          graph("Play", [own("Created"), own("LostRaces"), own("RateLimited"), own("Unavailable")]),
        ],
        [
          graph("Table capacity", [table.metricConsumedReadCapacityUnits(), table.metricConsumedWriteCapacityUnits()]),
          graph("Errors and throttles", [crashes, functionThrottles, tableThrottles]),
          graph("Benchmarks", [
            benchmarks.queue.metricApproximateNumberOfMessagesVisible(),
            own("ShardsPlayed"),
            own("JobsFailed"),
            deadLetters,
          ]),
        ],
      ],
    });
  }
}
