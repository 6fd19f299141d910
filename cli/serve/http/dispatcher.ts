import pLimit from "p-limit";
import { Piscina } from "piscina";
import { endpointFinder } from "../../../lambdas/app.js";
import type { Queue } from "../../../lambdas/engine/queue.js";
import { FEATURES } from "../../../lambdas/features/index.js";
import type { App } from "../../../lambdas/http/exchange.js";
import { SERVER_THREAD, threadFile } from "../../threads.js";
import type { Host } from "../wiring.js";
import { ASSETS } from "../wiring.js";
import type { LocalApp } from "./node-http.js";
import type { Assigned, Served } from "./request-thread.js";

export interface Dispatcher {
  readonly app: LocalApp;
  close(): Promise<void>;
}

function threadPool(
  minThreads: number,
  maxThreads: number,
  queue: Queue,
  { settings: workerData, stops, connect }: Host,
): Dispatcher {
  const pool = new Piscina<Assigned, Served>({
    ...SERVER_THREAD,
    filename: threadFile("request-thread"),
    workerData,
    minThreads,
    maxThreads,
  }).on("message", connect);
  // Requests wait here and not in the pool, so that one whose caller has gone can be dropped when its turn comes.
  const inTurn = pLimit(maxThreads);
  return {
    async app(request, hasGone) {
      const { response, sent, timers } = await inTurn(() =>
        hasGone() ? Promise.reject(new Error("Gone")) : pool.run({ request, stops: stops() }),
      );
      for (const [messages, lane] of sent) await queue.send(messages, lane);
      for (const time of timers) queue.wakeAt?.(time);
      return response;
    },
    close: () => pool.destroy(),
  };
}

/**
 * On AWS every request has a Lambda to itself. Here, one that may search gets a thread to itself, running the same
 * app, and the main thread stays free for moves and views.
 */
export function createDispatcher(app: App, queue: Queue, host: Host): Dispatcher {
  const endpointOf = endpointFinder(FEATURES, ASSETS);
  // Two are kept ready, so that one slow request leaves another free at once.
  const searches = threadPool(2, 4, queue, host);
  // An export holds a whole job in memory, so exports take turns on one thread.
  const downloads = threadPool(0, 1, queue, host);
  return {
    app(request, hasGone) {
      const endpoint = endpointOf(request);
      if (endpoint?.response === "download") return downloads.app(request, hasGone);
      return endpoint?.searches ? searches.app(request, hasGone) : app(request);
    },
    close: async () => void (await Promise.all([searches.close(), downloads.close()])),
  };
}
