import { isDeepStrictEqual } from "node:util";
import { randomKey } from "../../client/client.js";
import type { TaskVersion } from "../../core/arena/puzzle.js";
import { taskVersionOf } from "../../core/arena/run.js";
import { flagFor, randomSeed } from "../flags.js";
import { UserError } from "../terminal.js";
import type { Endpoint } from "./endpoint.js";
import { FORMATS, type Settings, type Start } from "./entries.js";
import type { RunFile } from "./run-file.js";
import { type ArenaOptions, settingsIn } from "./settings.js";

// What a command may do to the run in its file: begin it, resume it, or grow it.

/** Once a reply has been paid for, nothing that the model was asked under may change. */
function refuseChanges(out: string, known: Start, now: Settings, url: string, options: ArenaOptions): void {
  const before = settingsIn(known);
  const grows = options.games !== undefined && now.games > before.games && !now.run;
  for (const setting of Object.keys({ ...before, ...now })) {
    if (isDeepStrictEqual(before[setting], now[setting]) || (setting === "games" && grows)) continue;
    const was = JSON.stringify(before[setting]) ?? "not given";
    const is = JSON.stringify(now[setting]) ?? "not given";
    const change = was.length + is.length > 200 ? "was not the same as now" : `was ${was}, and now it is ${is}`;
    throw new UserError(
      `${out} holds a run whose ${flagFor(setting)} ${change}. Repeat that command, or choose another --out`,
    );
  }
  if (known.url !== url && !options.sameModel)
    throw new UserError(
      `${out} holds replies from ${known.url}, and --url is now ${url}. If that serves the same model, add --same-model. Otherwise choose another --out`,
    );
}

/** A run keeps the puzzles that its replies were about. */
function taskVersionFor(file: RunFile, settings: Settings): TaskVersion | undefined {
  if (settings.run) return undefined;
  return file.firstAnswered ? (file.firstAnswered.taskVersion ?? 1) : taskVersionOf(settings);
}

/** Gives the `start` to play under, and writes it unless the file's last one says the same. */
export function startIn(file: RunFile, settings: Settings, endpoint: Endpoint, options: ArenaOptions): Start {
  const known = file.starts.at(-1);
  const url = endpoint.url.origin + endpoint.url.pathname;
  const format = FORMATS[FORMATS.length - 1];
  const taskVersion = taskVersionFor(file, settings);
  if (known && file.hasReplies) refuseChanges(file.path, known, settings, url, options);

  const hasSameTask = (known?.taskVersion ?? 1) === (taskVersion ?? 1);
  const resumed = known && hasSameTask && isDeepStrictEqual(settingsIn(known), settings) ? known : undefined;
  const label = options.label?.trim() ?? (resumed || file.hasReplies ? known?.label : undefined);
  const isUpToDate = file.result || (known?.format === format && known.url === url);
  if (resumed && label === resumed.label && isUpToDate) return resumed;

  // A run that grows is a new run, on the same secrets.
  const creation = resumed?.creation ?? { id: randomKey(), seed: known?.creation.seed ?? randomSeed(), agent: label };
  const start: Start = {
    type: "start",
    format,
    startedAt: new Date().toISOString(),
    url,
    label,
    settings,
    taskVersion,
    creation,
  };
  file.add(start);
  return start;
}
