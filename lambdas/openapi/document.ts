import * as z from "zod";
import { PROBLEM_STATUS } from "../../contract/problem.js";
import { RELEASE } from "../../contract/release.js";
import type { Feature } from "../engine/feature.js";
import type { Route } from "../engine/routes/route.js";
import { idOf, type JsonSchema, jsonSchemaOf, responseSchemaOf } from "./json-schema.js";
import { anyProblem, CODES, exampleOf, problemAbout, requestProblem } from "./problems.js";

const DESCRIPTION = `Games over HTTP, with no accounts. Whoever has an id may watch; acting takes the token that came in \`access\`.

Bodies are read as JSON whatever their content type. Whole numbers may come as strings, option words ignore case, \`null\` means absent, and an unknown field is refused. Texts follow \`Accept-Language\`: English or French.

The same games are offered as MCP tools at \`POST /mcp\`.`;

const rows = z.string().meta({ id: "Rows", description: "One game a line. Each page of CSV begins with the header." });

const TEXT = { type: "string" };

/** The document's named schemas. */
class Components {
  private readonly named = new Map<string, z.ZodType>();

  reference(schema: z.ZodType): JsonSchema {
    this.named.set(idOf(schema), schema);
    return { $ref: `#/components/schemas/${idOf(schema)}` };
  }

  toSchemas(): Record<string, object> {
    const all = z.tuple([rows, ...this.named.values()]);
    return JSON.parse(JSON.stringify(jsonSchemaOf(all).$defs).replaceAll("#/$defs/", "#/components/schemas/"));
  }
}

const header = (name: string, description: string): object => ({ name, in: "header", description, schema: TEXT });

const isPolled = ({ method, resource, response }: Route): boolean =>
  method === "GET" && resource !== undefined && response !== "download";

function parametersOf(route: Route): object[] {
  const { path, query, kind, parameters } = route;
  const inPath = [...path.matchAll(/\{(\w+)\}/g)].map(([, name]) => ({
    name,
    in: "path",
    required: true,
    schema: parameters?.[name]?.schema ?? TEXT,
  }));
  const inQuery = Object.entries((query && jsonSchemaOf(query).properties) ?? {}).map(([name, schema]) => ({
    name,
    in: "query",
    schema,
  }));
  const inHeaders = [
    header("Accept-Language", "The language of messages: `en`, the default, or `fr`."),
    kind === "act" && header("If-Match", "The ETag that you last saw. If it has changed, the answer is 412."),
    kind === "act" &&
      header("Idempotency-Key", "Up to 128 characters. The same request with the same key has no second effect."),
    kind === "create" &&
      header(
        "Idempotency-Key",
        "With a random UUID (version 4 or 7), the same request again gives the same thing and `access`. Keep it as secret as the tokens.",
      ),
    isPolled(route) && header("If-None-Match", "The ETag that you last saw. If it has not changed, the answer is 304."),
  ];
  return [...inPath, ...inQuery, ...inHeaders.filter((parameter) => parameter !== false)];
}

function problemStatuses({ kind, method, body, access, path }: Route): number[] {
  const isOnRecord = path.includes("{id}");
  const statuses = {
    400: body || isOnRecord,
    401: access,
    403: access,
    404: isOnRecord || kind === "create",
    409: kind === "act" || (isOnRecord && method === "GET"),
    412: kind === "act",
    413: body,
    422: kind === "act" || (kind === "plain" && body),
    429: true,
    500: true,
    503: true,
  };
  return Object.entries(statuses)
    .filter(([, applies]) => applies)
    .map(([status]) => Number(status));
}

async function problemResponse(status: number, { resource }: Route, components: Components): Promise<object> {
  const schema = resource ? problemAbout(await resource.schema()) : requestProblem;
  const codes = CODES.filter((code) => PROBLEM_STATUS[code] === status).map((code) => `\`${code}\``);
  const fromGateway = status === 429 ? ["or the gateway's throttle, in its own format"] : [];
  return {
    description: [...codes, ...fromGateway].join(", "),
    headers:
      status === 429 || status === 503 ? { "Retry-After": { description: "In seconds.", schema: TEXT } } : undefined,
    content: {
      "application/problem+json": { schema: components.reference(schema), example: exampleOf(status, resource) },
    },
  };
}

/** OpenAPI links, from the operation that creates something to those that act on it. */
function linksOf({ grantsAccess, path }: Route, { routes }: Feature): object | undefined {
  const parametersFor = (target: string): object => ({
    id: "$response.body#/id",
    ...(target.includes("{n}") && { n: 1 }),
  });
  const targets = grantsAccess
    ? routes.filter((other) => other.path.startsWith(`${path.split("/", 3).join("/")}/{id}`))
    : [];
  return targets.length > 0
    ? Object.fromEntries(
        targets.map(({ name, path }) => [name, { operationId: name, parameters: parametersFor(path) }]),
      )
    : undefined;
}

async function responsesOf(feature: Feature, route: Route, components: Components): Promise<object> {
  const { kind, status = 200, response } = route;
  const view = await responseSchemaOf(route);
  const download = response === "download" && { schema: components.reference(rows) };
  const responses: Record<number, object> = {
    [status]: {
      description: "Done",
      headers: {
        ...(view && kind !== "plain" && { ETag: { schema: TEXT } }),
        ...(kind === "create" && { Location: { schema: TEXT } }),
        ...(download && { Link: { description: 'The next page, as `rel="next"`.', schema: TEXT } }),
      },
      links: linksOf(route, feature),
      content: download
        ? { "application/x-ndjson": download, "text/csv": download }
        : view && { "application/json": { schema: components.reference(view) } },
    },
  };
  if (isPolled(route)) responses[304] = { description: "Unchanged" };
  for (const refusal of problemStatuses(route)) responses[refusal] = await problemResponse(refusal, route, components);
  return responses;
}

function securityOf({ kind, access }: Route): object[] {
  if (access === "operator-if-any") return [{ operatorKey: [] }, {}];
  if (access === "operator") return [{ operatorKey: [] }];
  if (access === "seat-or-operator") return [{ seatToken: [] }, { operatorKey: [] }];
  if (access) return [{ seatToken: [] }];
  return kind === "record" ? [{ seatToken: [] }, {}] : [];
}

async function operationOf(feature: Feature, route: Route, components: Components): Promise<object> {
  const schema = route.body && jsonSchemaOf(route.body);
  return {
    operationId: route.name,
    summary: route.summary,
    tags: [feature.name],
    security: securityOf(route),
    parameters: parametersOf(route),
    requestBody: schema && { required: Boolean(schema.required), content: { "application/json": { schema } } },
    responses: await responsesOf(feature, route, components),
  };
}

async function build(features: readonly Feature[]): Promise<object> {
  const components = new Components();
  const ofEachRoute = features.flatMap(({ routes }) => routes).map(({ resource }) => resource);
  const resources = new Set(ofEachRoute.filter((resource) => resource !== undefined));
  components.reference(anyProblem(await Promise.all([...resources].map(({ schema }) => schema()))));
  const paths: Record<string, object> = {};
  for (const feature of features) {
    for (const route of feature.routes)
      paths[route.path] = {
        ...paths[route.path],
        [route.method.toLowerCase()]: await operationOf(feature, route, components),
      };
  }
  return {
    openapi: "3.1.0",
    info: {
      title: "Marbles & Noël",
      version: RELEASE,
      description: DESCRIPTION,
      license: { name: "MIT", identifier: "MIT" },
    },
    servers: [{ url: "/" }],
    tags: features.map(({ name, description }) => ({ name, description })),
    paths,
    components: {
      schemas: components.toSchemas(),
      securitySchemes: {
        seatToken: { type: "http", scheme: "bearer", description: "A token from `access`." },
        operatorKey: {
          type: "http",
          scheme: "bearer",
          description: "Needed wherever the server has one, as it always does on AWS.",
        },
      },
    },
  };
}

const built = new WeakMap<readonly Feature[], Promise<object>>();

/** Made from the routes that serve and the schemas that validate, so that it cannot drift from them. */
export function openApiDocument(features: readonly Feature[]): Promise<object> {
  const document = built.get(features) ?? build(features);
  built.set(features, document);
  return document;
}
