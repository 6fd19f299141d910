import { ApiError, type Client } from "../../client/client.js";
import type { WithAccess } from "../../client/types.js";
import type { ReportView } from "../../contract/arena/schemas.js";
import { UserError } from "../terminal.js";
import type { Start } from "./entries.js";
import type { RunFile } from "./run-file.js";
import { creationBody } from "./settings.js";

/**
 * Finds on a server the run that a run file describes. The file holds no token: it holds the run's idempotency key,
 * and sending the same creation again gives the same run and token. The danger is a server that has lost its data,
 * where that would make a new run with other secrets. Each step here therefore also checks that it has not.
 */
export class ServerRun {
  constructor(
    private readonly client: Client,
    private readonly file: RunFile,
    private readonly start: Start,
  ) {}

  /** Creates the run of the file's last `start`, or finds it again. */
  async open(): Promise<WithAccess<ReportView>> {
    const { file, start } = this;
    if (file.runId && file.hasReplies) await this.mustExist(this.client.call("GET /v1/arena/{id}", { id: file.runId }));

    const firstStart = file.firstAnswered ?? start;
    const hasGrown = firstStart.creation.id !== start.creation.id;
    const run = hasGrown
      ? await this.create(start, start.settings.seed ?? (await this.seedOf(firstStart)))
      : await this.findAgain(start);
    if (!file.runId) file.add({ type: "run", id: run.id });
    return run;
  }

  /** The body must be the same each time, so it is that of the first `start` that has the key. */
  private create({ creation }: Start, seed?: string): Promise<WithAccess<ReportView>> {
    const first = this.file.starts.find((each) => each.creation.id === creation.id) ?? this.start;
    const request = { body: creationBody(first, seed), headers: { "Idempotency-Key": creation.id } };
    return this.mustExist(this.client.call("POST /v1/arena", request));
  }

  /** A file of format 1 has no run's id. There, a loss shows as a run with no guess though the file is past a first turn. */
  private async findAgain(start: Start): Promise<WithAccess<ReportView>> {
    const run = await this.create(start);
    if (run.guesses === 0 && this.file.replies().some(({ turn }) => turn > 1)) throw this.lost();
    return run;
  }

  /** The seed of the run that this one has grown from. A server tells it only once that run is over, so it is ended. */
  private async seedOf(earlier: Start): Promise<string> {
    if (this.file.earlierResult) return this.file.earlierResult.report.seed ?? "";
    const { id, access } = await this.findAgain(earlier);
    const { seed } = await this.client.call("POST /v1/arena/{id}/finish", { id, body: {}, token: access[0].token });
    return seed ?? "";
  }

  /** Until the server is known to have held the run, a 404 more likely means a wrong `--server`. */
  private async mustExist<Reply>(reply: Promise<Reply>): Promise<Reply> {
    try {
      return await reply;
    } catch (error) {
      const wasHeld = this.file.hasReplies || this.file.runId !== undefined;
      throw error instanceof ApiError && error.status === 404 && wasHeld ? this.lost() : error;
    }
  }

  private lost(): UserError {
    return new UserError(
      `${this.start.settings.server} has lost this run, so its replies cannot be played on the secrets that they answered. Restore the server's data, or start again with another --out`,
    );
  }
}
