import { createServer, type Server } from "node:http";
import { isIPv6 } from "node:net";
import { hostname, networkInterfaces } from "node:os";
import { join } from "node:path";
import { createApp } from "../../lambdas/app.js";
import { tasksOf } from "../../lambdas/engine/feature.js";
import { FEATURES } from "../../lambdas/features/index.js";
import { ensureTable } from "../../lambdas/store/table-admin.js";
import type { LogLevel } from "../../lambdas/telemetry.js";
import { errorCode, printable, reasonOf, UserError } from "../terminal.js";
import { createDispatcher, type Dispatcher } from "./http/dispatcher.js";
import { listen, shutDown } from "./http/listen.js";
import { listenerFor } from "./http/node-http.js";
import { LocalQueue } from "./queue/local-queue.js";
import { watchStops } from "./stop-watch.js";
import { answerOn } from "./table/calls.js";
import { sweepExpired } from "./table/expiry-sweep.js";
import { KEY_FILE, operatorKeyIn } from "./table/privacy.js";
import { startSupervisedTable } from "./table/supervised-table.js";
import type { Host } from "./wiring.js";
import { ASSETS, type LocalSettings, localTable } from "./wiring.js";

interface ServeOptions extends Pick<LocalSettings, "threads" | "operatorKey" | "publicUrl"> {
  readonly port: number;
  readonly host: string;
  readonly data: string;
  readonly dynamodbEndpoint?: string;
  readonly logLevel: LogLevel;
  readonly pushOrigin?: string[];
  readonly allowHost?: string[];
  readonly trustProxy?: boolean;
  readonly callerAllowance?: number;
  readonly totalAllowance?: number;
  readonly salvage?: boolean;
}

const GRACE_MS = 3000;

/** The names by which an honest client can reach a server that listens on `host`. */
function ownNames(host: string): string[] {
  const addresses = (): string[] =>
    Object.values(networkInterfaces()).flatMap((list) => list?.map(({ address }) => address) ?? []);
  const names = [
    "localhost",
    "127.0.0.1",
    "::1",
    ...(["0.0.0.0", "::"].includes(host) ? [host, hostname(), ...addresses()] : [host]),
  ];
  return names.map((name) => (isIPv6(name) ? `[${name}]` : name.toLowerCase()));
}

async function claimPort(server: Server, { port, host }: ServeOptions): Promise<string> {
  try {
    return await listen(server, port, host);
  } catch (error) {
    if (errorCode(error) === "EADDRINUSE")
      throw new UserError(`port ${port} is in use. Stop what uses it, or choose another with --port`);
    throw new UserError(`cannot listen on ${host}:${port}: ${reasonOf(error)}`);
  }
}

/** With no key, anyone who can reach the server could fill its cores with benchmarks, and nobody could delete. */
export const needsOwnKey = ({ operatorKey, publicUrl, host }: ServeOptions): boolean =>
  operatorKey === undefined && (publicUrl !== undefined || !/^(localhost|127(\.\d+){3}|::1)$/i.test(host));

function settingsOf(options: ServeOptions): LocalSettings {
  const { host, logLevel, threads, publicUrl, allowHost = [] } = options;
  return {
    endpoint: options.dynamodbEndpoint,
    logLevel,
    threads,
    operatorKey: needsOwnKey(options) ? operatorKeyIn(options.data) : options.operatorKey,
    publicUrl,
    mcpHosts: [...ownNames(host), ...allowHost, ...(publicUrl ? [new URL(publicUrl).hostname] : [])],
    allowances: { caller: options.callerAllowance, total: options.totalAllowance },
    pushOrigins: options.pushOrigin,
  };
}

async function startProduct(options: ServeOptions): Promise<Dispatcher> {
  const { data, dynamodbEndpoint } = options;
  function cannotUse(error: unknown): never {
    throw new UserError(`cannot use the table at ${dynamodbEndpoint ?? data}: ${reasonOf(error)}`);
  }

  const embedded = dynamodbEndpoint ? undefined : await startSupervisedTable(data, options.salvage);
  const table = localTable(embedded?.call ?? String(dynamodbEndpoint));
  const stopWatch = await ensureTable(table)
    .then(() => watchStops(table, embedded?.lastWrite))
    .catch(cannotUse);

  const host: Host = {
    settings: settingsOf(options),
    table,
    stops: stopWatch.stops,
    connect: (port) => embedded && answerOn(port, embedded.call),
  };
  const queue = new LocalQueue(host);
  const { services } = queue;
  // The local queue dies with the server.
  for (const task of await tasksOf(FEATURES)) await task.resume?.({ services, now: services.now() }).catch(cannotUse);
  queue.wakeAt(Date.now());
  const dispatcher = createDispatcher(createApp(services, FEATURES, ASSETS), queue, host);
  const stopSweeping = sweepExpired(services);
  return {
    app: dispatcher.app,
    async close() {
      stopSweeping();
      await Promise.all([dispatcher.close(), queue.close(), stopWatch.close()]);
      await embedded?.close();
    },
  };
}

export async function serve(options: ServeOptions): Promise<void> {
  // The port comes first, so that a busy one touches no data. Early requests wait for the rest.
  const server = createServer();
  const origin = await claimPort(server, options);
  const starting = startProduct(options);
  server.on(
    "request",
    listenerFor(async (request, hasGone) => (await starting).app(request, hasGone), options.trustProxy),
  );
  const product = await starting;

  // Under npm, Ctrl-C arrives twice: from the terminal, and passed on.
  const stopped = new Promise((resolve) => process.on("SIGINT", resolve).on("SIGTERM", resolve));
  const keyAdvice = needsOwnKey(options)
    ? `\nOthers can reach this server, so benchmarks and deletions need the operator's key, which is in ${printable(join(options.data, KEY_FILE))}.`
    : "";
  // One write, so that a program that waits for the address has the rest too.
  console.log(`Marbles & Noël is at ${origin}

  Play   ${options.publicUrl ?? origin}/
  Docs   ${options.publicUrl ?? origin}/docs
  Try    curl -s ${origin}/v1/noel/self-play -d '{}'

Games are kept in ${printable(options.dynamodbEndpoint ?? options.data)}. Ctrl-C stops the server.${keyAdvice}`);
  await stopped;
  await shutDown(server, GRACE_MS);
  await product.close();
  process.exit(0);
}
