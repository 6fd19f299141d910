import { createServer } from "node:http";
import { afterAll } from "vitest";
import { listen, shutDown } from "../../cli/serve/http/listen.js";
import { listenerFor } from "../../cli/serve/http/node-http.js";
import { ensureTable, tableAt } from "../../cli/serve/table/endpoint-table.js";
import { localServices } from "../../cli/serve/wiring.js";
import { createApp } from "../../lambdas/app.js";
import { consume } from "../../lambdas/engine/feature.js";
import { runTimers } from "../../lambdas/engine/timers.js";
import { FEATURES } from "../../lambdas/features/index.js";
import { assetsIn } from "../../lambdas/site/assets.js";

import { clientFor } from "./client.js";
import { startDynalite } from "./dynalite.js";
import { startMoto } from "./moto.js";
import { startProxy } from "./proxy.js";

/** The table shares its thread with the test, which may hold it for seconds on a busy machine. */
const PATIENT = { attemptMs: 60_000, callMs: 120_000 };

/** A DynamoDB in memory, with a proxy before it. `table` goes round the proxy. */
export async function startStore(options) {
  const database = await (process.env.TEST_TABLE === "moto" ? startMoto() : startDynalite());
  const table = tableAt(database.endpoint, PATIENT);
  await ensureTable(table);
  const proxy = await startProxy(database.endpoint, options);
  return { table, proxy, close: () => proxy.close().then(database.close) };
}

/** The real app and worker on the real SDK, with a clock that tests move and a queue that they drain. */
export async function startApp({ operatorKey, features = FEATURES, ...overrides } = {}) {
  const { table, proxy, close } = await startStore();
  const queued = [];
  const logs = [];
  const counted = [];
  const clock = { offset: 0, advance: (seconds) => Object.assign(clock, { offset: clock.offset + 1000 * seconds }) };
  const settings = { logLevel: "silent", threads: 1, operatorKey, ownHosts: ["127.0.0.1"] };
  const services = {
    ...localServices(settings, { queue: { send: async (messages) => void queued.push(...messages) } }),
    table: tableAt(proxy.endpoint, PATIENT),
    telemetry: {
      log: (level, message, fields) => logs.push({ level, message, ...fields }),
      count: (name) => counted.push(name),
    },
    now: () => Date.now() + clock.offset,
    ...overrides,
  };
  const assets = assetsIn(new URL("../../dist/lambda/api/web/", import.meta.url));
  const server = createServer(listenerFor(createApp(services, features, assets), true));
  // On a busy machine, the server could close an idle connection just as a test sends on it.
  server.keepAliveTimeout = 0;
  const api = clientFor(await listen(server));

  async function drain(count = queued.length) {
    for (const message of queued.splice(0, count)) await consume(services, features, { message });
  }

  return {
    api,
    table,
    proxy,
    clock,
    services,
    queued,
    logs,
    counted,
    drain,
    /** One round of timers, and the notices that it queues. */
    tick: () => runTimers(services, features).then(() => drain()),
    close: () => shutDown(server).then(close),
  };
}

/** For a whole test file. */
export async function useApp(overrides) {
  const app = await startApp(overrides);
  afterAll(app.close);
  return app;
}
