import { generateCookie } from "hono/cookie";
import { parse } from "hono/utils/cookie";
import { MOST_COOKIE_CHARACTERS } from "../../contract/limits.js";
import { say } from "../../contract/messages.js";
import { invalid } from "../../contract/problem.js";
import type { HttpRequest, Reply } from "../http/exchange.js";

// Safari deletes all that a site's scripts have stored after a week with no visit, but not a cookie that its server set.
// So the page leaves a copy of its tokens in one. The server only hands it back, and no other path is sent it.

export const SEATS_PATH = "/seats";
/** The longest that browsers allow. */
const KEPT_SECONDS = 400 * 86_400;
const HEADERS = { "Content-Type": "text/plain", "Cache-Control": "no-store" };

/** Servers on one host share their cookies, whatever their ports. */
const nameAt = (origin: string): string => `seats${new URL(origin).port}`;

function headersToKeep(seats: string, { origin, headers }: HttpRequest): Record<string, string> {
  const secure = headers.origin?.startsWith("https:");
  const attributes = { path: SEATS_PATH, httpOnly: true, sameSite: "Strict", secure, maxAge: KEPT_SECONDS } as const;
  return { ...HEADERS, "Set-Cookie": generateCookie(nameAt(origin), seats, attributes) };
}

/** A POST, since a CDN may keep the reply to a GET and give it to the next visitor. It also renews the cookie. */
export async function readSeats(request: HttpRequest): Promise<Reply> {
  const seats = parse(request.headers.cookie ?? "")[nameAt(request.origin)] ?? "";
  return { body: seats, headers: seats === "" ? HEADERS : headersToKeep(seats, request) };
}

/** A PUT, which another site's page cannot send with cookies. */
export async function keepSeats(request: HttpRequest): Promise<Reply> {
  const seats = new TextDecoder().decode(request.body);
  if (seats.length > MOST_COOKIE_CHARACTERS || /[^\w.~-]/.test(seats))
    throw invalid("body", say("characters", 0, MOST_COOKIE_CHARACTERS));
  return { status: 204, headers: headersToKeep(seats, request) };
}
