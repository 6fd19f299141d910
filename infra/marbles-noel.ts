import { Names, Token } from "aws-cdk-lib";
import type { IDomainName, IHttpApi, IHttpStage } from "aws-cdk-lib/aws-apigatewayv2";
import type { ITable } from "aws-cdk-lib/aws-dynamodb";
import { RetentionDays } from "aws-cdk-lib/aws-logs";
import type { ISecret } from "aws-cdk-lib/aws-secretsmanager";
import type { ITopic } from "aws-cdk-lib/aws-sns";
import { Construct } from "constructs";
import { DEFAULT_ALLOWANCES, FULL_CORE_MB, LEAST_MEMORY_MB } from "../contract/limits.js";
import { Api, type Domain } from "./api.js";
import { Benchmarks } from "./benchmarks.js";
import { Monitoring } from "./monitoring.js";
import { GamesTable } from "./table.js";
import { DEFAULT_REQUESTS_PER_SECOND } from "./throttle.js";
import { Timers } from "./timers.js";

/** Each number may be one that is known only at deployment, such as a parameter's. */
export interface MarblesNoelProps {
  /** The API's throttle, shared by all callers. By default 20. */
  readonly requestsPerSecond?: number;
  /** The most benchmark shards played at once, from 2 to 1,000. By default 3, which suits a new account's quota. */
  readonly workerConcurrency?: number;
  /** Of each function, in MB, from 512 up. By default 1,769, which gives it a whole core. A new account may allow only 512. */
  readonly memorySize?: number;
  /** Points an hour for one caller. By default 10,000. */
  readonly callerAllowance?: number;
  /** Points an hour for all callers together. By default 150,000. */
  readonly totalAllowance?: number;
  /** A domain of your own. Point its DNS record at `domainName.regionalDomainName`. */
  readonly domain?: Domain;
  /** The origin that links name. By default that of `domain`, or else the one that each caller used. */
  readonly publicUrl?: string;
  /** By default one month. */
  readonly logRetention?: RetentionDays;
  /** An address to subscribe to the alarms. */
  readonly alarmEmail?: string;
}

function check<Value>(name: string, value: Value, isValid: (value: Value) => boolean, expected: string): void {
  if (!Token.isUnresolved(value) && !isValid(value)) throw new Error(`${name} must be ${expected}`);
}

const isOrigin = (url?: string): boolean =>
  url === undefined || (URL.canParse(url) && new URL(url).href === `${new URL(url).origin}/`);

/** The whole product, for any stack. */
export class MarblesNoel extends Construct {
  readonly url: string;
  readonly httpApi: IHttpApi;
  readonly stage: IHttpStage;
  /** Present with `domain`. */
  readonly domainName?: IDomainName;
  readonly table: ITable;
  readonly operatorKey: ISecret;
  readonly alarmTopic: ITopic;

  constructor(scope: Construct, id: string, props: MarblesNoelProps = {}) {
    super(scope, id);
    const {
      requestsPerSecond = DEFAULT_REQUESTS_PER_SECOND,
      workerConcurrency = 3,
      memorySize = FULL_CORE_MB,
      callerAllowance = DEFAULT_ALLOWANCES.caller,
      totalAllowance = DEFAULT_ALLOWANCES.total,
      logRetention = RetentionDays.ONE_MONTH,
      domain,
      publicUrl = domain && `https://${domain.domainName}`,
      alarmEmail,
    } = props;
    check("requestsPerSecond", requestsPerSecond, (rate) => rate > 0 && Number.isFinite(rate), "a number above 0");
    check(
      "workerConcurrency",
      workerConcurrency,
      (count) => Number.isInteger(count) && count >= 2 && count <= 1000,
      "a whole number from 2 to 1,000",
    );
    for (const [name, points] of Object.entries({ callerAllowance, totalAllowance }))
      check(name, points, (value) => Number.isSafeInteger(value) && value >= 0, "a whole number from 0 up");
    check(
      "memorySize",
      memorySize,
      (mb) => Number.isInteger(mb) && mb >= LEAST_MEMORY_MB && mb <= 10_240,
      "a whole number of MB from 512 to 10,240",
    );
    check("publicUrl", publicUrl, isOrigin, "an origin with no path, such as https://games.example.com");

    // Renaming this construct or the table would make CloudFormation start an empty table.
    this.table = new GamesTable(this, "Table");
    const shared = {
      table: this.table,
      logRetention,
      workerConcurrency,
      memorySize,
      metricsNamespace: `MarblesNoel/${Names.uniqueId(this)}`,
    };
    const benchmarks = new Benchmarks(this, "Benchmarks", shared);
    const timers = new Timers(this, "Timers", { ...shared, benchmarks });
    const serving = { ...shared, benchmarks, requestsPerSecond };
    const api = new Api(this, "Api", { ...serving, domain, publicUrl, callerAllowance, totalAllowance });
    this.alarmTopic = new Monitoring(this, "Monitoring", { ...serving, api, timers, alarmEmail }).topic;
    this.httpApi = api.httpApi;
    this.stage = api.stage;
    this.domainName = api.domainName;
    this.url = publicUrl?.replace(/\/$/, "") ?? api.httpApi.apiEndpoint;
    this.operatorKey = benchmarks.operatorKey;
  }
}
