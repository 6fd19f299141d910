import type { MessagePort } from "node:worker_threads";
import type { DynamoDBClientConfig } from "@aws-sdk/client-dynamodb";
import type { Stop } from "../../core/match.js";
import type { Services } from "../../lambdas/engine/context.js";
import type { Queue } from "../../lambdas/engine/queue.js";
import { assetsIn } from "../../lambdas/site/assets.js";
import { Table, type Timeouts } from "../../lambdas/store/table.js";
import { createTelemetry, type LogLevel } from "../../lambdas/telemetry.js";
import type { TableCall } from "./table/calls.js";
import { callThroughParent } from "./table/calls.js";

/** Plain data, so that every thread of the server can wire itself from a copy. */
export interface LocalSettings extends Pick<Services, "publicUrl" | "allowances" | "pushOrigins"> {
  /** Of another DynamoDB, in place of the embedded table. */
  readonly endpoint?: string;
  readonly logLevel: LogLevel;
  readonly threads: number;
  readonly operatorKey?: string;
  readonly mcpHosts: readonly string[];
}

export const TABLE_NAME = "marbles-noel";

/** Hands each of the SDK's requests to the embedded table, which nobody else can reach, and so needs no signature. */
const embedded = (call: TableCall): DynamoDBClientConfig => ({
  endpoint: "http://embedded.invalid",
  signer: { sign: async (request) => request },
  requestHandler: {
    async handle({ headers, body }: { headers: Record<string, string>; body: Uint8Array }) {
      const reply = await call({
        operation: headers["x-amz-target"].split(".")[1],
        body: new TextDecoder().decode(body),
      });
      return { response: { statusCode: reply.status, headers: {}, body: Buffer.from(reply.body) } };
    },
  },
});

/** With dummy credentials, so that a local run never looks for real ones, and cannot spend money. */
export function localTable(where: string | TableCall, timeouts?: Timeouts): Table {
  // The package's range of SDK releases is one that supports Node 20, so the SDK's notice about later ones is noise.
  process.env.AWS_SDK_JS_NODE_VERSION_SUPPORT_WARNING_DISABLED = "true";
  const credentials = { accessKeyId: "local", secretAccessKey: "local" };
  return new Table(
    TABLE_NAME,
    {
      ...(typeof where === "string" ? { endpoint: where } : embedded(where)),
      credentials,
      region: "us-east-1",
      defaultsMode: "legacy",
      useFipsEndpoint: false,
      useDualstackEndpoint: false,
    },
    timeouts,
  );
}

/** What only the server's main thread has. */
export interface Host {
  readonly settings: LocalSettings;
  readonly table: Table;
  stops(): readonly Stop[];
  /** Answers the calls that a thread of a pool makes to the embedded table. */
  connect(port: MessagePort): void;
}

export const ASSETS = assetsIn(new URL("../lambda/api/web/", import.meta.url));

export const NO_QUEUE: Queue = { send: () => Promise.reject(new Error("Only the server's main thread has a queue")) };

/** A thread of a pool leaves `table` out, and reaches the embedded one through its parent. */
export const localServices = (
  { endpoint, logLevel, operatorKey, ...settings }: LocalSettings,
  queue: Queue,
  table = localTable(endpoint ?? callThroughParent()),
): Services => ({
  ...settings,
  table,
  queue,
  telemetry: createTelemetry(logLevel),
  now: Date.now,
  operatorKey: operatorKey === undefined ? undefined : async () => operatorKey,
});
