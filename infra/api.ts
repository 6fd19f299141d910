import { RemovalPolicy, Token, Tokenization, Validations } from "aws-cdk-lib";
import { AccessLogFormat } from "aws-cdk-lib/aws-apigateway";
import { DomainName, HttpApi, HttpStage, LogGroupLogDestination } from "aws-cdk-lib/aws-apigatewayv2";
import { HttpLambdaIntegration } from "aws-cdk-lib/aws-apigatewayv2-integrations";
import type { ICertificate } from "aws-cdk-lib/aws-certificatemanager";
import type { Metric } from "aws-cdk-lib/aws-cloudwatch";
import { PolicyStatement } from "aws-cdk-lib/aws-iam";
import type { IFunction } from "aws-cdk-lib/aws-lambda";
import { FilterPattern, LogGroup } from "aws-cdk-lib/aws-logs";
import { Construct } from "constructs";
import type { Benchmarks } from "./benchmarks.js";
import { BundledFunction, type Shared } from "./function.js";
import { burstFor, DEFAULT_REQUESTS_PER_SECOND } from "./throttle.js";

export interface Domain {
  readonly domainName: string;
  /** In the stack's own region. */
  readonly certificate: ICertificate;
}

interface ApiProps extends Shared {
  readonly domain?: Domain;
  readonly publicUrl?: string;
  readonly callerAllowance: number;
  readonly totalAllowance: number;
  readonly benchmarks: Benchmarks;
  readonly requestsPerSecond: number;
}

/** No path, since an id lets anyone watch. The request id leads to the function's own line, which names the route. */
const ACCESS_LOG = {
  requestId: "$context.requestId",
  time: "$context.requestTime",
  ip: "$context.identity.sourceIp",
  method: "$context.httpMethod",
  status: "$context.status",
  ms: "$context.responseLatency",
  error: "$context.error.responseType",
  // The one trace of a 5xx that left no line in the function's log.
  integrationError: "$context.integrationErrorMessage",
};

/** The HTTP API and the one function behind it. CORS is left to the app, since the gateway's would override it. */
export class Api extends Construct {
  readonly httpApi: HttpApi;
  readonly stage: HttpStage;
  readonly domainName?: DomainName;
  readonly function: IFunction;
  /** Every 429: the throttle's, for which an HTTP API has no metric of its own, and the allowances'. */
  readonly refusals: Metric;

  constructor(scope: Construct, id: string, props: ApiProps) {
    super(scope, id);
    const { queue, notices, operatorKey } = props.benchmarks;
    // Just inside the gateway's 30 s, and far above the most expensive request.
    const bundled = new BundledFunction(this, "Handler", {
      ...props,
      bundle: "api",
      handler: "handler",
      timeoutSeconds: 29,
    });
    bundled.allowOnTable(props.table, "GetItem", "PutItem", "UpdateItem", "DeleteItem", "Query");
    const handler = props.benchmarks
      .nameQueuesTo(bundled.function)
      .addEnvironment("OPERATOR_KEY_ARN", operatorKey.secretArn)
      .addEnvironment("CALLER_ALLOWANCE", Tokenization.stringifyNumber(props.callerAllowance))
      .addEnvironment("TOTAL_ALLOWANCE", Tokenization.stringifyNumber(props.totalAllowance));
    if (props.publicUrl) handler.addEnvironment("PUBLIC_URL", props.publicUrl);
    handler.addToRolePolicy(
      new PolicyStatement({ actions: ["sqs:SendMessage"], resources: [queue.queueArn, notices.queueArn] }),
    );
    handler.addToRolePolicy(
      new PolicyStatement({ actions: ["secretsmanager:GetSecretValue"], resources: [operatorKey.secretArn] }),
    );
    this.function = handler;

    this.httpApi = new HttpApi(this, "MarblesNoel", {
      createDefaultStage: false,
      defaultIntegration: new HttpLambdaIntegration("App", handler),
    });
    const accessLogs = new LogGroup(this, "AccessLogs", {
      retention: props.logRetention,
      removalPolicy: RemovalPolicy.DESTROY,
    });
    this.refusals = accessLogs
      .addMetricFilter("Refusals", {
        filterPattern: FilterPattern.stringValue("$.status", "=", "429"),
        metricNamespace: props.metricsNamespace,
        metricName: "Refused",
      })
      .metric();
    this.domainName = props.domain && new DomainName(this, "Domain", props.domain);
    const { requestsPerSecond: rateLimit } = props;
    this.stage = new HttpStage(this, "Stage", {
      domainMapping: this.domainName && { domainName: this.domainName },
      httpApi: this.httpApi,
      autoDeploy: true,
      // CloudFormation cannot multiply, so a rate that is known only at deployment gets the default's burst.
      throttle: {
        rateLimit,
        burstLimit: burstFor(Token.isUnresolved(rateLimit) ? DEFAULT_REQUESTS_PER_SECOND : rateLimit),
      },
      accessLogSettings: {
        destination: new LogGroupLogDestination(accessLogs),
        format: AccessLogFormat.custom(JSON.stringify(ACCESS_LOG)),
      },
    });
    // `ApiMapping` and `httpApi.url` look for this. The API's own default stage would have another logical id.
    Object.assign(this.httpApi, { defaultStage: this.stage });
    Validations.of(this.httpApi).acknowledge({
      id: "AwsSolutions-APIG4",
      reason:
        "The API is public and has no accounts. The app checks each game's own tokens, and the stage's throttle and the allowances bound the cost.",
    });
  }
}
