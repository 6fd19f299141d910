import { ApiError, type Client } from "../../client/client.js";
import type { ReportView } from "../../contract/arena/schemas.js";
import { proxiedFetch } from "../proxy.js";
import { clientAt } from "../remote.js";
import type { Start } from "./entries.js";
import type { Referee } from "./referee.js";
import type { RunFile } from "./run-file.js";
import { ServerRun } from "./server-run.js";
import type { ArenaOptions } from "./settings.js";

/** The run that `--run` and `--token` name, or else that of the file. */
async function openRun(
  client: Client,
  file: RunFile,
  start: Start,
  { run: id, token }: ArenaOptions,
): Promise<ReportView & { token: string }> {
  if (id && token) return { ...(await client.call("GET /v1/arena/{id}", { id })), token };
  const { access, ...run } = await new ServerRun(client, file, start).open();
  return { ...run, token: access[0].token };
}

export async function serverReferee(
  server: string,
  file: RunFile,
  start: Start,
  options: ArenaOptions,
): Promise<Referee> {
  const client = clientAt(server, proxiedFetch(server));
  const run = await openRun(client, file, start, options);
  const { id, token } = run;
  return {
    run,
    look: (n) => client.call("GET /v1/arena/{id}/games/{n}", { id, n }),
    async guess(n, written, key) {
      const request = { id, n, token, body: { guess: written as string }, headers: { "Idempotency-Key": key } };
      try {
        return await client.call("POST /v1/arena/{id}/games/{n}/guesses", request);
      } catch (error) {
        // The server has counted it as an invalid guess.
        if (error instanceof ApiError && error.status === 400) return undefined;
        throw error;
      }
    },
    giveUp: (n, reason) => client.call("POST /v1/arena/{id}/games/{n}/finish", { id, n, token, body: { reason } }),
    result: async () => ({
      report: await client.call("GET /v1/arena/{id}", { id }),
      games: await client.transcripts(id),
    }),
  };
}
