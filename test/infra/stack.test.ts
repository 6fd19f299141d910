import { readFileSync } from "node:fs";
import { App, CfnParameter, Stack, Validations } from "aws-cdk-lib";
import { Match, Template } from "aws-cdk-lib/assertions";
import { ApiMapping, DomainName } from "aws-cdk-lib/aws-apigatewayv2";
import { Certificate } from "aws-cdk-lib/aws-certificatemanager";
import { Queue } from "aws-cdk-lib/aws-sqs";
import { AwsSolutionsChecks } from "cdk-nag";
import { expect, test } from "vitest";
import { STALLED_AFTER_SECONDS } from "../../contract/limits.js";
import { sumOf } from "../../core/numbers.js";
import { MarblesNoel } from "../../dist/infra/index.js";
import { run, scratchFolder } from "../support/command.js";
import { releaseTest } from "../support/depth.js";
import { grantsOf, resource, TEMPLATE } from "../support/template.js";

const template = Template.fromJSON(TEMPLATE);

test("the table is on demand, expires items, can be restored, and outlives the stack under a fixed id", () => {
  expect(TEMPLATE.Resources.GamesTable51B8AF0A).toMatchObject({
    DeletionPolicy: "RetainExceptOnCreate",
    UpdateReplacePolicy: "Retain",
    Properties: {
      BillingMode: "PAY_PER_REQUEST",
      KeySchema: [{ AttributeName: "pk" }, { AttributeName: "sk" }],
      TimeToLiveSpecification: { AttributeName: "expiresAt", Enabled: true },
      PointInTimeRecoverySpecification: { PointInTimeRecoveryEnabled: true },
    },
  });
});

test("every function is on arm64, and every log expires", () => {
  template.resourceCountIs("AWS::Lambda::Function", 4);
  template.allResourcesProperties("AWS::Lambda::Function", {
    Architectures: ["arm64"],
    Runtime: "nodejs24.x",
    MemorySize: 1769,
    LoggingConfig: { LogGroup: Match.anyValue() },
  });
  template.allResourcesProperties("AWS::Logs::LogGroup", { RetentionInDays: 30 });
});

test("each function may do only what it needs, on only its own resources", () => {
  const logs = ["logs:CreateLogStream", "logs:PutLogEvents"];
  const consume = [
    "sqs:ChangeMessageVisibility",
    "sqs:DeleteMessage",
    "sqs:GetQueueAttributes",
    "sqs:GetQueueUrl",
    "sqs:ReceiveMessage",
  ];
  const table = ["dynamodb:DeleteItem", "dynamodb:GetItem", "dynamodb:PutItem", "dynamodb:Query"];
  expect(grantsOf("GamesApiHandler")).toEqual([
    ...table,
    "dynamodb:UpdateItem",
    ...logs,
    "secretsmanager:GetSecretValue",
    "sqs:SendMessage",
  ]);
  expect([...new Set(grantsOf("GamesBenchmarksWorker"))]).toEqual([
    ...table,
    "dynamodb:UpdateItem",
    ...logs,
    ...consume,
    "sqs:SendMessage",
  ]);
  expect(grantsOf("GamesBenchmarksDeadLetterWorker")).toEqual([...table, ...logs, ...consume]);
  expect(JSON.stringify(template.findResources("AWS::IAM::Policy"))).not.toContain("*");
  template.allResourcesProperties("AWS::IAM::Role", { ManagedPolicyArns: Match.absent() });
});

test("the API is throttled, logs no path, leaves CORS to the app, and gives its URL", () => {
  const stage = resource("GamesApiStage", "AWS::ApiGatewayV2::Stage");
  expect(stage).toMatchObject({ StageName: "$default", DefaultRouteSettings: { ThrottlingRateLimit: 20 } });
  expect(stage.AccessLogSettings.Format).toMatch(/^(?!.*path).*\$context\.requestId/);
  template.hasResourceProperties("AWS::ApiGatewayV2::Api", { CorsConfiguration: Match.absent() });
  template.hasResourceProperties("AWS::ApiGatewayV2::Integration", { PayloadFormatVersion: "2.0" });
  template.hasOutput("Url", {});
});

test("the queue follows AWS's advice, and its workers are capped", () => {
  const queue = resource("GamesBenchmarksShards", "AWS::SQS::Queue");
  expect(queue.VisibilityTimeout).toBeGreaterThanOrEqual(
    6 * resource("GamesBenchmarksWorker", "AWS::Lambda::Function").Timeout,
  );
  expect(queue.RedrivePolicy.maxReceiveCount).toBe(5);
  template.allResourcesProperties("AWS::Lambda::EventSourceMapping", {
    FunctionResponseTypes: ["ReportBatchItemFailures"],
  });
  template.resourcePropertiesCountIs("AWS::Lambda::EventSourceMapping", { BatchSize: 1 }, 2);
  expect(queue.VisibilityTimeout * queue.RedrivePolicy.maxReceiveCount).toBeLessThan(STALLED_AFTER_SECONDS);
  const caps = Object.values(template.findResources("AWS::Lambda::EventSourceMapping")).map(
    ({ Properties }) => Properties.ScalingConfig.MaximumConcurrency,
  );
  // Of a new account's 10, that leaves 1 for the timers and 1 for the API at the very worst.
  expect(caps.reduce((sum, cap) => sum + cap)).toBe(8);
  template.hasResourceProperties("AWS::SecretsManager::Secret", { GenerateSecretString: { PasswordLength: 40 } });
});

test("at the least memory, a worker has as much processor time, and its message stays hidden for longer than that", () => {
  const stack = new Stack();
  new MarblesNoel(stack, "Games", { memorySize: 512 });
  const small = Template.fromStack(stack);
  small.allResourcesProperties("AWS::Lambda::Function", { MemorySize: 512 });
  const [{ Properties }] = Object.values(
    small.findResources("AWS::Lambda::Function", { Properties: { Handler: "index.handler", Timeout: Match.not(29) } }),
  );
  expect(512 * Properties.Timeout).toBeGreaterThanOrEqual(
    1769 * resource("GamesBenchmarksWorker", "AWS::Lambda::Function").Timeout,
  );
  expect(Properties.Timeout).toBeLessThan(resource("GamesBenchmarksShards", "AWS::SQS::Queue").VisibilityTimeout);
  expect(() => new MarblesNoel(new Stack(), "Games", { memorySize: 256 })).toThrow(/memorySize must be/);
});

test("docs/cost.md gives what the template costs while nobody plays", () => {
  const all = (type) => Object.values(template.findResources(`AWS::${type}`)).map(({ Properties }) => Properties);
  const alarmMetrics = sumOf(
    all("CloudWatch::Alarm"),
    ({ Metrics }) => Metrics?.filter(({ MetricStat }) => MetricStat).length ?? 1,
  );
  const minutes = 43_800;
  // Lambda keeps five long polls of 20 s open on each queue.
  const receives = all("Lambda::EventSourceMapping").length * 5 * 3 * minutes;
  const rounds = all("Events::Rule").length * minutes * (0.2e-6 + 0.05 * 0.000023 + 0.125e-6 + 0.35e-6);
  const secrets = 0.4 * all("SecretsManager::Secret").length;
  const whole = [0.1 * alarmMetrics, 3 * all("CloudWatch::Dashboard").length, 0.4e-6 * receives, secrets, rounds];
  const withFreeTier = [0.1 * (alarmMetrics - 10), 0, 0.4e-6 * (receives - 1e6), secrets, minutes * 0.125e-6];
  const page = readFileSync("docs/cost.md", "utf8").replace(/ +/g, " ");
  const cell = (dollars) => `$${dollars.toFixed(2)}`;
  for (const [row, dollars] of whole.entries())
    expect(page).toContain(`| ${cell(dollars)} | ${cell(withFreeTier[row])} |`);
  expect(page).toContain(`| ${[whole, withFreeTier].map((rows) => `**${cell(sumOf(rows, Number))}**`).join(" | ")} |`);
});

test("errors, throttles and dead letters raise alarms that can reach the topic", () => {
  const alarms = Object.values(template.findResources("AWS::CloudWatch::Alarm"));
  for (const metric of [
    "5xx",
    "Errors",
    "Throttles",
    "WriteThrottleEvents",
    "NumberOfMessagesReceived",
    "JobsFailed",
  ]) {
    expect(JSON.stringify(alarms)).toContain(`"MetricName":"${metric}"`);
  }
  expect(alarms.filter(({ Properties }) => Properties.AlarmActions?.length !== 1)).toEqual([]);
  expect(JSON.stringify(template.findResources("AWS::SNS::TopicPolicy"))).toContain("cloudwatch.amazonaws.com");
  template.resourceCountIs("AWS::CloudWatch::Dashboard", 1);
});

test("the construct goes into another stack with its own settings, where cdk-nag faults only that stack's own queue", () => {
  const app = new App({ outdir: scratchFolder(), context: { "@aws-cdk/core:failSynthOnValidationErrors": false } });
  Validations.of(app).addPlugins(new AwsSolutionsChecks(app));
  const stack = new Stack(app, "Theirs");
  new Queue(stack, "Careless");
  for (const id of ["One", "Two"])
    new MarblesNoel(stack, id, { requestsPerSecond: 5, workerConcurrency: 3, alarmEmail: "ops@example.com" });
  const theirs = Template.fromStack(stack);
  theirs.allResourcesProperties("AWS::ApiGatewayV2::Stage", { DefaultRouteSettings: { ThrottlingRateLimit: 5 } });
  theirs.resourceCountIs("AWS::SNS::Subscription", 2);
  const { pluginReports } = JSON.parse(readFileSync(`${app.outdir}/validation-report.json`, "utf8"));
  const faulted = pluginReports
    .filter(({ pluginName }) => pluginName === "AwsSolutions")
    .flatMap(({ violations }) => violations);
  expect(
    new Set(
      faulted.flatMap(({ violatingConstructs }) => violatingConstructs.map(({ constructPath }) => constructPath)),
    ),
  ).toEqual(new Set(["Theirs/Careless/Resource"]));
  expect(() => new MarblesNoel(new Stack(), "Bad", { workerConcurrency: 1 })).toThrow(/from 2/);
});

test("every logical id of release 1.0.0 is kept", () =>
  expect(Object.keys(TEMPLATE.Resources)).toEqual(
    expect.arrayContaining(JSON.parse(readFileSync("test/cases/logical-ids-1.0.0.json", "utf8"))),
  ));

test("the template is ASCII, allowances are on, no alarm fills in zeros, and the access log has the integration's error", () => {
  expect(JSON.stringify(TEMPLATE)).toMatch(/^[ -~]*$/);
  expect(resource("GamesApiHandler", "AWS::Lambda::Function").Environment.Variables).toMatchObject({
    CALLER_ALLOWANCE: "10000",
    TOTAL_ALLOWANCE: "150000",
  });
  expect(JSON.stringify(TEMPLATE)).not.toContain("FILL(");
  expect(resource("GamesApiStage", "AWS::ApiGatewayV2::Stage").AccessLogSettings.Format).toContain(
    "$context.integrationErrorMessage",
  );
});

const newStack = () => new Stack(new App({ outdir: scratchFolder() }), "Theirs");

test("it takes numbers that are known only at deployment", () => {
  const stack = newStack();
  const number = new CfnParameter(stack, "N", { type: "Number" }).valueAsNumber;
  new MarblesNoel(stack, "Games", {
    requestsPerSecond: number,
    workerConcurrency: number,
    callerAllowance: number,
    totalAllowance: number,
  });
  const theirs = Template.fromStack(stack);
  const N = { Ref: "N" };
  theirs.hasResourceProperties("AWS::ApiGatewayV2::Stage", {
    DefaultRouteSettings: { ThrottlingRateLimit: N, ThrottlingBurstLimit: 200 },
  });
  theirs.hasResourceProperties("AWS::Lambda::Function", {
    Environment: { Variables: { WORKER_CONCURRENCY: N, CALLER_ALLOWANCE: N, TOTAL_ALLOWANCE: N } },
  });
  theirs.hasResourceProperties("AWS::CloudWatch::Alarm", { Threshold: N });
  expect(JSON.stringify(theirs.toJSON())).not.toMatch(/e\+2\d\d/);
});

test("it maps to a domain by its own setting, and in the usual way", () => {
  const stack = newStack();
  const certificate = new Certificate(stack, "Certificate", { domainName: "*.example.com" });
  const games = new MarblesNoel(stack, "Games", { domain: { domainName: "games.example.com", certificate } });
  const domainName = new DomainName(stack, "Other", { domainName: "other.example.com", certificate });
  new ApiMapping(stack, "Mapping", { api: games.httpApi, domainName });
  const theirs = Template.fromStack(stack);
  theirs.resourcePropertiesCountIs("AWS::ApiGatewayV2::ApiMapping", { Stage: "$default" }, 2);
  theirs.hasResourceProperties("AWS::Lambda::Function", {
    Environment: { Variables: { PUBLIC_URL: "https://games.example.com" } },
  });
  expect([games.url, games.stage.stageName]).toEqual(["https://games.example.com", "$default"]);
  expect(() => new MarblesNoel(stack, "Bad", { publicUrl: "https://example.com/games" })).toThrow(/no path/);
});

releaseTest("the app takes a stack's name, and keeps its logical ids under it", async () => {
  const CDK_OUTDIR = scratchFolder();
  await run(process.execPath, ["dist/infra/app.js"], {
    env: { ...process.env, CDK_OUTDIR, CDK_CONTEXT_JSON: '{"stackName":"staging"}' },
  });
  const read = (name) => JSON.parse(readFileSync(`${CDK_OUTDIR}/${name}.json`, "utf8"));
  expect(read("manifest").artifacts.MarblesNoel.properties.stackName).toBe("staging");
  expect(read("MarblesNoel.template").Resources).toHaveProperty("GamesTable51B8AF0A");
});

releaseTest("a misspelt setting gets a warning that names the one meant, and a right one gets none", async () => {
  const { stderr, code } = await run(
    "npx",
    [
      "cdk",
      "synth",
      "--quiet",
      "--no-notices",
      "-o",
      scratchFolder(),
      ...["callerAlowance=5", "total-allowance=5", "colour=red", "workerConcurrency=4"].flatMap((each) => ["-c", each]),
    ],
    {
      env: { ...process.env, AWS_EC2_METADATA_DISABLED: "true", CDK_DISABLE_CLI_TELEMETRY: "true" },
    },
  );
  expect([code, stderr.match(/The setting \S+ is ignored\. [\w ]+/g).sort()]).toEqual([
    0,
    [
      "The setting callerAlowance is ignored. Did you mean callerAllowance",
      "The setting colour is ignored. The settings are stackName",
      "The setting total-allowance is ignored. Did you mean totalAllowance",
    ],
  ]);
});

test("every 429 in the access log is counted, and raises an alarm", () => {
  template.hasResourceProperties("AWS::Logs::MetricFilter", {
    FilterPattern: '{ $.status = "429" }',
    MetricTransformations: [{ MetricName: "Refused" }],
  });
  template.hasResourceProperties("AWS::CloudWatch::Alarm", { MetricName: "Refused", Statistic: "Sum" });
});
