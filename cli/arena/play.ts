import pLimit from "p-limit";
import type { Transcript } from "../../core/arena/transcript.js";
import type { Agent } from "./agent.js";
import { reasonToGiveUp } from "./attempts.js";
import { digestOf } from "./entries.js";
import { NotResumable } from "./line-file.js";
import { PromptRefused } from "./model.js";
import { historyLines } from "./prompt.js";
import type { Referee } from "./referee.js";
import type { Reply, RunFile } from "./run-file.js";

interface Setup {
  readonly referee: Referee;
  readonly agent: Agent;
  readonly file: RunFile;
  readonly concurrency: number;
  afterGame(game: Transcript): void;
}

/** Plays one game as far as it goes. A reply that the file holds is played again, and never asked for twice. */
async function playGame({ referee, agent, file }: Setup, number: number, stop: AbortSignal): Promise<Transcript> {
  let game = await referee.look(number);
  let failures: Reply[] = [];
  while (game.status === "playing") {
    stop.throwIfAborted();
    const reason = reasonToGiveUp(referee.run, failures);
    if (reason) return referee.giveUp(number, reason);
    const place = { game: number, turn: game.turns.length + 1, attempt: failures.length + 1 };
    // Growing a run reopens no game that it had closed.
    const wasClosed = number <= (file.earlierResult?.scores.length ?? 0);
    if (wasClosed && !file.replyAt(place))
      return referee.giveUp(number, file.earlierResult?.refusals?.[number] ? "refused" : undefined);

    const reply = file.replyAt(place) ?? (await agent.replyTo(place, game, stop));
    if (reply.history !== digestOf(historyLines(game)))
      throw new NotResumable(
        `the run's game ${number} has other turns than those that the model answered, so its reply cannot be played. Start again with another --out`,
      );
    // A missing guess goes to the referee too, since the report counts it as invalid.
    const played = reply.isCutOff ? undefined : await referee.guess(number, reply.guess, reply.id);
    game = played ?? game;
    failures = played ? [] : [...failures, reply];
  }
  return game;
}

/**
 * Gives the games that are still open, each with what the endpoint said of its prompt. After any other failure no new
 * turn is asked for, and the replies under way are still kept.
 */
export async function playOpenGames(setup: Setup): Promise<Record<number, string>> {
  const refusals: Record<number, string> = {};
  const stopping = new AbortController();
  await pLimit(setup.concurrency).map(setup.referee.run.openGames, async (number) => {
    try {
      stopping.signal.throwIfAborted();
      setup.afterGame(await playGame(setup, number, stopping.signal));
    } catch (error) {
      if (error instanceof PromptRefused) refusals[number] = error.message;
      else stopping.abort(error);
    }
  });
  stopping.signal.throwIfAborted();
  return refusals;
}
