import { existsSync } from "node:fs";
import { FORMATS, type Result } from "../arena/entries.js";
import { LineFile } from "../arena/line-file.js";
import { type Outcome, outcomeOf, withPublicMetadata } from "../arena/outcome.js";
import { BUILT_IN_TEMPLATE } from "../arena/prompt.js";
import { RunFile } from "../arena/run-file.js";
import { promptDigest, settingsIn } from "../arena/settings.js";
import { proxiedFetch } from "../proxy.js";
import { clientAt } from "../remote.js";
import { UserError } from "../terminal.js";

export interface Prompt {
  /** The same for the same prompt. */
  readonly name: string;
  readonly system: string | null;
  /** Null where it was not recorded. */
  readonly template: string | null;
  readonly conversation: boolean | null;
}

export interface FinishedRun extends Outcome {
  readonly source: string;
  readonly model: string | null;
  readonly params: Record<string, unknown>;
  /** Null for a run that is known only by its link, and that names no prompt. */
  readonly prompt: Prompt | null;
  readonly file?: RunFile;
}

async function runAt(link: URL): Promise<FinishedRun> {
  // Without its fragment, which is a token.
  const source = link.origin + link.pathname;
  const id = /\/arena\/([\da-z]{25})/.exec(link.pathname)?.[1];
  if (!id) throw new UserError(`${source} is not a run's link, which has /play/arena/ and then its id`);
  const client = clientAt(link.origin, proxiedFetch(link.origin));
  const report = await client.call("GET /v1/arena/{id}", { id });

  if (report.status !== "done")
    throw new UserError(`${source} is not done: ${report.played} of its ${report.games} games have ended`);
  const games = await client.transcripts(id);
  const scores = games.map(({ score }) => score).filter((score) => score != null);
  const result: Result = { type: "result", report, games, scores };
  const { params, prompt } = Object(withPublicMetadata(report).metadata);
  return {
    source,
    ...outcomeOf(result),
    model: null,
    params: { ...(typeof params === "object" && params) },
    prompt: typeof prompt === "string" ? { name: prompt, system: null, template: null, conversation: null } : null,
  };
}

async function runIn(source: string): Promise<FinishedRun> {
  const file = await RunFile.of(LineFile.toRead(source));
  // A run that is being grown still has the result of its first games.
  const { starts, earlierResult, result = earlierResult } = file;
  if (!result) throw new UserError(`${source} is not done. Repeat its arena command to finish it`);
  const settings = settingsIn(starts[starts.length - 1]);
  const { model, param = {}, system = null, prompt = BUILT_IN_TEMPLATE, conversation = false } = settings;
  // Format 1 had one prompt, in other words than today's.
  const builtIn = new Set(
    file.replies().map(({ format }) => (format === FORMATS[0] ? "built-in (1.1.0)" : "built-in")),
  );
  const name = promptDigest(settings) ?? ([...builtIn].sort().reverse().join(", then ") || "built-in");
  const template = name === "built-in (1.1.0)" ? null : prompt;
  return {
    source,
    file,
    ...outcomeOf(result, file),
    model,
    params: param,
    prompt: { name, system, template, conversation },
  };
}

/** From a run file, or from a run's link. */
export async function loadRun(source: string): Promise<FinishedRun> {
  if (/^https?:\/\//i.test(source) && URL.canParse(source)) return runAt(new URL(source));
  if (!existsSync(source)) throw new UserError(`${source} is neither a file nor a link that begins with http`);
  return runIn(source);
}

const MUST_AGREE = ["task", "taskVersion", "seed", "length", "base", "maxGuesses"] as const;

/** Only runs that met the same secrets under the same limit can be compared game by game. */
export function checkComparable([first, ...others]: readonly FinishedRun[]): void {
  for (const other of others) {
    const differences = MUST_AGREE.filter((name) => first.report[name] !== other.report[name]).map(
      (name) => `${name} (${JSON.stringify(first.report[name])} and ${JSON.stringify(other.report[name])})`,
    );
    if (differences.length > 0)
      throw new UserError(`${first.source} and ${other.source} differ in ${differences.join(", ")}`);
  }
}
