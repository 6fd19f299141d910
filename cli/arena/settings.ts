import { isDeepStrictEqual } from "node:util";
import * as z from "zod";
import { randomKey } from "../../client/client.js";
import type { BodyOf } from "../../client/types.js";
import { metadata, newRun, runOf } from "../../contract/arena/input.js";
import { name } from "../../contract/fields.js";
import { validate } from "../../contract/validate.js";
import { flagFor, randomSeed } from "../flags.js";
import { UserError } from "../terminal.js";
import { withoutCredentials } from "./credentials.js";
import type { Endpoint, EndpointFlags } from "./endpoint.js";
import { digestOf, FORMATS, type Settings, type Start } from "./entries.js";
import { readTemplate } from "./prompt.js";
import type { RunFile } from "./run-file.js";

export interface ArenaOptions extends EndpointFlags {
  readonly games?: string;
  readonly seed?: string;
  readonly length?: string;
  readonly base?: string;
  readonly maxGuesses?: string;
  readonly system?: string;
  readonly prompt?: string;
  readonly conversation?: boolean;
  readonly label?: string;
  readonly skipFailed?: boolean;
  readonly sameModel?: boolean;
  readonly concurrency: number;
  readonly server?: string;
  readonly run?: string;
  readonly token?: string;
  readonly out?: string;
  readonly json?: boolean;
  readonly verbose?: boolean;
}

const nameOf = (model: string): string => [...model].slice(-200).join("");

/** Names a prompt of the user's own, also in a run's metadata, which is too small to hold it. */
export const promptDigest = ({ system, prompt, conversation }: Settings): string | undefined =>
  system || prompt || conversation ? digestOf([JSON.stringify([system, prompt, conversation])]) : undefined;

function metadataOf(settings: Settings): object | undefined {
  const [params, prompt] = [settings.param, promptDigest(settings)];
  return params || prompt ? { params, prompt } : undefined;
}

/** The body that creates a start's run. With the same key it must be the same, to lead to the same run. */
export function creationBody({ settings, creation }: Start, seed = settings.seed): BodyOf<"POST /v1/arena"> {
  const { model, games, length, base, maxGuesses } = settings;
  return {
    agent: creation.agent ?? nameOf(model),
    games,
    seed,
    length,
    base,
    maxGuesses,
    metadata: metadataOf(settings),
  };
}

/** Checks the flags, reads the prompt's files and fills in the defaults. */
export function settingsOf(options: ArenaOptions, { params }: Endpoint): Settings {
  const param = withoutCredentials(params);
  const { model, games, seed, length, base, maxGuesses, server, run, conversation, label } = options;
  if (!run !== !options.token) throw new UserError("--run and --token go together");
  if (server && /[@?]/.test(server)) throw new UserError("--server takes no password and no query");
  if (run && !server) throw new UserError("--run needs --server, where that run is kept");
  validate(z.object({ model: name(200), label: name(200).optional() }), { model: nameOf(model), label });
  const [system, prompt] = (["system", "prompt"] as const).map(
    (flag) => options[flag] && readTemplate(`--${flag}`, options[flag]),
  );
  const { agent: _, ...asked } = validate(newRun, { games, seed, length, base, maxGuesses });
  const settings = {
    model,
    ...asked,
    games: runOf({ ...asked, agent: "" }, "").games,
    param,
    server,
    run,
    system,
    prompt,
    conversation,
  };
  validate(z.object({ param: metadata.optional() }), { param: metadataOf(settings) });
  if (prompt && !/\{\{\s*history/.test(`${system}${prompt}`))
    console.error("warning: the prompt has no {{history}}, so the model never sees an answer.");
  return JSON.parse(JSON.stringify(settings));
}

/** Earlier releases stored credentials among the parameters. */
export const settingsIn = ({ settings }: Start): Settings =>
  JSON.parse(JSON.stringify({ ...settings, param: withoutCredentials(settings.param) }));

function refuseChanges(out: string, before: Settings, now: Settings, { games }: ArenaOptions): void {
  const grows = games !== undefined && now.games > before.games && !now.run;
  const changed = Object.keys({ ...before, ...now }).find(
    (setting) => !isDeepStrictEqual(before[setting], now[setting]) && !(setting === "games" && grows),
  );
  if (changed === undefined) return;
  const [was, is] = [before, now].map((each) => JSON.stringify(each[changed]) ?? "not given");
  const change = was.length + is.length > 200 ? "was not the same as now" : `was ${was}, and now it is ${is}`;
  throw new UserError(
    `${out} holds a run whose ${flagFor(changed)} ${change}. Repeat that command, or choose another --out`,
  );
}

/** Writes a `start`, unless the file's last one says the same. A run that grows is a new run, on the same secrets. */
export function startIn(file: RunFile, settings: Settings, endpoint: Endpoint, options: ArenaOptions): Start {
  const known = file.starts.at(-1);
  const url = endpoint.url.origin + endpoint.url.pathname;
  if (known && file.hasReplies) {
    refuseChanges(file.path, settingsIn(known), settings, options);
    if (known.url !== url && !options.sameModel)
      throw new UserError(
        `${file.path} holds replies from ${known.url}, and --url is now ${url}. If that serves the same model, add --same-model. Otherwise choose another --out`,
      );
  }
  const isSameRun = known && isDeepStrictEqual(settingsIn(known), settings);
  const label = options.label?.trim() ?? (isSameRun || file.hasReplies ? known?.label : undefined);
  const format = FORMATS[1];
  if (isSameRun && label === known.label && ((known.format === format && known.url === url) || file.result))
    return known;

  const creation = isSameRun
    ? known.creation
    : { id: randomKey(), seed: known?.creation.seed ?? randomSeed(), agent: label };
  const start: Start = {
    type: "start",
    format,
    startedAt: new Date().toISOString(),
    url,
    label,
    settings,
    creation,
  };
  file.add(start);
  return start;
}
