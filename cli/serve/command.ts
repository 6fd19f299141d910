import { createServer, type Server } from "node:http";
import { isIPv6 } from "node:net";
import { hostname, networkInterfaces } from "node:os";
import { join } from "node:path";
import type { Services } from "../../lambdas/engine/context.js";
import { tasksOf } from "../../lambdas/engine/feature.js";
import { FEATURES } from "../../lambdas/features/index.js";
import { removeExpired } from "../../lambdas/store/sweep.js";
import type { Table } from "../../lambdas/store/table.js";
import { describeError, type LogLevel } from "../../lambdas/telemetry.js";
import { errorCode, printable, reasonOf, UserError } from "../terminal.js";
import { CLOCK_KEY, Clock } from "./clock.js";
import { createDispatcher, type Dispatcher } from "./http/dispatcher.js";
import { listen, shutDown } from "./http/listen.js";
import { listenerFor } from "./http/node-http.js";
import { settleOldStops } from "./old-stops.js";
import { LocalQueue } from "./queue/local-queue.js";
import { KEY_FILE, operatorKeyIn } from "./table/operator-key.js";
import type { LocalSettings } from "./wiring.js";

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
}

const GRACE_MS = 3000;
const SWEEP_EVERY_MS = 3_600_000;
/** In Windows PowerShell, plain `curl` is another command. */
const CURL = process.platform === "win32" ? "curl.exe" : "curl";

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
    logLevel,
    threads,
    operatorKey: needsOwnKey(options) ? operatorKeyIn(options.data) : options.operatorKey,
    publicUrl,
    ownHosts: [...ownNames(host), ...allowHost, ...(publicUrl ? [new URL(publicUrl).hostname] : [])],
    allowances: { caller: options.callerAllowance, total: options.totalAllowance },
    pushOrigins: options.pushOrigin,
  };
}

async function openTable({ data, dynamodbEndpoint }: ServeOptions): Promise<{ table: Table; close?(): void }> {
  if (dynamodbEndpoint) {
    const { ensureTable, tableAt } = await import("./table/endpoint-table.js");
    const table = tableAt(dynamodbEndpoint);
    await ensureTable(table);
    return { table };
  }
  const { openDataFolder } = await import("./table/data-folder.js");
  const { SqliteTable } = await import("./table/sqlite-table.js");
  // What the server writes from here on is for its own user alone.
  process.umask(0o077);
  const { database, close } = await openDataFolder(data);
  return { table: new SqliteTable(database), close };
}

const sweep = ({ table, telemetry, now }: Services): Promise<void> =>
  removeExpired(table, now()).then(
    (removed) => telemetry.log("info", "expired items removed", { removed }),
    (error: unknown) => telemetry.log("warn", "expired items not removed", describeError(error)),
  );

async function startProduct(options: ServeOptions): Promise<Dispatcher> {
  const { table, close } = await openTable(options);
  const settings = settingsOf(options);
  const lastBeat = await table.get(CLOCK_KEY);
  const clock = new Clock(table, lastBeat);
  const queue = new LocalQueue(settings, table, clock);
  const { services } = queue;
  await settleOldStops({ ...services, lag: undefined, queue: { send: async () => undefined } }, lastBeat);
  await clock.beat();
  const stopClock = clock.start();
  // The local queue dies with the server.
  for (const task of await tasksOf(FEATURES)) await task.resume?.({ services, now: services.now() });
  queue.wakeAt(services.now());
  void sweep(services);
  const sweeping = setInterval(sweep, SWEEP_EVERY_MS, services);
  const dispatcher = createDispatcher(services, settings);
  return {
    app: dispatcher.app,
    async close() {
      clearInterval(sweeping);
      await Promise.all([dispatcher.close(), queue.close()]);
      await stopClock();
      close?.();
    },
  };
}

function untilStopped(parent: number): Promise<unknown> {
  return new Promise((stop) => {
    // Under npm, Ctrl-C arrives twice: from the terminal, and passed on.
    process.on("SIGINT", stop).on("SIGTERM", stop);
    // npm passes SIGTERM only to the shell between us, which then dies in silence.
    if (/^(start|npx)$/.test(process.env.npm_lifecycle_event ?? ""))
      setInterval(() => process.ppid !== parent && stop(undefined), 200);
  });
}

export async function serve(options: ServeOptions): Promise<void> {
  // The port comes first, so that a busy one touches no data. Early requests wait for the rest.
  const server = createServer();
  const parent = process.ppid;
  const origin = await claimPort(server, options);
  function cannotUse(error: unknown): never {
    if (error instanceof UserError) throw error;
    throw new UserError(`cannot use the table at ${options.dynamodbEndpoint ?? options.data}: ${reasonOf(error)}`);
  }
  const starting = startProduct(options).catch(cannotUse);
  server.on(
    "request",
    listenerFor(async (request, hasGone) => (await starting).app(request, hasGone), options.trustProxy),
  );
  const product = await starting;

  const stopped = untilStopped(parent);
  const keyAdvice = needsOwnKey(options)
    ? `\nOthers can reach this server, so benchmarks and deletions need the operator's key, which is in ${printable(join(options.data, KEY_FILE))}.`
    : "";
  // One write, so that a program that waits for the address has the rest too.
  console.log(`Marbles & Noël is at ${origin}

  Play   ${options.publicUrl ?? origin}/
  Docs   ${options.publicUrl ?? origin}/docs
  Try    ${CURL} -s -X POST ${origin}/v1/noel/self-play

Games are kept in ${printable(options.dynamodbEndpoint ?? options.data)}. Ctrl-C stops the server.${keyAdvice}`);
  await stopped;
  await shutDown(server, GRACE_MS);
  await product.close().catch(cannotUse);
  process.exit(0);
}
