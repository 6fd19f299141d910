import pLimit from "p-limit";
import { Piscina } from "piscina";
import { createApp, endpointFinder } from "../../../lambdas/app.js";
import type { Services } from "../../../lambdas/engine/context.js";
import { FEATURES } from "../../../lambdas/features/index.js";
import type { HttpRequest, HttpResponse } from "../../../lambdas/http/exchange.js";
import { SERVER_THREAD } from "../../threads.js";
import { answerOn } from "../threads/host.js";
import { ASSETS, type LocalSettings } from "../wiring.js";
import type { LocalApp } from "./node-http.js";

export interface Dispatcher {
  readonly app: LocalApp;
  close(): Promise<void>;
}

function threadPool(minThreads: number, maxThreads: number, services: Services, workerData: LocalSettings): Dispatcher {
  const pool = new Piscina<HttpRequest, HttpResponse>({
    ...SERVER_THREAD,
    name: "serve",
    workerData,
    minThreads,
    maxThreads,
  });
  pool.on("message", (port) => answerOn(port, services));
  // Requests wait here and not in the pool, so that one whose caller has gone can be dropped when its turn comes.
  const inTurn = pLimit(maxThreads);
  return {
    app: (request, hasGone) => inTurn(() => (hasGone() ? Promise.reject(new Error("Gone")) : pool.run(request))),
    close: () => pool.destroy(),
  };
}

/**
 * On AWS every request has a Lambda to itself. Here, one that may search gets a thread to itself, running the same
 * app, and the main thread stays free for moves and views.
 */
export function createDispatcher(services: Services, settings: LocalSettings): Dispatcher {
  const app = createApp(services, FEATURES, ASSETS);
  const endpointOf = endpointFinder(FEATURES, ASSETS);
  // Two are kept ready, so that one slow request leaves another free at once.
  const searches = threadPool(2, 4, services, settings);
  // An export holds a whole job in memory, so exports take turns on one thread.
  const downloads = threadPool(0, 1, services, settings);
  return {
    app(request, hasGone) {
      const endpoint = endpointOf(request);
      if (endpoint?.response === "download") return downloads.app(request, hasGone);
      return endpoint?.searches ? searches.app(request, hasGone) : app(request);
    },
    close: async () => void (await Promise.all([searches.close(), downloads.close()])),
  };
}
