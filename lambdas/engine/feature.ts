import type { Language } from "../../core/language.js";
import type { Timer } from "../store/timers.js";
import { describeError } from "../telemetry.js";
import type { Scope, WorkerServices } from "./context.js";
import type { Resource } from "./records/resource.js";
import type { Route } from "./routes/route.js";

/** One kind of work on the queue. It may be repeated, and may stop anywhere: the next delivery takes up what is left. */
export interface Task<Message extends object = object> {
  accepts(message: object): message is Message;
  run(scope: Scope, message: Message): Promise<void>;
  /** Called with a dead letter. */
  giveUp?(scope: Scope, message: Message): Promise<void>;
  /** Queues again what is unfinished, for a server whose queue died with it. */
  resume?(scope: Scope): Promise<void>;
}

/** One game or service. The router, the OpenAPI document, the MCP tools and the site are made from a list of these. */
export interface Feature {
  /** Its segment in `/v1/…` and `/play/…`, its OpenAPI tag, and its value for `/mcp?tools=`. */
  readonly name: string;
  readonly description: string;
  readonly routes: readonly Route[];
  /** The title and the line that a chat shows under a link to its page. */
  preview?(language: Language): readonly string[];
  /** What `POST /v1/poll` gives under its name. */
  readonly polled?: Resource;
  /** Does what has fallen due. False if the timer must be kept.  */
  onTimer?(scope: Scope, timer: Timer): Promise<boolean>;
  /** Its work on the queue. It loads on first use, so that it slows no cold start of the API. */
  task?(): Promise<Task>;
}

export const tasksOf = (features: readonly Feature[]): Promise<Task[]> =>
  Promise.all(features.map((feature) => feature.task?.()).filter((task) => task !== undefined));

export interface Delivery {
  readonly message: object;

  /** Set on a dead letter: every delivery has failed, and the task should mark the work as failed. */
  readonly isDead?: boolean;
}

/** Hands a message to the task that accepts it. False if that fails. */
export async function consume(
  services: WorkerServices,
  features: readonly Feature[],
  { message, isDead }: Delivery,
): Promise<boolean> {
  const task = (await tasksOf(features)).find((each) => each.accepts(message));
  try {
    if (!task) throw new RangeError("No task accepts this message");
    await task[isDead ? "giveUp" : "run"]?.({ services, now: services.now() }, message);
    return true;
  } catch (error) {
    services.telemetry.log("error", "message failed", describeError(error));
    return false;
  }
}
