import { Agent, createServer, request } from "node:http";
import { buffer } from "node:stream/consumers";
import { listen, shutDown } from "../../cli/serve/http/listen.js";

const agent = new Agent({ keepAlive: true });

const awsError = (status, type) => ({ status, body: JSON.stringify({ __type: type, message: "Injected" }) });

export const THROTTLED = awsError(400, "com.amazonaws.dynamodb.v20120810#ProvisionedThroughputExceededException");
export const SERVER_ERROR = awsError(500, "com.amazonaws.dynamodb.v20120810#InternalServerError");
/** The SDK does not retry this one. */
export const DENIED = awsError(400, "com.amazon.coral.service#AccessDeniedException");
export const DROPPED = undefined;
export const hang = () => new Promise(() => {});

/**
 * Stands between an AWS SDK client and a local service. `proxy.intercept({operation, input, forward})` gives each
 * call's reply, or nothing to cut the connection. `proxy.calls` lists what was forwarded, with the replies.
 */
export async function startProxy(target, { records = true } = {}) {
  const passThrough = ({ forward }) => forward();
  const proxy = { calls: [], intercept: passThrough, heal: () => Object.assign(proxy, { intercept: passThrough }) };

  const server = createServer(async (incoming, outgoing) => {
    const operation = incoming.headers["x-amz-target"].split(".")[1];
    const { "content-length": _, ...headers } = incoming.headers;

    async function forward(input) {
      const response = await new Promise((resolve, reject) => {
        request(target, { method: "POST", headers, agent }, resolve).on("error", reject).end(JSON.stringify(input));
      });
      const body = await buffer(response);
      if (records) proxy.calls.push({ operation, input, output: JSON.parse(body) });
      return { status: response.statusCode, body };
    }

    try {
      const input = JSON.parse(await buffer(incoming));
      const reply = await proxy.intercept({ operation, input, forward: (changed = input) => forward(changed) });
      if (reply === DROPPED) outgoing.destroy();
      else outgoing.writeHead(reply.status, { "Content-Type": "application/x-amz-json-1.0" }).end(reply.body);
    } catch {
      outgoing.destroy();
    }
  });
  server.keepAliveTimeout = 0;
  return Object.assign(proxy, { endpoint: await listen(server), close: () => shutDown(server) });
}

/** Forces a race: the first `count` calls of `operation` are held until all of them have come. */
export function gather(proxy, operation, count) {
  let release: () => void;
  const allHaveCome = new Promise((resolve) => {
    release = resolve;
  });
  let held = 0;
  proxy.intercept = async (call) => {
    if (call.operation !== operation) return call.forward();
    if (++held === count) {
      proxy.heal();
      release();
    }
    await allHaveCome;
    return call.forward();
  };
}

/** Holds back the next call of `operation` until `meanwhile` has run, before or after the call takes effect. */
export function interruptOnce(proxy, operation, meanwhile, { afterEffect = false } = {}) {
  proxy.intercept = async (call) => {
    if (call.operation !== operation) return call.forward();
    proxy.heal();
    if (afterEffect) await call.forward();
    await meanwhile();
    return afterEffect ? DROPPED : call.forward();
  };
}
