import type { Language } from "../../core/language.js";
import type { HttpRequest } from "../http/exchange.js";
import type { Table } from "../store/table.js";
import type { Telemetry } from "../telemetry.js";
import type { Queue } from "./queue.js";

/** What both the API and the queue's worker need from outside. */
export interface WorkerServices {
  readonly table: Table;
  readonly queue: Queue;
  readonly telemetry: Telemetry;
  /** The most batch tasks that run at once. */
  readonly threads: number;
  /** Origins that are taken as push services, beside those of the main browsers. */
  readonly pushOrigins?: readonly string[];
  /** The time that counts, in milliseconds since the epoch. A local server's stands still while it can store nothing. */
  now(): number;
  /** How far that is behind the date. */
  lag?(): number;
}

/** Lambda and the local server differ only in what they hand the app here. */
export interface Services extends WorkerServices {
  /** Throws if the table takes no writes. It is absent on AWS, where each such check would be billed. */
  checkStore?(): Promise<void>;
  /**
   * The host names that callers may use, against DNS rebinding. It is absent where no private network lies behind the
   * server.
   */
  readonly ownHosts?: readonly string[];
  /** The origin that links name. By default the one that each caller used. */
  readonly publicUrl?: string;
  /** In points an hour, each off if absent.  */
  readonly allowances?: { readonly caller?: number; readonly total?: number };

  /** Absent if the server has no key. */
  operatorKey?(): Promise<string>;
}

/** What reading and committing need. A task from the queue has one, and so does a request. */
export interface Scope extends Partial<Pick<HttpRequest, "origin" | "headers">> {
  readonly services: WorkerServices;
  /** One instant for the whole request or task, in milliseconds since the epoch. */
  readonly now: number;
}

/** A request, as routes see it. */
export interface RequestContext extends HttpRequest {
  readonly services: Services;
  readonly now: number;
  readonly language: Language;
  /** Random, and never shown or stored. It stands in for an idempotency key that the caller did not send. */
  readonly nonce: string;

  /** The route's name. */
  readonly operation: string;
  readonly params: Readonly<Record<string, string>>;
}
