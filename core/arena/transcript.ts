import type { Turn } from "../noel/answer.js";
import type { GradedTurn } from "../noel/grade.js";
import { type Diagnosis, diagnosed } from "./diagnosis.js";
import { gameScore } from "./report.js";
import {
  type ArenaGame,
  type Baseline,
  baselinePlayer,
  type Ending,
  endedBy,
  gameStatus,
  givenOf,
  type Run,
  secretOf,
} from "./run.js";

/** One game, as anyone may see it. */
export interface Transcript {
  readonly game: number;
  readonly status: ReturnType<typeof gameStatus>;
  readonly endedBy: Ending | null;
  readonly given: Turn[];
  readonly turns: (Turn &
    Partial<Omit<GradedTurn, "bestGuess"> & Diagnosis> & { readonly bestGuess?: string | null })[];
  readonly guessesLeft: number;
  readonly secret: string | null;
  readonly score: number | null;
  readonly baselines: Record<Baseline, number> | null;
}

/** While a game is open it shows its answers and nothing that was worked out from them. */
export function transcriptOf(
  run: Run,
  number: number,
  game: ArenaGame,
  playBaselines = baselinePlayer(run),
): Transcript {
  const status = gameStatus(run, game);
  const isOpen = status === "playing";
  const given = givenOf(run, number);
  return {
    game: number,
    status,
    endedBy: endedBy(run, game),
    given,
    turns: isOpen
      ? game.turns.map(({ guess, tooSmall, tooLarge }) => ({ guess, tooSmall, tooLarge }))
      : diagnosed(game.turns, given).map((turn) => ({ bestGuess: null, ...turn })),
    guessesLeft: game.closed ? 0 : run.maxGuesses - game.turns.length,
    secret: isOpen ? null : secretOf(run, number),
    score: gameScore(run, game),
    baselines: isOpen ? null : playBaselines(number, game.baselines),
  };
}
