import { once } from "node:events";
import type { Server } from "node:http";
import { type AddressInfo, isIPv6 } from "node:net";

/** Returns the server's origin. Port 0 takes any free one. */
export async function listen(server: Server, port = 0, host = "127.0.0.1"): Promise<string> {
  await once(server.listen(port, host), "listening");
  return `http://${isIPv6(host) ? `[${host}]` : host}:${(server.address() as AddressInfo).port}`;
}

/** Lets requests under way finish for up to `graceMs`, then cuts them. */
export async function shutDown(server: Server, graceMs = 0): Promise<void> {
  const idle = setInterval(() => server.closeIdleConnections(), 20);
  const cut = setTimeout(() => server.closeAllConnections(), graceMs);
  await new Promise((resolve) => server.close(resolve));
  clearInterval(idle);
  clearTimeout(cut);
}
