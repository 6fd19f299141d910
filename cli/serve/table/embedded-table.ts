import dynalite from "dynalite";
import { listen, shutDown } from "../http/listen.js";

export interface EmbeddedTable {
  readonly endpoint: string;
  close(): Promise<void>;
}

/** DynamoDB's protocol on loopback and on this thread, kept in `folder` or else in memory. */
export async function startEmbeddedTable(folder?: string, port = 0): Promise<EmbeddedTable> {
  const server = dynalite({ path: folder, createTableMs: 0 });
  // The SDK keeps its connections, and one that is closed under it costs a retry.
  server.keepAliveTimeout = 0;
  // dynalite would throw when a caller gives up in mid-request.
  server.on("request", (request) => request.removeAllListeners("error").on("error", () => undefined));
  return { endpoint: await listen(server, port), close: () => shutDown(server) };
}
