import { MessageChannel, type MessagePort, parentPort, type Worker } from "node:worker_threads";

// The embedded table has no socket. DynamoDB's requests and replies pass between this process's threads as messages.

export interface TableRequest {
  /** Such as `GetItem`. */
  readonly operation: string;
  readonly body: string;
}

export interface TableReply {
  readonly status: number;
  readonly body: string;
}

export type TableCall = (request: TableRequest) => Promise<TableReply>;

export const TABLE_IS_DOWN: TableReply = { status: 503, body: '{"__type": "ServiceUnavailable"}' };

export function answerOn(port: MessagePort, call: TableCall): void {
  port.on(
    "message",
    async ({ id, request }: { id: number; request?: TableRequest }) =>
      request && port.postMessage({ id, reply: await call(request) }),
  );
}

/** `abandon` fails the calls under way, for when the other end has died. */
export function callerOn(port: MessagePort | Worker): { call: TableCall; abandon(): void } {
  const waiting = new Map<number, (reply: TableReply) => void>();
  let calls = 0;
  port.on("message", ({ id, reply }: { id: number; reply: TableReply }) => {
    waiting.get(id)?.(reply);
    waiting.delete(id);
  });
  return {
    call: (request) =>
      new Promise((resolve) => {
        waiting.set(++calls, resolve);
        port.postMessage({ id: calls, request });
      }),
    abandon() {
      for (const resolve of waiting.values()) resolve(TABLE_IS_DOWN);
    },
  };
}

/** For a thread of a pool. Its parent passes the port that this sends to `answerOn`. */
export function callThroughParent(): TableCall {
  const { port1, port2 } = new MessageChannel();
  parentPort?.postMessage(port2, [port2]);
  return callerOn(port1).call;
}
