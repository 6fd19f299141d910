import { boundedInterval, type Interval, standardError, wilson } from "../benchmark/statistics.js";
import { isFound, type Turn } from "../noel/answer.js";
import { codeCount } from "../noel/code.js";
import { range, roundTo, sumOf, total } from "../numbers.js";
import { type Controls, controlsOf } from "./controls.js";
import { countSlips, type Habit, habitsIn, type SlipCounts } from "./diagnosis.js";
import {
  type ArenaGame,
  BASELINES,
  type Baseline,
  baselinePlayer,
  gameStatus,
  givenOf,
  isOpen,
  type Run,
  UNTOUCHED,
} from "./run.js";
import { type HeadToHead, headToHead } from "./verdict.js";

export interface Mean {
  readonly mean: number | null;
  readonly ci95: Interval | null;
  readonly standardError: number | null;
}

/** `a`'s scores minus `b`'s, game by game. `ci95` is the interval of `meanDifference`. */
export interface Difference extends Omit<Mean, "mean">, HeadToHead {
  readonly games: number;
  readonly meanDifference: number | null;
}

export interface BaselineScore extends Difference {
  readonly solver: Baseline;
  readonly solved: number;
  readonly mean: number | null;
}

export interface Standing extends Mean {
  readonly baselines: BaselineScore[];
}

/** What a score should be read with: the controls of the deduction task, or the habits of play. */
export interface Analysis {
  readonly controls: Controls | null;
  readonly impossibleBy: SlipCounts;
  readonly habits: Habit[];
}

export interface Report extends Standing, Analysis {
  readonly played: number;
  readonly solved: number;
  readonly solveRate: number | null;
  readonly solveRateCi95: Interval | null;
  /** The numbers of the games still to play. */
  readonly openGames: number[];
  readonly finishedEarly: boolean;
  /** Played so far, in open games too. */
  readonly guesses: number;
  readonly invalidGuesses: number;
  readonly impossibleGuesses: number;

  readonly wastedGuesses: number;
  readonly efficiency: number | null;
}

const meanOf = (values: readonly number[], possible: Interval): Mean => ({
  mean: values.length > 0 ? roundTo(6, total(values) / values.length) : null,
  ci95: boundedInterval(values, possible),
  standardError: standardError(values),
});

export const meanScore = (scores: readonly number[], maxGuesses: number): Mean => meanOf(scores, [1, maxGuesses + 1]);

/** The one rule, for the agent and the baselines: a game not solved within the limit counts as one guess more. */
const capped = ({ maxGuesses }: Pick<Run, "maxGuesses">, guesses: number): number => Math.min(guesses, maxGuesses + 1);

/** What a game counts for, once it has ended. */
export function gameScore(run: Run, game: ArenaGame): number | null {
  if (isOpen(run, game)) return null;
  return capped(run, gameStatus(run, game) === "solved" ? game.turns.length : Infinity);
}

/** Over the games that both have. */
export function pairedDifference(
  a: readonly number[],
  b: readonly number[],
  maxGuesses: number,
  isDone = true,
): Difference {
  const differences = a.slice(0, b.length).map((score, i) => score - b[i]);
  const { mean, ...spread } = meanOf(differences, [-maxGuesses, maxGuesses]);
  return { games: differences.length, meanDifference: mean, ...spread, ...headToHead(differences, isDone) };
}

const solvedIn = ({ maxGuesses }: Pick<Run, "maxGuesses">, scores: readonly number[]): number =>
  scores.filter((score) => score <= maxGuesses).length;

function wastedGuesses(run: Run, { turns }: ArenaGame): number {
  const atFirst = run.task === "deduce" ? 1 : codeCount(run);
  return turns.filter((turn, i) => !isFound(turn) && turn.remaining === (turns[i - 1]?.remaining ?? atFirst)).length;
}

/** An agent's scores beside the guesses that the baselines need for the same secrets. */
export function standingOf(
  run: Omit<Run, "seed">,
  scores: readonly number[],
  needed: readonly (Record<Baseline, number> | null)[],
): Standing {
  const baselines = (run.task === "deduce" ? [] : BASELINES).map((solver) => {
    const theirs = needed.filter((guesses) => guesses != null).map((guesses) => capped(run, guesses[solver]));
    const difference = pairedDifference(scores, theirs, run.maxGuesses, scores.length === run.games);
    return { solver, solved: solvedIn(run, theirs), mean: meanScore(theirs, run.maxGuesses).mean, ...difference };
  });
  return { ...meanScore(scores, run.maxGuesses), baselines };
}

/** Over games that have ended. A puzzle's turns are in no order, so a slip there shows no habit. */
export function analyse(
  run: Omit<Run, "seed">,
  games: readonly Record<"given" | "turns", readonly Turn[]>[],
): Analysis {
  const impossibleBy = countSlips(games);
  if (run.task !== "deduce") return { controls: null, impossibleBy, habits: habitsIn(impossibleBy) };
  const puzzles = games.map(({ given }) => given);
  return { controls: puzzles.length > 0 ? controlsOf(run, puzzles) : null, impossibleBy, habits: [] };
}

/**
 * `games` are the run's games in order, and any that are left off the end are open. Only games that have ended are
 * scored, since an open game's grades would help whoever plays it.
 */
export function score(run: Run, games: readonly ArenaGame[]): Report {
  const playBaselines = baselinePlayer(run);
  const ended = games.flatMap((game, i) =>
    isOpen(run, game) ? [] : [{ ...game, given: givenOf(run, i + 1), baselines: playBaselines(i + 1, game.baselines) }],
  );
  const scores = ended.map((game) => gameScore(run, game)).filter((score) => score != null);
  const turns = ended.flatMap((game) => game.turns);
  const bestBits = sumOf(turns, (turn) => turn.bestBits);
  const played = ended.length;
  const solved = solvedIn(run, scores);
  const needed = ended.map((game) => game.baselines);
  return {
    played,
    solved,
    solveRate: played > 0 ? roundTo(6, solved / played) : null,
    solveRateCi95: played > 0 ? wilson(solved, played) : null,
    ...standingOf(run, scores, needed),
    openGames: range(1, run.games + 1).filter((number) => isOpen(run, games[number - 1] ?? UNTOUCHED)),
    finishedEarly: games.some((game) => game.closed),
    guesses: sumOf(games, (game) => game.turns.length),
    invalidGuesses: sumOf(games, (game) => game.invalidGuesses),
    impossibleGuesses: turns.filter((turn) => !turn.possible).length,
    ...analyse(run, ended),
    wastedGuesses: sumOf(ended, (game) => wastedGuesses(run, game)),
    efficiency: bestBits > 0 ? roundTo(6, sumOf(turns, (turn) => turn.bits) / bestBits) : null,
  };
}
