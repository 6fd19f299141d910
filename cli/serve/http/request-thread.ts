import { workerData } from "piscina";
import type { Stop } from "../../../core/match.js";
import { createApp } from "../../../lambdas/app.js";
import type { Queue } from "../../../lambdas/engine/queue.js";
import { FEATURES } from "../../../lambdas/features/index.js";
import type { HttpRequest, HttpResponse } from "../../../lambdas/http/exchange.js";
import { ASSETS, localServices } from "../wiring.js";

export interface Assigned {
  readonly request: HttpRequest;
  readonly stops: readonly Stop[];
}

export interface Served {
  readonly response: HttpResponse;
  /** For the main thread, which has the queue. */
  readonly sent: Parameters<Queue["send"]>[];
  readonly timers: number[];
}

const sent: Served["sent"] = [];
const timers: number[] = [];
const queue: Queue = { send: async (...sending) => void sent.push(sending), wakeAt: (time) => timers.push(time) };
let knownStops: Assigned["stops"] = [];
const app = createApp({ ...localServices(workerData, queue), stops: () => knownStops }, FEATURES, ASSETS);

export default async ({ request, stops }: Assigned): Promise<Served> => {
  knownStops = stops;
  return { response: await app(request), sent: sent.splice(0), timers: timers.splice(0) };
};
