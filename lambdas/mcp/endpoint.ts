import {
  createMcpHandler,
  isLegacyRequest,
  type McpServer,
  WebStandardStreamableHTTPServerTransport,
} from "@modelcontextprotocol/server";
import * as z from "zod";
import { option, orElse } from "../../contract/fields.js";
import { say } from "../../contract/messages.js";
import { validate } from "../../contract/validate.js";
import { charge } from "../engine/access/allowance.js";
import { isFromStranger, isOperator } from "../engine/access/authorise.js";
import type { RequestContext, Services } from "../engine/context.js";
import type { Feature } from "../engine/feature.js";
import type { Route } from "../engine/routes/route.js";
import { parseJson } from "../http/body.js";
import type { App, Reply } from "../http/exchange.js";
import { accepted, queryOf } from "../http/request.js";
import { toProblem } from "../http/respond.js";
import { type Caller, createMcpServer } from "./server.js";

const MOST_MESSAGES = 10;
const PARSE_ERROR = -32700;
const INVALID_REQUEST = -32600;
const SERVER_ERROR = -32000;

const rpcError = (code: number, message: string): object => ({ jsonrpc: "2.0", id: null, error: { code, message } });

/** `?tools=` names one feature. The query is strict, so that a typo cannot hand a tested agent every tool. */
function routesAskedFor(features: readonly Feature[], { target }: RequestContext): Route[] {
  const offering = features.filter(({ routes }) => routes.some(({ tool }) => tool));
  const query = z.strictObject({ tools: orElse("all", option(["all", ...offering.map(({ name }) => name)])) });
  const { tools } = validate(query, queryOf(target));
  return offering.filter(({ name }) => tools === "all" || tools === name).flatMap(({ routes }) => routes);
}

/** Both eras of the protocol get plain JSON and no session: a Lambda behind an HTTP API can hold no stream open. */
async function exchange(request: Request, makeServer: () => Promise<McpServer>): Promise<Response> {
  if (!(await isLegacyRequest(request.clone()))) {
    return createMcpHandler(makeServer, { legacy: "reject", maxSubscriptions: 0 }).fetch(request);
  }
  const transport = new WebStandardStreamableHTTPServerTransport({
    sessionIdGenerator: undefined,
    enableJsonResponse: true,
  });
  await (await makeServer()).connect(transport);
  return transport.handleRequest(request);
}

/** The SDK wants both of the protocol's types accepted, though every answer here is JSON. */
function toFetchRequest({ origin, headers: given }: RequestContext, message: unknown): Request {
  const headers = new Headers(
    Object.entries(given).map(([name, value]): [string, string] => [name, String(value).replace(/[^ -~]/g, "?")]),
  );
  const allowsJson = accepted(given.accept || "*/*").some((type) => /^(\*\/\*|application\/(json|\*))$/i.test(type));
  headers.set("accept", allowsJson ? "application/json, text/event-stream" : "text/event-stream");
  headers.delete("content-length");
  return new Request(`${origin}/mcp`, { method: "POST", headers, body: JSON.stringify(message) });
}

export async function serveMcp(
  appFor: (services: Services) => App,
  features: readonly Feature[],
  context: RequestContext,
): Promise<Reply> {
  const { origin, id, caller: address, language, services } = context;
  const routes = routesAskedFor(features, context);
  if (isFromStranger(context)) return { status: 403, body: rpcError(SERVER_ERROR, say("stranger")(language)) };
  let content: unknown;
  try {
    content = parseJson(context.body);
  } catch (error) {
    return { status: 400, body: rpcError(PARSE_ERROR, toProblem(error).detail(language)) };
  }
  const app = appFor((await isOperator(context)) ? { ...services, allowances: {} } : services);
  const caller: Caller = {
    language,
    send: (inner) =>
      app({ ...inner, origin, id, caller: address, headers: { ...inner.headers, "accept-language": language } }),
  };

  async function answer(message: unknown): Promise<{ status: number; body: string }> {
    const response = await exchange(toFetchRequest(context, message), () => createMcpServer(caller, routes));
    return { status: response.status, body: await response.text() };
  }

  if (!Array.isArray(content)) return answer(content);
  if (content.length < 1 || content.length > MOST_MESSAGES || content.some(Array.isArray))
    return { status: 400, body: rpcError(INVALID_REQUEST, `A batch holds 1 to ${MOST_MESSAGES} messages.`) };

  // The gateway's throttle counts a batch as one request, so each message in it is charged here.
  await charge(context, content.length);
  // Each in turn and with a server of its own, so that none can cancel another and leave the batch unanswered.
  const answers: string[] = [];
  for (const message of content) {
    const { status, body } = await answer(message);
    if (status === 406 || status === 415) return { status, body };
    if (body) answers.push(body);
  }
  return answers.length > 0 ? { body: `[${answers.join(",")}]` } : { status: 202, body: "" };
}
