import { randomUUID } from "node:crypto";
import { say } from "../contract/messages.js";
import { PROBLEM_STATUS, Problem } from "../contract/problem.js";
import { charge, pointsForSending } from "./engine/access/allowance.js";
import type { RequestContext, Services } from "./engine/context.js";
import type { Feature } from "./engine/feature.js";
import type { Route } from "./engine/routes/route.js";
import { MAX_BODY_BYTES } from "./http/body.js";
import type { App, HttpRequest, Reply } from "./http/exchange.js";
import { languageOf } from "./http/request.js";
import { preflight, problemReply, respond, toProblem } from "./http/respond.js";
import { type Found, routerFor } from "./http/router.js";
import type { Assets } from "./site/assets.js";
import { pageForUnknown, type Site, sitePages } from "./site/pages.js";
import { describeError } from "./telemetry.js";

export type Endpoint = Pick<Route, "name" | "method" | "path" | "status" | "searches" | "response" | "serve">;

async function openApi(context: RequestContext, features: readonly Feature[]): Promise<Reply> {
  const body = `${JSON.stringify(await (await import("./openapi/document.js")).openApiDocument(features))}\n`;
  await charge(context, pointsForSending(body.length));
  return { body };
}

/** The documented API, then what is served beside it. The larger parts load on first use, and slow no cold start. */
const endpointsOf = (features: readonly Feature[], assets: Assets): Endpoint[] => [
  ...features.flatMap(({ routes }) => routes),
  ...sitePages({ features, assets }),
  { name: "openapi", method: "GET", path: "/openapi.json", serve: (context) => openApi(context, features) },
  {
    name: "mcp",
    method: "POST",
    path: "/mcp",
    searches: true,
    serve: async (context) =>
      (await import("./mcp/endpoint.js")).serveMcp(
        (services) => createApp(services, features, assets),
        features,
        context,
      ),
  },
];

/** Tells which endpoint a request is for, so that a local server can choose a thread for it. */
export function endpointFinder(
  features: readonly Feature[],
  assets: Assets,
): (request: HttpRequest) => Endpoint | undefined {
  const findEndpoint = routerFor(endpointsOf(features, assets));
  return (request) => {
    const match = findEndpoint(request);
    return match instanceof Problem ? undefined : match.target;
  };
}

function orMissingPage(match: Found<Endpoint> | Problem, request: HttpRequest, site: Site): Found<Endpoint> | Problem {
  const target = match instanceof Problem && match.code === "not_found" && pageForUnknown(site, request);
  return target ? { target, params: {} } : match;
}

export function createApp(services: Services, features: readonly Feature[], assets: Assets): App {
  const { telemetry } = services;
  const findEndpoint = routerFor(endpointsOf(features, assets));
  return async (received) => {
    const request = { ...received, origin: services.publicUrl ?? received.origin };
    if (request.method === "OPTIONS") return preflight(request);
    const started = performance.now();
    const requestId = request.id ?? randomUUID();
    const language = languageOf(request.headers["accept-language"]);
    const match = orMissingPage(findEndpoint(request), request, { features, assets });
    // The route's pattern and not its path, since an id lets anyone watch.
    const line = { requestId, method: request.method, route: match instanceof Problem ? undefined : match.target.path };
    const ms = (): number => Math.round(performance.now() - started);
    try {
      if (match instanceof Problem) throw match;
      if (request.body.length > MAX_BODY_BYTES) throw new Problem("too_large", say("tooLarge", MAX_BODY_BYTES / 1024));
      const { target, params } = match;
      const context = {
        ...request,
        services,
        language,
        params,
        operation: target.name,
        now: services.now(),
        nonce: randomUUID(),
      };
      const response = respond(
        request,
        { status: target.status, ...(await target.serve(context)) },
        language,
        requestId,
      );

      telemetry.log("info", "request", { ...line, status: response.status, ms: ms() });
      return response;
    } catch (error) {
      const problem = toProblem(error);
      const status = PROBLEM_STATUS[problem.code];
      if (problem.code === "unavailable") telemetry.count("Unavailable");
      const fields = { ...line, status, ms: ms(), code: problem.code };
      if (status < 500) telemetry.log("info", "request", fields);
      else telemetry.log("error", "request", { ...fields, ...describeError(error) });
      return respond(request, problemReply(problem, language), language, requestId);
    }
  };
}
