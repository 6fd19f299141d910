import {
  type CallToolResult,
  fromJsonSchema,
  type JsonSchemaType,
  type jsonSchemaValidator,
  McpServer,
} from "@modelcontextprotocol/server";
import type { ProblemBody } from "../../contract/problem.js";
import { RELEASE } from "../../contract/release.js";
import type { Language } from "../../core/language.js";
import type { Route } from "../engine/routes/route.js";
import type { HttpRequest, HttpResponse } from "../http/exchange.js";
import type { JsonSchema } from "../openapi/json-schema.js";
import { inputSchemaOf, locatorsOf, outputSchemaOf, tidyArguments, withoutStrayItems } from "./tool-schemas.js";

/** Sends a request through the app, as an HTTP caller would. */
type Send = (request: Pick<HttpRequest, "method" | "target" | "headers" | "body">) => Promise<HttpResponse>;

export interface Caller {
  readonly send: Send;
  readonly language: Language;
}

type Arguments = Record<string, unknown>;

interface Schemas {
  readonly input: JsonSchema;
  readonly output?: JsonSchema;
}

const KEEP_ACCESS = " Keep `id` and `access[0].token` for the calls that follow.";

/** The routes validate, with better messages, and some count what they refuse. So the SDK lets all through. */
const leaveToRoutes: jsonSchemaValidator = {
  getValidator: () => (data) => ({ valid: true, data: data as never, errorMessage: undefined }),
};

function toolError({
  code,
  detail,
  rules,
  current,
}: Pick<ProblemBody, "code" | "detail" | "rules" | "current">): CallToolResult {
  const lines = [`${code}: ${detail}`, ...(rules ?? []), ...(current ? [`current: ${JSON.stringify(current)}`] : [])];
  return { isError: true, content: [{ type: "text", text: lines.join("\n") }] };
}

/** Only letters and digits, so that no argument can steer the request to another route. */
const segment = (value: unknown): string =>
  String(value)
    .trim()
    .replace(/[^\da-z]/gi, "-") || "-";

async function callRoute({ send, language }: Caller, route: Route, given: Arguments): Promise<CallToolResult> {
  const locators = locatorsOf(route);
  const needed = [...locators.map(([, { argument }]) => argument), ...(route.access ? ["token"] : [])];
  const absent = needed.find((name) => (given[name] ?? "") === "");
  if (absent)
    return toolError({ code: "invalid_request", detail: `${absent}: Missing. See this tool's input schema.` });
  const { token, idempotencyKey, ...fields } = given;
  const response = await send({
    method: route.method,
    target: locators.reduce(
      (path, [name, { argument }]) => path.replace(`{${name}}`, segment(given[argument])),
      route.path,
    ),
    headers: {
      ...(token ? { authorization: `Bearer ${token}` } : {}),
      "idempotency-key": idempotencyKey ? String(idempotencyKey) : undefined,
    },
    body: Buffer.from(
      JSON.stringify(Object.fromEntries(Object.entries(fields).filter(([name]) => !needed.includes(name)))),
    ),
  });
  const view = JSON.parse(String(response.body) || "{}");
  if (response.status >= 300) return toolError(view);
  async function get(target: string): Promise<object | undefined> {
    const { status, body } = await send({ method: "GET", target, headers: {}, body: new Uint8Array() });
    return status === 200 ? JSON.parse(String(body)) : undefined;
  }
  const result = { ...view, ...(await route.tool?.followUp?.(view, { id: segment(given.id), language, get })) };
  return { structuredContent: result, content: [{ type: "text", text: JSON.stringify(result) }] };
}

const known = new WeakMap<Route, Schemas>();

async function schemasOf(route: Route): Promise<Schemas> {
  const schemas = known.get(route) ?? { input: inputSchemaOf(route), output: await outputSchemaOf(route) };
  known.set(route, schemas);
  return schemas;
}

/** Offers those of the routes that declare a tool. */
export async function createMcpServer(caller: Caller, routes: readonly Route[]): Promise<McpServer> {
  const server = new McpServer(
    { name: "marbles-noel", version: RELEASE },
    { capabilities: { tools: { listChanged: false } } },
  );
  for (const route of routes) {
    const { tool, kind, method } = route;
    if (!tool) continue;
    const { input, output } = await schemasOf(route);
    const config = {
      description: tool.description + (kind === "create" ? KEEP_ACCESS : ""),
      inputSchema: fromJsonSchema<Arguments>(withoutStrayItems(input) as JsonSchemaType, leaveToRoutes),
      outputSchema: output && fromJsonSchema(output as JsonSchemaType, leaveToRoutes),
      annotations: {
        readOnlyHint: method === "GET",
        destructiveHint: tool.isDestructive ?? false,
        openWorldHint: false,
      },
    };
    server.registerTool(tool.name, config, (given) =>
      callRoute(caller, route, tidyArguments(given ?? {}, input) as Arguments),
    );
  }
  return server;
}
