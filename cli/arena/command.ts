import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { randomKey } from "../../client/client.js";
import type { Transcript } from "../../core/arena/transcript.js";
import { enFormat } from "../../core/language.js";
import { progressBar } from "../progress.js";
import { printable, printJson, reasonOf, UserError } from "../terminal.js";
import { Agent } from "./agent.js";
import { type Endpoint, endpointOf } from "./endpoint.js";
import type { Result, Start } from "./entries.js";
import { LineFile, NotResumable } from "./line-file.js";
import { outcomeOf, withPublicMetadata } from "./outcome.js";
import { playOpenGames } from "./play.js";
import { localReferee } from "./referee.js";
import { RunFile } from "./run-file.js";
import { serverReferee } from "./server-referee.js";
import { type ArenaOptions, settingsIn, settingsOf } from "./settings.js";
import { startIn } from "./start.js";
import { summary } from "./summary.js";
import { adviceOnTokens, listed, warningsAbout } from "./warnings.js";

const RUNS_FOLDER = "arena-runs";

function newRunPath(model: string): string {
  try {
    mkdirSync(RUNS_FOLDER, { recursive: true, mode: 0o700 });
  } catch (error) {
    throw new UserError(`cannot make the folder ${RUNS_FOLDER}: ${reasonOf(error)}. Name a run file with --out`);
  }
  const time = new Date().toISOString().replace(/[-:]|\..*/g, "");
  return join(RUNS_FOLDER, `${time}-${model.replace(/[^\w.]+/g, "-").slice(-40)}-${randomKey().slice(0, 4)}.jsonl`);
}

function describeRefusals(refusals: Record<number, string>): string {
  const causes = [...new Set(Object.values(refusals))];
  return `the prompt of ${listed(Object.keys(refusals).map(Number))} is refused, and the other games are played. Add --skip-failed to count what is refused as unsolved. The cause: ${causes.slice(0, 3).join(" Also, ")}`;
}

async function play(file: RunFile, start: Start, endpoint: Endpoint, options: ArenaOptions): Promise<Result> {
  const { server, out, json, verbose, concurrency } = options;
  const resumption = out ? "the same command" : `the same command and --out ${file.path}`;
  if (!out) console.error(`The run is kept in ${file.path}. If it stops, resume with ${resumption}`);
  const referee = server ? await serverReferee(server, file, start, options) : localReferee(start);
  const { run } = referee;
  if (run.watchLink && (verbose || !json)) console.error(`Watch at ${printable(run.watchLink)}`);
  if (run.token && !out)
    console.error(printable(`On another machine, resume with --run ${run.id} --token ${run.token}`));

  const progress = progressBar("Games");
  let ended = run.games - run.openGames.length;
  function afterGame({ game, status, turns, endedBy }: Transcript): void {
    const guesses = enFormat.count(turns.length, "guess", "guesses");
    if (verbose)
      console.error(
        `Game ${game}: ${status === "solved" ? `solved after ${guesses}` : `unsolved after ${guesses} (${endedBy})`}`,
      );
    else progress.update(++ended, run.games);
  }
  if (!verbose) progress.update(ended, run.games);

  try {
    const agent = new Agent(endpoint, settingsIn(start), run, file);
    const refusals = await playOpenGames({ referee, agent, file, concurrency, afterGame });
    const refused = Object.keys(refusals).map(Number);
    // If the endpoint refused every prompt, there is nothing to score.
    if (refused.length > 0 && !file.hasReplies) throw new UserError(refusals[refused[0]]);
    if (refused.length > 0 && !options.skipFailed) throw new UserError(describeRefusals(refusals));
    for (const game of refused) afterGame(await referee.giveUp(game, "refused"));

    const { report, games } = await referee.result();
    const scores = games.map(({ score }) => score).filter((score) => score != null);
    const result: Result = {
      type: "result",
      report: withPublicMetadata(report),
      scores,
      games,
      refusals: { ...file.earlierResult?.refusals, ...refusals },
    };
    file.add(result);
    return result;
  } catch (error) {
    if (!(error instanceof UserError) || error instanceof NotResumable) throw error;
    const next = file.hasReplies
      ? `The run is still open: resume with ${resumption}.`
      : `${file.path} holds no reply yet, so any setting may still change.`;
    throw new UserError(`${error.message} ${next}`);
  } finally {
    progress.stop();
  }
}

export async function arena(options: ArenaOptions): Promise<void> {
  const endpoint = endpointOf(options);
  const settings = settingsOf(options, endpoint);
  const file = await RunFile.of(await LineFile.toWrite(options.out ?? newRunPath(options.model)));
  const start = startIn(file, settings, endpoint, options);
  const outcome = outcomeOf(file.result ?? (await play(file, start, endpoint, options)), file);
  const warnings = [...warningsAbout(outcome), ...adviceOnTokens(file.replies(), settings.param)];
  if (options.json) printJson({ ...outcome.report, runFile: file.path, warnings });
  else console.log(`${summary(outcome.report)}\n`);
  for (const warning of warnings) console[options.json ? "error" : "log"](printable(`Warning: ${warning}`));
}
