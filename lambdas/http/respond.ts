import { say } from "../../contract/messages.js";
import { PROBLEM_STATUS, Problem } from "../../contract/problem.js";
import type { Language } from "../../core/language.js";
import { NewerFormat } from "../store/format.js";
import { Unavailable } from "../unavailable.js";
import type { HttpRequest, HttpResponse, Reply } from "./exchange.js";
import { isUnchanged } from "./request.js";

/** CORS is open because no action rides on cookies, and `*` admits none: a page can only do what the tokens that it holds allow. */
const COMMON_HEADERS: Readonly<Record<string, string>> = {
  "Access-Control-Allow-Origin": "*",
  "Access-Control-Expose-Headers": "ETag, Location, Retry-After, Link, X-Request-Id",
  "X-Content-Type-Options": "nosniff",
  "Cache-Control": "private, no-cache",
  Vary: "Authorization, Accept-Language",
};

export const preflight = ({ headers }: HttpRequest): HttpResponse => ({
  status: 204,
  headers: {
    ...COMMON_HEADERS,
    "Access-Control-Allow-Methods": "GET, HEAD, POST, PUT, DELETE",
    "Access-Control-Allow-Headers": headers["access-control-request-headers"]?.replace(/[^\w, -]/g, "") ?? "*",
    "Access-Control-Max-Age": "86400",
    Vary: "Access-Control-Request-Headers",
  },
  body: "",
});

export function respond(request: HttpRequest, reply: Reply, language: Language, requestId: string): HttpResponse {
  const { status = 200, body, etag } = reply;
  const headers: Record<string, string> = {
    ...COMMON_HEADERS,
    "Content-Type": "application/json; charset=utf-8",
    "Content-Language": language,
    "X-Request-Id": requestId,
    ...(etag !== undefined && { ETag: `"${etag}"` }),
    ...reply.headers,
  };
  const isRead = request.method === "GET" || request.method === "HEAD";
  if (body === undefined || (isRead && etag !== undefined && isUnchanged(request.headers["if-none-match"], etag))) {
    const { "Content-Type": _, ...others } = headers;
    return { status: body === undefined ? status : 304, headers: others, body: "" };
  }
  if (request.method === "HEAD") return { status, headers, body: "" };
  const isRaw = typeof body === "string" || body instanceof Uint8Array;
  return { status, headers, body: isRaw ? body : `${JSON.stringify(body)}\n` };
}

export function toProblem(error: unknown): Problem {
  if (error instanceof Problem) return error;
  if (error instanceof Unavailable)
    return new Problem("unavailable", say("unavailable"), { headers: { "Retry-After": "1" } });
  if (error instanceof NewerFormat)
    return new Problem("newer_format", say("newerFormat"), { headers: { "Retry-After": "300" } });
  return new Problem("internal_error", say("internal"));
}

export const problemReply = (problem: Problem, language: Language): Reply => ({
  status: PROBLEM_STATUS[problem.code],
  body: problem.body(language),
  headers: { "Content-Type": "application/problem+json", "Cache-Control": "no-store", ...problem.extras.headers },
});
