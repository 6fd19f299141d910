import { createHash } from "node:crypto";
import * as z from "zod";
import type { ReportView } from "../../contract/arena/schemas.js";
import { TASK_VERSIONS } from "../../core/arena/puzzle.js";
import { TASKS } from "../../core/arena/run.js";
import type { Transcript } from "../../core/arena/transcript.js";

// The lines of a run file. Format 2 adds `run`, later `start`s and `result`s, and the optional fields. Format 3 adds `task`,
// and format 4 `taskVersion`.

export const FORMATS = [
  "marbles-noel run 1",
  "marbles-noel run 2",
  "marbles-noel run 3",
  "marbles-noel run 4",
] as const;

/** What a command must repeat in order to resume. Each is named as its flag is. */
const settings = z.looseObject({
  model: z.string(),
  task: z.enum(TASKS).default("play"),
  games: z.int(),
  seed: z.string().optional(),
  length: z.int(),
  base: z.int(),
  maxGuesses: z.int(),
  param: z.record(z.string(), z.unknown()).optional(),
  server: z.string().optional(),
  run: z.string().optional(),
  system: z.string().optional(),
  prompt: z.string().optional(),
  conversation: z.boolean().optional(),
});
export type Settings = z.infer<typeof settings>;

/** All that a later command needs to go on. The last one counts. */
const start = z.object({
  type: z.literal("start"),
  format: z.enum(FORMATS),
  startedAt: z.string(),
  /** Without its query or password, which may hold a key. */
  url: z.string(),
  label: z.string().optional(),
  settings,
  /** Absent before format 4, which had only version 1, and with `--run`, where the server knows it. */
  taskVersion: z.literal(TASK_VERSIONS).optional(),
  /** The idempotency key and the name that create the run, and the seed that it gets where no server chooses one. */
  creation: z.object({ id: z.string(), seed: z.string(), agent: z.string().optional() }),
});
export type Start = z.infer<typeof start>;

/** A server has made the run of the last `start`. */
const created = z.object({ type: z.literal("run"), id: z.string() });

const exchange = z.object({
  type: z.literal("reply"),
  game: z.int(),
  turn: z.int(),
  attempt: z.int(),
  /** The idempotency key of its guess, so that a replay counts once. */
  id: z.string(),
  at: z.string(),
  ms: z.number(),
  /** A digest of the turns that it answered. */
  history: z.string().optional(),
  prompt: z.string(),
  text: z.string(),
  thinking: z.string(),
  isCutOff: z.boolean(),
  tokens: z.object({ input: z.number(), output: z.number() }).nullable(),
  servedModel: z.string().optional(),
  guess: z.string().nullable(),
});
export type Exchange = z.infer<typeof exchange>;

/** A run that no server keeps has no link and no expiry. */
export type FinalReport = Omit<ReportView, "watchLink" | "expiresAt"> &
  Record<"watchLink" | "expiresAt", string | null>;

const isReport = z.looseObject({
  agent: z.string(),
  seed: z.string(),
  length: z.int(),
  base: z.int(),
  maxGuesses: z.int(),
});

const result = z.object({
  type: z.literal("result"),
  report: z.custom<FinalReport>((value) => isReport.safeParse(value).success),
  /** By game. */
  scores: z.array(z.int()),
  games: z.array(z.custom<Transcript>((game) => Array.isArray(Object(game).turns))).optional(),
  /** By game, what the endpoint said of the prompt that it refused. */
  refusals: z.record(z.string(), z.string()).optional(),
});
export type Result = z.infer<typeof result>;

export const entry = z.discriminatedUnion("type", [start, created, exchange, result]);
export type Entry = z.infer<typeof entry>;

export const digestOf = (lines: readonly string[]): string =>
  createHash("sha256").update(lines.join("\n")).digest("base64url").slice(0, 12);

/** Format 1 has no digest, but its one prompt always lists the turns. */
export const historyOf = ({ history, prompt }: Exchange): string =>
  history ?? digestOf(prompt.match(/^\d+: \d too small, \d too large$/gm) ?? []);
