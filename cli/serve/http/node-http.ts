import type { IncomingMessage, RequestListener } from "node:http";
import { isIP } from "node:net";
import { MAX_BODY_BYTES } from "../../../lambdas/http/body.js";
import type { HttpRequest, HttpResponse } from "../../../lambdas/http/exchange.js";

/** An app that may ask whether its caller is still there. */
export type LocalApp = (request: HttpRequest, hasGone: () => boolean) => Promise<HttpResponse>;

/** Of an oversized body it keeps just enough to show that, and reads the rest, so that the client gets its 413. */
async function readBody(incoming: IncomingMessage): Promise<Uint8Array> {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of incoming) {
    if (size <= MAX_BODY_BYTES) chunks.push(chunk);
    size += chunk.length;
  }
  return Buffer.concat(chunks);
}

/** Links use the name that the caller used, and HTTPS if a proxy in front says that it does. */
function originOf({ headers }: IncomingMessage): string {
  const claimed = `${headers["x-forwarded-proto"] === "https" ? "https" : "http"}://${headers.host}`;
  return /^[\w.:[\]-]+$/.test(headers.host ?? "") && URL.canParse(claimed) ? claimed : "http://localhost";
}

/** Only the last address was written by our own proxy. The caller may have made up any before it. */
function callerOf({ headers, socket }: IncomingMessage, trustsProxy: boolean): string {
  const last = trustsProxy ? String(headers["x-forwarded-for"]).split(",").at(-1)?.trim() : undefined;
  const withoutPort = last?.replace(/^\[(.*)\](?::\d+)?$|^([\d.]+):\d+$/, "$1$2");
  return withoutPort && isIP(withoutPort) ? withoutPort : (socket.remoteAddress ?? "");
}

export const listenerFor =
  (app: LocalApp, trustsProxy = false): RequestListener =>
  async (incoming, outgoing) => {
    try {
      const { method = "GET", url: target = "/" } = incoming;
      // Only Set-Cookie is ever a list, and nothing here reads it.
      const requestHeaders = incoming.headers as HttpRequest["headers"];
      const request = {
        method,
        target,
        origin: originOf(incoming),
        headers: requestHeaders,
        caller: callerOf(incoming, trustsProxy),
        body: await readBody(incoming),
      };
      const { status, headers, body } = await app(request, () => outgoing.destroyed);
      outgoing.statusCode = status;
      outgoing.setHeaders(new Map(Object.entries(headers))).end(body);
    } catch {
      // The client left in mid-request, or the server is closing. The app itself answers every other failure.
      outgoing.destroy();
    }
  };
