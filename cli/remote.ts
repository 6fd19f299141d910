import { setTimeout as sleep } from "node:timers/promises";
import { ApiError, Client, type ClientOptions } from "../client/client.js";
import { printable, reasonOf } from "./terminal.js";

/** Enough to outlast a restart of the server. */
const ATTEMPTS = 7;

export const clientAt = (origin: string, fetch?: ClientOptions["fetch"]): Client =>
  new Client({
    origin,
    fetch,
    async retry(error, failures) {
      if (failures >= ATTEMPTS) return false;
      const waitMs = error.waitMs(failures);
      if (error.status === 429) console.error(`${printable(error.message)} Waiting ${Math.ceil(waitMs / 1000)} s.`);
      return sleep(waitMs, true);
    },
  });

export function describeApiError(error: unknown): string | undefined {
  if (!(error instanceof ApiError)) return undefined;
  if (error.status === 0) return `cannot reach the server: ${reasonOf(error)}`;
  const hint = error.problem?.detail.includes("operator's key") ? " Give it with --operator-key." : "";
  return `the server answered ${error.status}: ${error.problem?.detail ?? "is it a Marbles & Noël server?"}${hint}`;
}
