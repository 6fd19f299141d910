import { ApiError, type Client } from "../../client/client.js";
import type { WithAccess } from "../../client/types.js";
import type { ReportView } from "../../contract/arena/schemas.js";
import { proxiedFetch } from "../proxy.js";
import { clientAt } from "../remote.js";
import { UserError } from "../terminal.js";
import type { Start } from "./entries.js";
import type { Referee } from "./referee.js";
import type { RunFile } from "./run-file.js";
import { type ArenaOptions, creationBody } from "./settings.js";

interface OpenRun {
  readonly run: ReportView;
  readonly token: string;
}

const lostRun = (server?: string): UserError =>
  new UserError(
    `${server} has lost this run, so its replies cannot be played on the secrets that they answered. Restore the server's data, or start again with another --out`,
  );

/** Until the server has been known to hold the run, a 404 more likely means a wrong `--server`. */
const explainLoss =
  (file: RunFile, { settings }: Start) =>
  (error: unknown): never => {
    const isLost = error instanceof ApiError && error.status === 404 && (file.hasReplies || file.runId);
    throw isLost ? lostRun(settings.server) : error;
  };

/** The same key and body give the same run and token again, so the body is that of the first `start` with the key. */
function create(client: Client, file: RunFile, start: Start, seed?: string): Promise<WithAccess<ReportView>> {
  const first = file.starts.find(({ creation }) => creation.id === start.creation.id) ?? start;
  return client
    .call("POST /v1/arena", { body: creationBody(first, seed), headers: { "Idempotency-Key": start.creation.id } })
    .catch(explainLoss(file, start));
}

const isUntouched = ({ guesses }: ReportView, file: RunFile): boolean =>
  guesses === 0 && file.replies().some(({ turn }) => turn > 1);

/** The seed for a run that has grown on a server. A server tells a run's seed only once that run is over. */
async function inheritedSeed(client: Client, file: RunFile, origin: Start): Promise<string> {
  if (file.earlierResult) return file.earlierResult.report.seed ?? "";
  const { id, access, ...first } = await create(client, file, origin);
  if (isUntouched({ id, ...first }, file)) throw lostRun(origin.settings.server);
  return (await client.call("POST /v1/arena/{id}/finish", { id, body: {}, token: access[0].token })).seed ?? "";
}

/** Creates the run of the file's last `start`, or finds it again. */
async function openRun(client: Client, file: RunFile, start: Start, options: ArenaOptions): Promise<OpenRun> {
  const { server, run: id, token } = options;

  if (id && token) return { run: await client.call("GET /v1/arena/{id}", { id }), token };
  // Creating it again would hide the loss, behind the same id.
  if (file.runId && file.hasReplies)
    await client.call("GET /v1/arena/{id}", { id: file.runId }).catch(explainLoss(file, start));
  const origin = file.firstAnswered ?? start;
  const hasGrown = origin.creation.id !== start.creation.id;
  const seed = start.settings.seed ?? (hasGrown ? await inheritedSeed(client, file, origin) : undefined);
  const { access, ...run } = await create(client, file, start, seed);

  // Format 1 did not note the run's id.
  if (!hasGrown && isUntouched(run, file)) throw lostRun(server);
  if (!file.runId) file.add({ type: "run", id: run.id });
  return { run, token: access[0].token };
}

export async function serverReferee(
  server: string,
  file: RunFile,
  start: Start,
  options: ArenaOptions,
): Promise<Referee> {
  const client = clientAt(server, proxiedFetch(server));
  const { run, token } = await openRun(client, file, start, options);
  const { id } = run;
  return {
    run: { ...run, token },
    look: (n) => client.call("GET /v1/arena/{id}/games/{n}", { id, n }),
    guess: (n, written, key) =>
      client
        .call("POST /v1/arena/{id}/games/{n}/guesses", {
          id,
          n,
          token,
          body: { guess: written as string },
          headers: { "Idempotency-Key": key },
        })
        .catch((error: unknown) =>
          error instanceof ApiError && error.status === 400 ? undefined : Promise.reject(error),
        ),
    giveUp: (n, reason) => client.call("POST /v1/arena/{id}/games/{n}/finish", { id, n, token, body: { reason } }),
    result: async () => ({
      report: await client.call("GET /v1/arena/{id}", { id }),
      games: await client.transcripts(id),
    }),
  };
}
