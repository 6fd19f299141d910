import { workerData } from "piscina";
import { createApp } from "../../../lambdas/app.js";
import type { Queue } from "../../../lambdas/engine/queue.js";
import { FEATURES } from "../../../lambdas/features/index.js";
import type { HttpRequest, HttpResponse } from "../../../lambdas/http/exchange.js";
import { ASSETS, localServices } from "../wiring.js";

export interface Served {
  readonly response: HttpResponse;
  /** For the main thread, which has the queue. */
  readonly sent: Parameters<Queue["send"]>[];
}

const sent: Served["sent"] = [];
const app = createApp(
  localServices(workerData, { send: async (...sending) => void sent.push(sending) }),
  FEATURES,
  ASSETS,
);

export default async (request: HttpRequest): Promise<Served> => ({
  response: await app(request),
  sent: sent.splice(0),
});
