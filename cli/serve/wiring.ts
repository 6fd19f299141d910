import type { DynamoDBClientConfig } from "@aws-sdk/client-dynamodb";
import type { Services } from "../../lambdas/engine/context.js";
import type { Queue } from "../../lambdas/engine/queue.js";
import { assetsIn } from "../../lambdas/site/assets.js";
import { Table, type Timeouts } from "../../lambdas/store/table.js";
import { createTelemetry, type LogLevel } from "../../lambdas/telemetry.js";

/** Plain data, so that every thread of the server can wire itself from a copy. */
export interface LocalSettings extends Pick<Services, "publicUrl" | "allowances" | "pushOrigins"> {
  readonly endpoint: string;
  readonly logLevel: LogLevel;
  readonly threads: number;
  readonly operatorKey?: string;
  readonly mcpHosts: readonly string[];
}

export const TABLE_NAME = "marbles-noel";

const UNCHECKED_SIGNATURE = {
  authorization:
    "AWS4-HMAC-SHA256 Credential=local/20260101/us-east-1/dynamodb/aws4_request, SignedHeaders=host;x-amz-date, Signature=0",
  "x-amz-date": "20260101T000000Z",
};

/** A local table wants a signature's headers, but has no secret to check them with. Working one out costs a quarter of the moves a second. */
const signer: DynamoDBClientConfig["signer"] = {
  sign: async (request) => Object.assign(request, { headers: { ...request.headers, ...UNCHECKED_SIGNATURE } }),
};

/** With dummy credentials, so that a local run never looks for real ones, and cannot spend money. */
export function localTable(endpoint: string, timeouts?: Timeouts): Table {
  // The package's range of SDK releases is one that supports Node 20, so the SDK's notice about later ones is noise.
  process.env.AWS_SDK_JS_NODE_VERSION_SUPPORT_WARNING_DISABLED = "true";
  const credentials = { accessKeyId: "local", secretAccessKey: "local" };
  return new Table(
    TABLE_NAME,
    {
      endpoint,
      credentials,
      signer,
      region: "us-east-1",
      defaultsMode: "legacy",
      useFipsEndpoint: false,
      useDualstackEndpoint: false,
    },
    timeouts,
  );
}

export const ASSETS = assetsIn(new URL("../lambda/api/web/", import.meta.url));

export const NO_QUEUE: Queue = { send: () => Promise.reject(new Error("Only the server's main thread has a queue")) };

export const localServices = (
  { endpoint, logLevel, operatorKey, ...settings }: LocalSettings,
  queue: Queue,
): Services => ({
  ...settings,
  table: localTable(endpoint),
  queue,
  telemetry: createTelemetry(logLevel),
  now: Date.now,
  operatorKey: operatorKey === undefined ? undefined : async () => operatorKey,
});
