import { isDeepStrictEqual } from "node:util";
import { randomKey } from "../../client/client.js";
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
    const [was, is] = [before, now].map((each) => JSON.stringify(each[setting]) ?? "not given");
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

/** Gives the `start` to play under, and writes it unless the file's last one says the same. */
export function startIn(file: RunFile, settings: Settings, endpoint: Endpoint, options: ArenaOptions): Start {
  const known = file.starts.at(-1);
  const [url, format] = [endpoint.url.origin + endpoint.url.pathname, FORMATS[FORMATS.length - 1]];
  if (known && file.hasReplies) refuseChanges(file.path, known, settings, url, options);

  const resumed = known && isDeepStrictEqual(settingsIn(known), settings) ? known : undefined;
  const label = options.label?.trim() ?? (resumed || file.hasReplies ? known?.label : undefined);
  const isUpToDate = file.result || (known?.format === format && known.url === url);
  if (resumed && label === resumed.label && isUpToDate) return resumed;

  // A run that grows is a new run, on the same secrets.
  const creation = resumed?.creation ?? { id: randomKey(), seed: known?.creation.seed ?? randomSeed(), agent: label };
  const start: Start = { type: "start", format, startedAt: new Date().toISOString(), url, label, settings, creation };
  file.add(start);
  return start;
}
