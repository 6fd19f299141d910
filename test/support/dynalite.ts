import type { Server } from "node:http";
import { createRequire } from "node:module";
import { listen, shutDown } from "../../cli/serve/http/listen.js";

// Typed, since bench/ uses it too.

const dynalite: (options: { path?: string; createTableMs: number }) => Server = createRequire(import.meta.url)(
  "dynalite",
);

/** A stand-in for DynamoDB on a port of loopback. Without a folder it is in memory. */
export async function startDynalite(folder?: string): Promise<{ endpoint: string; close(): Promise<void> }> {
  const server = dynalite({ path: folder, createTableMs: 0 });
  // The SDK keeps its connections, and one that is closed under it costs a retry.
  server.keepAliveTimeout = 0;
  // dynalite would throw when a caller gives up in mid-request.
  server.on("request", (request) => request.removeAllListeners("error").on("error", () => undefined));
  return { endpoint: await listen(server), close: () => shutDown(server) };
}
