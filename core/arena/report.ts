import { boundedInterval, type Interval, standardError, wilson } from "../benchmark/statistics.js";
import { isFound } from "../noel/answer.js";
import { remaining } from "../noel/session.js";
import { range, roundTo, sumOf, total } from "../numbers.js";
import {
  type ArenaGame,
  BASELINES,
  type Baseline,
  baselinePlayer,
  gameStatus,
  isOpen,
  type Run,
  UNTOUCHED,
} from "./run.js";

export interface BaselineScore {
  readonly solver: Baseline;
  readonly games: number;
  readonly mean: number | null;
  /** The agent's score minus the baseline's, secret by secret. `ci95` is its interval. */
  readonly meanDifference: number | null;
  readonly ci95: Interval | null;
}

export interface Scores {
  readonly played: number;
  readonly solved: number;
  readonly mean: number | null;
  readonly ci95: Interval | null;
  readonly invalidGuesses: number;
  readonly impossibleGuesses: number;
  readonly wastedGuesses: number;
  readonly efficiency: number | null;
  readonly baselines: BaselineScore[];
}

/** What `score` gives. */
export interface Report extends Scores {
  readonly solveRate: number | null;
  readonly solveRateCi95: Interval | null;
  /** The numbers of the games still to play. */
  readonly openGames: number[];
  readonly finishedEarly: boolean;
  /** Played so far, in open games too. */
  readonly guesses: number;
  readonly standardError?: number | null;
  readonly baselines: (BaselineScore & { readonly solved: number; readonly standardError?: number | null })[];
}

export interface Mean {
  readonly mean: number | null;
  readonly ci95: Interval | null;
  readonly standardError: number | null;
}

const meanOf = (values: readonly number[], possible: Interval): Mean => ({
  mean: values.length > 0 ? roundTo(6, total(values) / values.length) : null,
  ci95: boundedInterval(values, possible),
  standardError: standardError(values),
});

export const meanScore = (scores: readonly number[], maxGuesses: number): Mean => meanOf(scores, [1, maxGuesses + 1]);

/** The one rule, for the agent and the baselines: a game not solved within the limit counts as one guess more. */
const capped = ({ maxGuesses }: Run, guesses: number): number => Math.min(guesses, maxGuesses + 1);

/** What a game counts for, once it has ended. */
export function gameScore(run: Run, game: ArenaGame): number | null {
  if (isOpen(run, game)) return null;
  return capped(run, gameStatus(run, game) === "solved" ? game.turns.length : Infinity);
}

/** The mean of `a`'s scores minus `b`'s, game by game over the games that both have. */
export function pairedDifference(
  a: readonly number[],
  b: readonly number[],
  maxGuesses: number,
): Mean & { games: number } {
  const differences = a.slice(0, b.length).map((score, i) => score - b[i]);
  return { games: differences.length, ...meanOf(differences, [-maxGuesses, maxGuesses]) };
}

const solvedIn = ({ maxGuesses }: Run, scores: readonly number[]): number =>
  scores.filter((score) => score <= maxGuesses).length;

const wastedGuesses = (run: Run, { turns }: ArenaGame): number =>
  turns.filter((turn, i) => !isFound(turn) && turn.remaining === remaining(turns.slice(0, i), run)).length;

export interface Standing extends Mean {
  readonly baselines: Required<Report["baselines"][number]>[];
}

/** An agent's scores beside the guesses that the baselines need for the same secrets. */
export function standingOf(run: Run, scores: readonly number[], needed: readonly Record<Baseline, number>[]): Standing {
  const baselines = BASELINES.map((solver) => {
    const theirs = needed.map((guesses) => capped(run, guesses[solver]));
    const { mean: meanDifference, games, ...spread } = pairedDifference(scores, theirs, run.maxGuesses);
    const { mean } = meanScore(theirs, run.maxGuesses);
    return { solver, games, solved: solvedIn(run, theirs), mean, meanDifference, ...spread };
  });
  return { ...meanScore(scores, run.maxGuesses), baselines };
}

/**
 * `games` are the run's games in order, and any that are left off the end are open. Only games that have ended are
 * scored, since an open game's grades would help whoever plays it.
 */
export function score(run: Run, games: readonly ArenaGame[]): Report & Standing {
  const playBaselines = baselinePlayer(run);
  const ended = games.flatMap((game, i) =>
    isOpen(run, game) ? [] : [{ ...game, baselines: game.baselines ?? playBaselines(i + 1) }],
  );
  const scores = ended.flatMap((game) => gameScore(run, game) ?? []);
  const turns = ended.flatMap((game) => game.turns);
  const bestBits = sumOf(turns, (turn) => turn.bestBits);
  const [played, solved] = [ended.length, solvedIn(run, scores)];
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
    wastedGuesses: sumOf(ended, (game) => wastedGuesses(run, game)),
    efficiency: bestBits > 0 ? roundTo(6, sumOf(turns, (turn) => turn.bits) / bestBits) : null,
  };
}
