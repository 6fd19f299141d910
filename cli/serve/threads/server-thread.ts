import { workerData } from "piscina";
import { createApp } from "../../../lambdas/app.js";
import { consume, type Delivery } from "../../../lambdas/engine/feature.js";
import { FEATURES } from "../../../lambdas/features/index.js";
import type { HttpRequest, HttpResponse } from "../../../lambdas/http/exchange.js";
import { ASSETS, localServices } from "../wiring.js";
import { partsOfHost } from "./host.js";

const { table, queue, clock } = partsOfHost();

/** A thread does one thing at a time, and reads the clock as it begins. */
let time = { now: 0, lag: 0 };

const services = localServices(workerData, { table, queue, now: () => time.now, lag: () => time.lag });
const app = createApp(services, FEATURES, ASSETS);

export async function serve(request: HttpRequest): Promise<HttpResponse> {
  time = await clock.read();
  return app(request);
}

export async function work(delivery: Delivery): Promise<boolean> {
  time = await clock.read();
  return consume(services, FEATURES, delivery);
}
