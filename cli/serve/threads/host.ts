import { MessageChannel, type MessagePort, parentPort } from "node:worker_threads";
import type { Services } from "../../../lambdas/engine/context.js";
import { Unavailable } from "../../../lambdas/unavailable.js";

// The main thread has the table, the queue and the clock. The others call their methods by message.

const partsOf = ({ table, queue, now, lag }: Services) => ({
  table,
  queue,
  clock: { read: async () => ({ now: now(), lag: lag?.() ?? 0 }) },
});

type Parts = ReturnType<typeof partsOf>;

interface Call {
  readonly id: number;
  readonly part: keyof Parts;
  readonly method: string;
  readonly args: unknown[];
}

export function answerOn(port: MessagePort, services: Services): void {
  const parts = partsOf(services);
  port.on("message", async ({ id, part, method, args }: Call) => {
    try {
      port.postMessage({ id, result: await Reflect.get(parts[part], method).apply(parts[part], args) });
    } catch (error) {
      port.postMessage({ id, error });
    }
  });
}

/** For a thread of a pool. Its parent passes the port that this sends to `answerOn`. */
export function partsOfHost(): Parts {
  const { port1, port2 } = new MessageChannel();
  parentPort?.postMessage(port2, [port2]);
  const waiting = new Map<number, (reply: { result?: unknown; error?: Error }) => void>();
  port1.on("message", (reply) => waiting.get(reply.id)?.(reply));
  let calls = 0;
  const call = (part: keyof Parts, method: string, args: unknown[]): Promise<unknown> =>
    new Promise((resolve, reject) => {
      const id = ++calls;
      waiting.set(id, ({ result, error }) => {
        waiting.delete(id);
        if (error) reject(new Unavailable("store", error.cause));
        else resolve(result);
      });
      port1.postMessage({ id, part, method, args } satisfies Call);
    });
  const remote = <Part extends keyof Parts>(part: Part): Parts[Part] =>
    new Proxy({} as Parts[Part], {
      get:
        (_, method: string) =>
        (...args: unknown[]) =>
          call(part, method, args),
    });
  return { table: remote("table"), queue: remote("queue"), clock: remote("clock") };
}
