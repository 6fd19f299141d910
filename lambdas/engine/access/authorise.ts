import { say } from "../../../contract/messages.js";
import type { Access, Operation } from "../../../contract/operation.js";
import { Problem } from "../../../contract/problem.js";
import type { Message } from "../../../core/language.js";
import type { HttpRequest } from "../../http/exchange.js";
import type { SeatLock } from "../../store/repository.js";
import type { RequestContext } from "../context.js";
import { bearerToken, hashToken, isSameSecret, seatToken } from "./tokens.js";

type Seats = readonly (SeatLock | null)[];
type Signed = Partial<Pick<HttpRequest, "headers">>;

export const watchLink = ({ origin }: { readonly origin?: string }, page: string, id: string): string =>
  `${origin}/play/${page}/${id}`;

export const grant = (request: HttpRequest, page: string, id: string, seat: number, token: string): Access => ({
  seat,
  token,
  link: `${watchLink(request, page, id)}#${token}`,
});

function findSeat(seats: Seats, token: string | undefined, field: "hash" | "spent"): number | null {
  if (token === undefined) return null;
  const hash = hashToken(token);
  const seat = seats.findIndex((lock) => lock?.[field] === hash);
  return seat < 0 ? null : seat;
}

/** Null for a watcher. */
export const seatOf = (request: Signed, seats: Seats): number | null => findSeat(seats, seatToken(request), "hash");

export const isSpentInvitation = (request: Signed, seats: Seats): boolean =>
  findSeat(seats, seatToken(request), "spent") !== null;

const missingToken = (detail: Message): Problem =>
  new Problem("unauthorized", detail, { headers: { "WWW-Authenticate": "Bearer" } });

export function requireSeat(request: Signed, seats: Seats, admitsSpentInvitation = false): number {
  const token = seatToken(request);
  if (token === undefined) throw missingToken(say("noToken"));
  const seat = findSeat(seats, token, "hash");
  if (seat !== null) return seat;
  const invitedTo = findSeat(seats, token, "spent");
  if (invitedTo !== null && admitsSpentInvitation) return invitedTo;
  throw new Problem("forbidden", say(invitedTo === null ? "wrongToken" : "spentInvitation"));
}

export async function isOperator(context: RequestContext): Promise<boolean> {
  const given = bearerToken(context);
  const key = given === undefined ? undefined : await context.services.operatorKey?.();
  return given !== undefined && key !== undefined && isSameSecret(given, key);
}

async function requireOperator(context: RequestContext): Promise<void> {
  if (!context.services.operatorKey) throw new Problem("forbidden", say("noOperator"));
  if (bearerToken(context) === undefined) throw missingToken(say("noOperatorKey"));
  if (!(await isOperator(context))) throw new Problem("forbidden", say("wrongOperatorKey"));
}

/** Whether another site's page sent the request, or one that has pointed a name of its own at a private server. */
export function isFromStranger({ headers: { host, origin }, services: { ownHosts } }: RequestContext): boolean {
  const isOwn = (url: string): boolean => URL.canParse(url) && Boolean(ownHosts?.includes(new URL(url).hostname));
  return ownHosts !== undefined && !(isOwn(`http://${host}`) && (!origin || isOwn(origin)));
}

/** Enforces what a route declares, and gives the caller's seat where it asks for one. */
export async function authorise(
  context: RequestContext,
  access: Operation["access"],
  seats: Seats = [],
): Promise<number> {
  const isForOperator = access === "operator" || access === "operator-if-any";
  if (isForOperator && (access === "operator" || context.services.operatorKey)) await requireOperator(context);
  else if (isForOperator && isFromStranger(context)) throw new Problem("forbidden", say("stranger"));
  if (!access || isForOperator) return 0;
  if (access === "seat-or-operator" && seatOf(context, seats) === null && (await isOperator(context))) return 0;
  return requireSeat(context, seats, access === "invitation");
}
