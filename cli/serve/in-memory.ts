import { createServer } from "node:http";
import { createApp } from "../../lambdas/app.js";
import { FEATURES } from "../../lambdas/features/index.js";
import { ensureTable } from "../../lambdas/store/table-admin.js";
import { listen, shutDown } from "./http/listen.js";
import { listenerFor } from "./http/node-http.js";
import { startEmbeddedTable } from "./table/embedded-table.js";
import { ASSETS, localServices, NO_QUEUE } from "./wiring.js";

/** The app on loopback, with its table in memory. Given the same seed, it makes the same run again. */
export async function startInMemory(seed: string): Promise<{ origin: string; close(): Promise<void> }> {
  const { endpoint, close } = await startEmbeddedTable();
  const services = localServices({ endpoint, logLevel: "silent", threads: 1, mcpHosts: [] }, NO_QUEUE);
  await ensureTable(services.table);
  const server = createServer(listenerFor(createApp({ ...services, newSeed: () => seed }, FEATURES, ASSETS)));
  return { origin: await listen(server), close: () => shutDown(server).then(close) };
}
