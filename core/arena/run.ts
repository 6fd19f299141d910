import { secretsOf } from "../benchmark/plan.js";
import { gameSeed } from "../chance.js";
import { isFound, type Turn } from "../noel/answer.js";
import { type Size, unpack } from "../noel/code.js";
import { type BestOffers, type GradedTurn, gradeGuess } from "../noel/grade.js";
import { playAgainst } from "../noel/guesser.js";
import { PositionCache } from "../noel/position.js";
import { BOOK_HASH, bookHashFor } from "../noel/solvers/best.js";
import { type Refusal, refuse } from "../refusal.js";
import { puzzleFor, type TaskVersion } from "./puzzle.js";

/** In `play` a game begins with no turns. In `deduce` it begins with enough to leave one code. */
export const TASKS = ["play", "deduce"] as const;

export const BASELINES = ["original", "best", "random"] as const;
export type Baseline = (typeof BASELINES)[number];

/** Why an agent leaves a game open: its replies held no code, or were cut off, or its provider refused the prompt. */
export const REASONS = ["no-code", "cut-off", "refused"] as const;
export type Reason = (typeof REASONS)[number];

export const ENDINGS = ["solved", "out-of-guesses", "finish", ...REASONS] as const;
export type Ending = (typeof ENDINGS)[number];

export interface Run extends Size {
  /** By default `play`. */
  readonly task?: (typeof TASKS)[number];
  /** By default the task's newest. */
  readonly taskVersion?: TaskVersion;
  readonly games: number;
  readonly seed: string;
  readonly maxGuesses: number;
  readonly bookHash?: string;
}

export interface ArenaGame {
  readonly turns: readonly GradedTurn[];
  readonly invalidGuesses: number;
  /** Guesses that each baseline needs for this secret. Stored with the first guess, so that a report seldom searches. */
  readonly baselines?: Readonly<Partial<Record<Baseline, number>>> | null;
  /** The run was finished while this game was open. */
  readonly closed?: true;
  /** Why it was still open then, if the agent said. */
  readonly reason?: Reason;
}

export const taskVersionOf = ({ task, taskVersion = 2 }: Pick<Run, "task" | "taskVersion">): TaskVersion =>
  task === "deduce" ? taskVersion : 1;

export const UNTOUCHED: ArenaGame = { turns: [], invalidGuesses: 0 };

export function gameStatus(run: Run, { turns, closed }: ArenaGame): "playing" | "solved" | "exhausted" {
  if (turns.some(isFound)) return "solved";
  return closed || turns.length >= run.maxGuesses ? "exhausted" : "playing";
}

export function endedBy(run: Run, game: ArenaGame): Ending | null {
  if (game.closed) return game.reason ?? "finish";
  return ({ playing: null, solved: "solved", exhausted: "out-of-guesses" } as const)[gameStatus(run, game)];
}

export const isOpen = (run: Run, game: ArenaGame): boolean => gameStatus(run, game) === "playing";

/** The same as game `number` of a benchmark with this seed and size. */
export const secretOf = (run: Run, number: number): string => unpack(secretsOf(run.seed, run)(number), run.length);

/** The turns that a game begins with. They count as earlier turns for every grade, and score nothing. */
export const givenOf = (run: Run, number: number): Turn[] =>
  run.task === "deduce" ? puzzleFor(secretOf(run, number), run, gameSeed(run.seed, number), taskVersionOf(run)) : [];

/** Plays the baselines that are not already `known`. It gives null in `deduce`, where every solver needs one guess. */
export type BaselinePlayer = (number: number, known?: ArenaGame["baselines"]) => Record<Baseline, number> | null;

/**
 * Gives the guesses that each baseline needs in a game. Its games share their searches, but with nobody else: a later
 * hit in a common cache would tell another caller which way the solver went.
 */
export function baselinePlayer({ task, length, base, seed, bookHash }: Run): BaselinePlayer {
  if (task === "deduce") return () => null;
  // A run that began before its size had a book goes on against the `best` that it began with.
  const predatesBook = bookHash === BOOK_HASH && bookHashFor({ length, base }) !== BOOK_HASH;
  const tools = { timer: () => 0, cache: new PositionCache() };
  let secrets: ReturnType<typeof secretsOf> | undefined;
  return (number, known) => {
    function guessesOf(baseline: Baseline): number {
      const solver = baseline === "best" && predatesBook ? "entropy" : baseline;
      secrets ??= secretsOf(seed, { length, base });
      return playAgainst(secrets(number), { length, base, solver, seed: gameSeed(seed, number) }, tools).length;
    }
    return {
      original: known?.original ?? guessesOf("original"),
      best: known?.best ?? guessesOf("best"),
      random: known?.random ?? guessesOf("random"),
    };
  };
}

export function guess(
  run: Run,
  number: number,
  game: ArenaGame,
  code: string,
  searched?: BestOffers,
): ArenaGame | Refusal<"game-over"> {
  if (!isOpen(run, game)) return refuse("game-over");
  const secret = secretOf(run, number);
  return {
    ...game,
    turns: [...game.turns, gradeGuess(code, secret, [...givenOf(run, number), ...game.turns], run, searched)],
    baselines: game.baselines ?? baselinePlayer(run)(number),
  };
}

/** The same object if the game has already ended. */
export const close = (run: Run, game: ArenaGame, reason?: Reason): ArenaGame =>
  isOpen(run, game) ? { ...game, closed: true, ...(reason && { reason }) } : game;
