import { createServer } from "node:http";
import { buffer } from "node:stream/consumers";
import { listen, shutDown } from "../../cli/serve/http/listen.js";
import { gatewayEvent } from "./lambda.js";

/** Puts a Lambda handler on loopback, so that ordinary clients can call it. */
export async function startGateway(handler) {
  const server = createServer(async (request, response) => {
    const result = await handler(gatewayEvent(request.method, request.url, request.headers, await buffer(request)));
    response
      .writeHead(result.statusCode, result.headers)
      .end(Buffer.from(result.body, result.isBase64Encoded ? "base64" : "utf8"));
  });
  return { origin: await listen(server), close: () => shutDown(server) };
}
