import * as z from "zod";
import type { BodyOf } from "../../client/types.js";
import { metadata, newRun, runOf } from "../../contract/arena/input.js";
import { name } from "../../contract/fields.js";
import { validate } from "../../contract/validate.js";
import { UserError } from "../terminal.js";
import { withoutCredentials } from "./credentials.js";
import type { Endpoint, EndpointFlags } from "./endpoint.js";
import { digestOf, type Settings, type Start } from "./entries.js";
import { readTemplate } from "./prompt.js";

export interface ArenaOptions extends EndpointFlags {
  readonly task?: string;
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
  const params = settings.param;
  const prompt = promptDigest(settings);
  return params || prompt ? { params, prompt } : undefined;
}

/** The body that creates a start's run. With the same key it must be the same, to lead to the same run. */
export function creationBody(start: Start, seed = start.settings.seed): BodyOf<"POST /v1/arena"> {
  const { settings, creation } = start;
  const { model, games, length, base, maxGuesses } = settings;
  // Earlier releases sent no task.
  const task = settings.task === "play" ? undefined : settings.task;
  return {
    agent: creation.agent ?? nameOf(model),
    task,
    games,
    seed,
    length,
    base,
    maxGuesses,
    metadata: metadataOf(settings),
    taskVersion: task && start.taskVersion,
  };
}

/** Checks the flags, reads the prompt's files and fills in the defaults. */
export function settingsOf(options: ArenaOptions, { params }: Endpoint): Settings {
  const param = withoutCredentials(params);
  const { model, server, run, conversation, label } = options;
  if (!run !== !options.token) throw new UserError("--run and --token go together");
  if (server && /[@?]/.test(server)) throw new UserError("--server takes no password and no query");
  if (run && !server) throw new UserError("--run needs --server, where that run is kept");
  validate(z.object({ model: name(200), label: name(200).optional() }), { model: nameOf(model), label });
  const system = options.system && readTemplate("--system", options.system);
  const prompt = options.prompt && readTemplate("--prompt", options.prompt);
  const flags = (["task", "games", "seed", "length", "base", "maxGuesses"] as const).map((flag) => [
    flag,
    options[flag],
  ]);
  const asked = validate(newRun, Object.fromEntries(flags));
  const { task, games, length, base, maxGuesses } = runOf(asked, "");
  const settings = {
    model,
    task,
    games,
    seed: asked.seed,
    length,
    base,
    maxGuesses,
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
