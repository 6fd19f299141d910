import { fileURLToPath } from "node:url";
import { Duration, RemovalPolicy, Tokenization, Validations } from "aws-cdk-lib";
import type { ITable } from "aws-cdk-lib/aws-dynamodb";
import { PolicyStatement, Role, ServicePrincipal } from "aws-cdk-lib/aws-iam";
import { Architecture, Code, Function as LambdaFunction, Runtime } from "aws-cdk-lib/aws-lambda";
import { LogGroup, type RetentionDays } from "aws-cdk-lib/aws-logs";
import { Construct } from "constructs";

/** What every function of one deployment shares. */
export interface Shared {
  readonly table: ITable;
  readonly logRetention: RetentionDays;
  readonly metricsNamespace: string;
  readonly workerConcurrency: number;
  readonly memorySize: number;
}

interface BundledFunctionProps extends Shared {
  readonly bundle: "api" | "worker";
  readonly handler: string;
  readonly timeoutSeconds: number;
}

/** A function from the package's own build, so that synthesis needs no bundler or Docker. */
export class BundledFunction extends Construct {
  readonly function: LambdaFunction;

  constructor(scope: Construct, id: string, props: BundledFunctionProps) {
    super(scope, id);
    const logGroup = new LogGroup(this, "Logs", {
      retention: props.logRetention,
      removalPolicy: RemovalPolicy.DESTROY,
    });
    // Its own role, since the managed one may write to every log group of the account.
    const role = new Role(this, "Role", { assumedBy: new ServicePrincipal("lambda.amazonaws.com") });
    logGroup.grantWrite(role);
    this.function = new LambdaFunction(this, "Function", {
      code: Code.fromAsset(fileURLToPath(new URL(`../lambda/${props.bundle}`, import.meta.url))),
      handler: `index.${props.handler}`,
      runtime: Runtime.NODEJS_24_X,
      architecture: Architecture.ARM_64,
      memorySize: props.memorySize,
      timeout: Duration.seconds(props.timeoutSeconds),
      role,
      logGroup,
      environment: {
        TABLE_NAME: props.table.tableName,
        METRICS_NAMESPACE: props.metricsNamespace,
        WORKER_CONCURRENCY: Tokenization.stringifyNumber(props.workerConcurrency),
      },
    });
    Validations.of(this.function).acknowledge({
      id: "AwsSolutions-L1",
      reason:
        "The runtime is pinned to Node 24, a supported long-term release, so that it moves only with a release of this package.",
    });
  }

  allowOnTable(table: ITable, ...actions: ("GetItem" | "PutItem" | "UpdateItem" | "DeleteItem" | "Query")[]): void {
    this.function.addToRolePolicy(
      new PolicyStatement({ actions: actions.map((action) => `dynamodb:${action}`), resources: [table.tableArn] }),
    );
  }
}
