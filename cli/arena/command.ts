import type { Client } from "../../client/client.js";
import type { ArenaGameView } from "../../contract/arena/schemas.js";
import { enFormat } from "../../core/language.js";
import { progressBar } from "../progress.js";
import { proxiedFetch } from "../proxy.js";
import { clientAt } from "../remote.js";
import { printable, printJson, UserError } from "../terminal.js";
import type { Result, Start } from "./entries.js";
import { modelAt } from "./model.js";
import { openRun } from "./open-run.js";
import { reportOf } from "./outcome.js";
import { type Leftovers, OtherHistory, Player } from "./play.js";
import { RunFile } from "./run-file.js";
import { type ArenaOptions, settingsOf, startIn } from "./settings.js";
import { adviceOnCutOffs, listed, summary } from "./summary.js";

function describeRefusals(refusals: [game: string, cause: string][]): string {
  const causes = [...new Set(refusals.map(([, cause]) => cause))];
  return `the prompt of ${listed(refusals.map(([game]) => Number(game)))} is refused, and the other games are played. Add --skip-failed to count what is refused as unsolved. The cause: ${causes.slice(0, 3).join(" Also, ")}`;
}

async function play(client: Client, file: RunFile, start: Start, options: ArenaOptions): Promise<Result> {
  const { server, out, json, verbose, concurrency, key } = options;
  const { run, token } = await openRun(client, file, start, options);
  const resumption = out ? "the same command" : `--run ${run.id} --token ${token}`;
  if (server && (verbose || !json))
    console.error(`Watch at ${printable(run.watchLink)}\nIf it stops, resume with ${printable(resumption)}`);

  const progress = progressBar("Games");
  let ended = run.played;
  function afterGame({ game, status, turns }: ArenaGameView, reason?: string): void {
    const guesses = enFormat.count(turns.length, "guess", "guesses");
    if (verbose)
      console.error(
        `Game ${game}: ${status === "solved" ? "solved" : "unsolved"} after ${guesses}${reason ? ` (${reason})` : ""}`,
      );
    else progress.update(++ended, run.games);
  }
  if (!verbose) progress.update(ended, run.games);
  const player = new Player({
    client,
    run,
    token,
    file,
    concurrency,
    key,
    afterGame,
    settings: start.settings,
    ask: modelAt(options),
  });
  let left: Leftovers;
  try {
    left = await player.playOpenGames();
    const refusals = Object.entries(left.refusals).filter(([game]) => !file.earlierResult?.refusals?.[game]);
    if (refusals.length > 0 && !options.skipFailed) throw new UserError(describeRefusals(refusals));
  } catch (error) {
    if (!(error instanceof UserError) || error instanceof OtherHistory) throw error;
    const next =
      server || out ? `The run is still open: resume with ${resumption}.` : "With --out FILE, a run can be resumed.";
    throw new UserError(
      `${error.message} ${out && !file.hasReplies ? `${out} holds no reply yet, so any setting may still change.` : next}`,
    );
  } finally {
    progress.stop();
  }

  const body = { reasons: left.reasons };
  const report = await client.call("POST /v1/arena/{id}/finish", { id: run.id, body, token });
  const games = await client.transcripts(run.id);
  const result: Result = {
    type: "result",
    report: server ? report : { ...report, watchLink: null, expiresAt: null },
    scores: games.flatMap(({ score }) => score ?? []),
    games,
    refusals: left.refusals,
  };
  file.add(result);
  return result;
}

async function playSomewhere(file: RunFile, start: Start, options: ArenaOptions): Promise<Result> {
  if (options.server) return play(clientAt(options.server, proxiedFetch), file, start, options);
  const { origin, close } = await (await import("../serve/in-memory.js")).startInMemory(start.creation.seed);
  return play(clientAt(origin), file, start, options).finally(close);
}

export async function arena(options: ArenaOptions): Promise<void> {
  const settings = settingsOf(options);
  const file = await RunFile.toWrite(options.out);
  const start = startIn(file, settings, options);
  const report = reportOf(file.result ?? (await playSomewhere(file, start, options)), file);
  if (options.json) printJson(report);
  else console.log(summary(report));
  const advice = adviceOnCutOffs(report.usage?.cutOff, settings.param);
  if (advice) console[options.json ? "error" : "log"](advice);
}
