import type { JobDescription } from "../../contract/benchmarks/schemas.js";
import { assignmentOf, type Played } from "../../core/benchmark/own-games.js";
import { describeTurns } from "../../core/benchmark/own-solver.js";
import { SIGNIFICANCE, signFlipPValue } from "../../core/benchmark/paired-test.js";
import type { NoelPlan } from "../../core/benchmark/plan.js";
import { ranked } from "../../core/benchmark/results.js";
import { answerId, type Turn, toAnswer } from "../../core/noel/answer.js";
import { pack, unpack } from "../../core/noel/code.js";
import { playAgainst } from "../../core/noel/guesser.js";
import { PositionCache } from "../../core/noel/position.js";
import { isSolverName, type SolverName } from "../../core/noel/solvers/index.js";
import { roundTo, total } from "../../core/numbers.js";
import { fileOf, type Program } from "../own-solver/program.js";
import type { Attempt, BestAttempt } from "./attempt.js";
import { type ReplaySettings, replayCommand } from "./replay.js";

/** A solver's row of the mark sheet. */
export interface Mark {
  readonly solver: string;
  readonly status: "ok" | "failed" | "missing";
  readonly rank?: number;
  readonly games: number;
  readonly played: number;
  readonly solved: number;
  readonly mean?: number;
  readonly worst?: number;
  readonly message: string;
  /** Of the game that the message is about, as are `turns` and `replay`. */
  readonly secret?: string;
  readonly turns?: string;
  readonly replay?: string;
  readonly file?: string;
  readonly otherFiles?: string;
  readonly warning?: string;
  readonly seed: string;
}

type Unranked = Mark & { readonly totalGuesses: number };
type BuiltInResult = Extract<JobDescription["results"][number], { solver: unknown }>;

const REMEMBERS =
  "It plays this game well alone, as in the replay, so it keeps something from one game to the next that it should not";

const meanOf = ({ totalGuesses, solved }: Pick<Played, "totalGuesses" | "solved">): number =>
  roundTo(4, totalGuesses / solved);

const hardestGame = (guesses: number): string => `needed ${guesses} guesses in its hardest game`;

function describeOther({ program, games }: Attempt): string {
  const [failed] = games.failures;
  return `${fileOf(program)}: ${failed ? failed.failure.reason : `mean ${meanOf(games)}`}`;
}

/** Turns the games that have been played into rows. */
export class Marker {
  private readonly games;
  private readonly tools = { timer: () => 0, cache: new PositionCache() };
  private guessesOfBest?: number[];

  constructor(
    private readonly plan: NoelPlan<string>,
    private readonly settings: ReplaySettings,
  ) {
    this.games = assignmentOf(plan);
  }

  /** A row for each solver that has finished, in the order of the plan. */
  marksOf(attempts: ReadonlyMap<string, BestAttempt>, results: JobDescription["results"] = []): Mark[] {
    const builtIn = results.filter((result) => "solver" in result);
    const marks = this.plan.solvers.flatMap((name) => {
      const attempt = attempts.get(name);
      if (attempt) return [this.markOfProgram(attempt)];
      return builtIn.filter(({ solver }) => solver === name).map((result) => this.markOfBuiltIn(result));
    });
    // Among hand-ins, a built-in solver is only a yardstick.
    const isRanked = ({ status, solver }: Mark): boolean =>
      status === "ok" && !(this.settings.folder && isSolverName(solver));
    const ranks = new Map(ranked(marks.filter(isRanked)).map(({ solver, rank }) => [solver, rank]));
    return marks.map(({ totalGuesses: _, ...mark }) => ({ ...mark, rank: ranks.get(mark.solver) }));
  }

  private markOfProgram({ program, games, others, playsWellAlone }: BestAttempt): Unranked {
    const { played, solved, totalGuesses, hardest, failures } = games;
    const otherFiles = [...others.map(describeOther), ...(program.isHandIn ? program.unread : [])];
    const mark = {
      ...{ solver: program.name, games: this.games.secrets.length, played, solved, totalGuesses, seed: this.plan.seed },
      file: fileOf(program) || undefined,
      otherFiles: otherFiles.join("; ") || undefined,
    };
    if (hardest && failures.length === 0) {
      const worst = hardest.turns.length;
      const game = this.gameOf(program, hardest.row, hardest.turns);
      const warning = this.warningAbout(program, games);
      return { ...mark, ...game, status: "ok", mean: meanOf(games), worst, message: hardestGame(worst), warning };
    }
    const [{ row, failure }] = failures;
    return {
      ...mark,
      ...(row !== undefined && this.gameOf(program, row, failure.turns)),
      status: (program.isHandIn && program.unfit?.status) || "failed",
      message: playsWellAlone ? `${failure.reason}. That was game ${(row ?? 0) + 1}. ${REMEMBERS}` : failure.reason,
    };
  }

  private markOfBuiltIn({ solver, games, totalGuesses, max, hardest }: BuiltInResult): Unranked {
    const row = this.games.secrets.indexOf(pack(hardest[0]));
    return {
      ...{ solver, status: "ok", games, played: games, solved: games, totalGuesses, seed: this.plan.seed },
      ...{ mean: meanOf({ totalGuesses, solved: games }), worst: max, message: hardestGame(max) },
      ...this.gameOf(solver, row, this.playedBy(solver, row)),
    };
  }

  private gameOf(
    solver: Program | string,
    row: number,
    turns: readonly Turn[],
  ): Pick<Mark, "secret" | "turns" | "replay"> {
    const secret = unpack(this.games.secrets[row], this.plan.length);
    return {
      secret,
      turns: describeTurns(turns),
      replay: replayCommand(this.plan, solver, { row, secret }, this.settings),
    };
  }

  private playedBy(solver: SolverName, row: number): Turn[] {
    const secret = this.games.secrets[row];
    const choices = playAgainst(secret, { ...this.plan, solver, seed: this.games.seedOf(row) }, this.tools);
    return choices.map(({ guess }) => ({
      guess: unpack(guess, this.plan.length),
      ...toAnswer(answerId(guess, secret)),
    }));
  }

  /** No honest hand-in is clearly better than `best`, so one that is has most likely learnt the secrets. */
  private warningAbout({ name, isHandIn }: Program, games: Played): string | undefined {
    if (!isHandIn) return undefined;
    this.guessesOfBest ??= Array.from(this.games.secrets, (_, row) => this.playedBy("best", row).length);
    const own = games.columns[`${name}.guesses`];
    const differences = this.guessesOfBest.map((guesses, row) => own[row] - guesses);
    if (total(differences) >= 0 || signFlipPValue(differences) >= SIGNIFICANCE) return undefined;
    const bestMean = meanOf({ totalGuesses: total(this.guessesOfBest), solved: differences.length });
    return `Too good to be honest: it clearly beats best, whose mean is ${bestMean}. It may know the secrets. Mark again with no --seed`;
  }
}
