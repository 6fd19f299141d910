import pLimit from "p-limit";
import { ApiError, type Client, randomKey } from "../../client/client.js";
import type { ArenaGameView } from "../../contract/arena/schemas.js";
import type { Reason } from "../../core/arena/run.js";
import { UserError } from "../terminal.js";
import { digestOf, type Settings } from "./entries.js";
import { guessIn } from "./guess.js";
import { type Ask, type ChatMessage, PromptRefused, withoutKey } from "./model.js";
import type { OpenRun } from "./open-run.js";
import { BUILT_IN_TEMPLATE, fill, historyLines } from "./prompt.js";
import type { Place, RunFile } from "./run-file.js";

export const FAILURES_IN_A_ROW = 3;
const CUT_OFF = "Your last reply was cut off by the token limit, so no guess was played. Be briefer.";
const NO_CODE = "Your last reply was refused. It held no code, so no guess was played.";

export interface Setup extends OpenRun {
  readonly client: Client;
  readonly settings: Settings;
  readonly ask: Ask;
  readonly key?: string;
  readonly file: RunFile;
  readonly concurrency: number;
  afterGame(game: ArenaGameView, reason?: Reason): void;
}

/** Resuming cannot mend this. */
export class OtherHistory extends UserError {}

/** The games that were left open. */
export interface Leftovers {
  readonly reasons: { game: number; reason: Reason }[];
  /** By game, what the endpoint said of a prompt that it refuses. */
  readonly refusals: Record<number, string>;
}

/** Plays a run's open games. A reply that the file holds is played again, and never asked for twice. */
export class Player {
  private readonly leftovers: Leftovers = { reasons: [], refusals: {} };
  private readonly stopping = new AbortController();
  private readonly underWay = new Set<Promise<void>>();

  constructor(private readonly setup: Setup) {}

  /** After a failure no new turn is asked for, and the replies under way are still kept. */
  async playOpenGames(): Promise<Leftovers> {
    const { signal } = this.stopping;
    await pLimit(this.setup.concurrency).map(this.setup.run.openGames, (number) =>
      signal.aborted ? undefined : this.playGame(number).catch((error: unknown) => this.stopping.abort(error)),
    );
    signal.throwIfAborted();
    return this.leftovers;
  }

  private async playGame(number: number): Promise<void> {
    const { client, run, token, file } = this.setup;
    const at = { id: run.id, n: number };
    let game = await client.call("GET /v1/arena/{id}/games/{n}", at);
    let complaints: string[] = [];
    while (game.status === "playing" && complaints.length < FAILURES_IN_A_ROW) {
      if (this.stopping.signal.aborted) return;
      const place = { game: number, turn: game.turns.length + 1, attempt: complaints.length + 1 };
      if (!file.replyAt(place)) await this.askAt(place, game, complaints.at(-1));
      const reply = file.replyAt(place);
      if (!reply) return this.leave(game, number in this.leftovers.refusals ? "refused" : undefined);
      if (reply.history !== digestOf(historyLines(game.turns)))
        throw new OtherHistory(
          `the run's game ${number} has other turns than those that the model answered, so its reply cannot be played. Start again with another --out`,
        );
      if (reply.isCutOff) {
        complaints.push(CUT_OFF);
        continue;
      }
      try {
        // A missing guess is sent too, since the report counts it as invalid.
        const headers = { "Idempotency-Key": reply.id };
        game = await client.call("POST /v1/arena/{id}/games/{n}/guesses", {
          ...at,
          body: { guess: reply.guess as string },
          token,
          headers,
        });
        complaints = [];
      } catch (error) {
        if (!(error instanceof ApiError && error.status === 400)) throw error;
        complaints.push(reply.guess === null ? NO_CODE : `Your last reply was refused. ${error.message}`);
      }
    }
    const reason = complaints.every((complaint) => complaint === CUT_OFF) ? "cut-off" : "no-code";
    this.leave(game, game.status === "playing" ? reason : undefined);
  }

  private leave(game: ArenaGameView, reason?: Reason): void {
    if (reason) this.leftovers.reasons.push({ game: game.game, reason });
    this.setup.afterGame(game, reason);
  }

  /** Adds a reply to the file, unless the game is to stay as it is. */
  private async askAt(place: Place, game: ArenaGameView, complaint?: string): Promise<void> {
    const { file } = this.setup;
    // Growing a run reopens no game that it had closed.
    if (place.game <= (file.earlierResult?.scores.length ?? 0)) {
      const refusal = file.earlierResult?.refusals?.[place.game];
      if (refusal) this.leftovers.refusals[place.game] = refusal;
      return;
    }
    const asking = this.exchange(place, game, complaint);
    this.underWay.add(asking);
    try {
      await asking.finally(() => this.underWay.delete(asking));
    } catch (error) {
      if (!(error instanceof PromptRefused)) throw error;
      // Until some request succeeds, the fault may lie in the settings and not in this prompt.
      if (!file.hasReplies) await Promise.allSettled(this.underWay);
      if (!file.hasReplies) throw error;
      this.leftovers.refusals[place.game] = error.message;
    }
  }

  /** The prompt is made afresh from the server's record, so that a resumed game goes on as if it had never stopped. */
  private async exchange(place: Place, { turns }: ArenaGameView, complaint?: string): Promise<void> {
    const { file, run, ask, key, settings } = this.setup;
    const { system, prompt: template = BUILT_IN_TEMPLATE, conversation } = settings;
    const prompt = [fill(template, run, turns), complaint].filter(Boolean).join("\n\n");
    const earlier = (conversation ? file.replies(place.game) : []).flatMap(({ words }): ChatMessage[] => {
      const said = words();
      // Some providers refuse an empty message.
      return [
        { role: "user", content: said.prompt },
        { role: "assistant", content: said.text || "…" },
      ];
    });
    const opening: ChatMessage[] = system ? [{ role: "system", content: fill(system, run, turns) }] : [];
    const reply = await ask([...opening, ...earlier, { role: "user", content: prompt }], this.stopping.signal);
    const played = turns.map(({ guess }) => guess);
    file.add({
      type: "reply",
      ...place,
      id: randomKey(),
      at: new Date().toISOString(),
      history: digestOf(historyLines(turns)),
      prompt,
      ...reply,
      text: withoutKey(reply.text, key),
      thinking: withoutKey(reply.thinking, key),
      guess: (reply.isCutOff ? undefined : guessIn(reply.text, run.length, played)) ?? null,
    });
  }
}
