import * as z from "zod";
import type { TaskVersion } from "../../core/arena/puzzle.js";
import { REASONS, type Run, TASKS, taskVersionOf } from "../../core/arena/run.js";
import { codeCount } from "../../core/noel/code.js";
import { MAX_TURNS } from "../../core/noel/guesser.js";
import { bookHashFor } from "../../core/noel/solvers/best.js";
import { bodyOf, list, name, option, optional, orElse, seed, whole, withMessage } from "../fields.js";
import { say } from "../messages.js";
import { checkGameCount, size } from "../noel/code-field.js";
import { invalid } from "../problem.js";
import { RELEASE } from "../release.js";
import { sayArena } from "./messages.js";

const DEFAULT_GAMES = 20;
const MOST_GAMES = 500;
const MOST_CODES = 100_000;
const MOST_METADATA_BYTES = 2048;

export const metadata = z
  .unknown()
  .refine(
    (value) => Buffer.byteLength(JSON.stringify(value)) <= MOST_METADATA_BYTES,
    withMessage(say("tooManyBytes", MOST_METADATA_BYTES)),
  );

export const newRun = bodyOf(
  () => ({
    agent: orElse("agent", name(200)),
    task: orElse("play", option(TASKS), "In `deduce`, each game begins with `given` turns that leave one code."),
    games: optional(whole(1, MOST_GAMES)).describe("By default 20, or all that there are."),
    seed: optional(seed),
    ...size,
    // Null when left out, so that it keeps its place among the fields that a keyed id is derived from.
    maxGuesses: optional(whole(1, MAX_TURNS))
      .describe("In a game. By default 20, or 1 in `deduce`.")
      .transform((given) => given ?? null),
    metadata: optional(metadata).describe("Up to 2 KB of your own JSON, repeated in the report."),
    taskVersion: optional(whole(1, 2)).describe(
      "By default the task's newest. In `deduce`, 1 gives the easier puzzles of release 3.0.0, to add to a run of then.",
    ),
  }),
  { agent: "my-agent", games: 5 },
);

export const finishing = bodyOf(() => ({
  reasons: optional(
    list(z.strictObject({ game: whole(1, MOST_GAMES), reason: option(REASONS) }), 0, MOST_GAMES),
  ).describe("Why some games were left open. Each reason becomes that game's `endedBy`."),
}));

export const givingUp = bodyOf(
  () => ({ reason: optional(option(REASONS)).describe("It becomes the game's `endedBy`.") }),
  { reason: "no-code" },
);

/** A run as it was asked for. */
export interface RunSetup extends Run {
  readonly agent: string;
  readonly taskVersion: TaskVersion;
  readonly metadata?: unknown;
  readonly seededByCaller: boolean;
  readonly release: string;
  readonly bookHash: string;
}

export function runOf(input: z.output<typeof newRun>, defaultSeed: string): RunSetup & Required<Pick<Run, "task">> {
  const codes = codeCount(input);
  const { games = Math.min(DEFAULT_GAMES, codes) } = input;
  if (codes > MOST_CODES) throw invalid("length", sayArena("tooManyCodes", MOST_CODES));
  checkGameCount(games, codes);
  if (input.task === "play" && input.taskVersion === 2) throw invalid("taskVersion", sayArena("playHasOneVersion"));
  return {
    ...input,
    taskVersion: taskVersionOf({ task: input.task, taskVersion: input.taskVersion as TaskVersion | undefined }),
    games,
    maxGuesses: input.maxGuesses ?? (input.task === "deduce" ? 1 : 20),
    seed: input.seed ?? defaultSeed,
    seededByCaller: input.seed !== undefined,
    release: RELEASE,
    bookHash: bookHashFor(input),
  };
}

export const exampleRun = (): RunSetup => runOf(newRun.parse({ agent: "my-agent", games: 5 }), "7");
