import * as z from "zod";
import { HABITS, SLIPS } from "../../core/arena/diagnosis.js";
import { TASK_VERSIONS } from "../../core/arena/puzzle.js";
import { BASELINES, ENDINGS, TASKS } from "../../core/arena/run.js";
import { VERDICTS } from "../../core/arena/verdict.js";
import { countsBy, interval, provenance, stored, worded } from "../common-schemas.js";
import { code, counts, grades } from "../noel/schemas.js";

const baseline = z.enum(BASELINES);
const standardError = z.number().nullable().describe("The plain one. Null for fewer than two games.");

const diagnosis = {
  ruledOutBy: z
    .array(z.int())
    .describe("The earlier turns, from 1 and with the `given` ones first, whose answers this guess contradicts."),
  impossibleBy: z.enum(SLIPS).nullable().describe("Where it counts in the report's `impossibleBy`."),
};

export const arenaGameView = z
  .object({
    game: z.int(),
    version: stored.version,
    status: z.enum(["playing", "solved", "exhausted"]),
    endedBy: z.enum(ENDINGS).nullable().describe("Why the game ended. After `finish` come the reasons that it takes."),
    given: z
      .array(z.object({ guess: code, ...counts }).meta({ id: "GivenTurn" }))
      .describe("In `deduce`: wrong guesses with their answers, which leave exactly one code."),
    turns: z
      .array(
        z
          .object({ guess: code, ...counts, ...z.object({ ...grades, ...diagnosis }).partial().shape })
          .meta({ id: "ArenaTurn" }),
      )
      .describe("Graded once the game is over."),
    guessesLeft: z.int(),
    secret: code.nullable(),
    score: z.int().nullable().describe("Once the game is over: its guesses if solved, and else `maxGuesses + 1`."),
    baselines: countsBy(BASELINES)
      .nullable()
      .describe(
        "Once the game is over: the guesses that each solver needs, whatever `maxGuesses` is. Null in `deduce`.",
      ),
    message: worded.message,
  })
  .meta({ id: "ArenaGame" });
export type ArenaGameView = z.infer<typeof arenaGameView>;

export const reportView = z
  .object({
    ...stored,
    agent: z.string(),
    task: z.enum(TASKS),
    taskVersion: z
      .literal(TASK_VERSIONS)
      .describe("2 for puzzles that need every clue. 1 for `play`, and for the puzzles of release 3.0.0."),
    status: z.enum(["running", "done"]),
    seededByCaller: z.boolean().describe("Whoever chose the seed could work out the secrets."),
    games: z.int(),
    length: z.int(),
    base: z.int(),
    maxGuesses: z.int(),
    played: z.int().describe("The games that have ended."),
    solved: z.int(),
    solveRate: z.number().nullable(),
    solveRateCi95: interval.nullable().describe("Wilson's interval."),
    controls: z
      .object({ chance: z.number(), lastTwo: z.number(), allButFirst: z.number() })
      .nullable()
      .describe(
        "The solve rates to expect on the games that have ended, from one guess among the codes that fit no turn, the last two, or all but the first. Null in `play`, and until a game has ended.",
      ),
    openGames: z.array(z.int()).describe("The numbers of the games still to play."),
    finishedEarly: z.boolean().describe("`finish` closed at least one game, for any reason."),
    guesses: z.int().describe("Played so far, in open games too."),
    mean: z.number().nullable().describe("Guesses a game. An unsolved one counts as `maxGuesses + 1`."),
    ci95: interval.nullable(),
    standardError,
    invalidGuesses: z.int().describe("Guesses that were missing or were no code. They used no turn."),
    impossibleGuesses: z.int().describe("Guesses that earlier answers had ruled out. Good play makes some on purpose."),
    impossibleBy: countsBy(SLIPS).describe(
      "Those guesses by the first that applies: played before; fits the latest answer only with its counts exchanged; contradicts only an older answer; contradicts the latest.",
    ),
    habits: z
      .array(z.enum(HABITS))
      .describe(
        "Each kind that makes up over a third of the impossible guesses, by the lower end of Wilson's 95% interval. Empty in `deduce`.",
      ),
    wastedGuesses: z.int().describe("Guesses that neither won nor ruled out a code."),
    efficiency: z.number().nullable().describe("Total `bits` over total `bestBits`."),
    baselines: z.array(
      z
        .object({
          solver: baseline,
          games: z.int(),
          solved: z.int().describe("Within `maxGuesses`."),
          mean: z.number().nullable().describe("By the same rule and over the same games as the agent's."),
          meanDifference: z.number().nullable().describe("The agent's mean minus the solver's."),
          ci95: interval.nullable().describe("Of the difference."),
          standardError,
          wins: z.int().describe("The secrets on which the agent scored lower than the solver."),
          ties: z.int(),
          losses: z.int(),
          pValue: z
            .number()
            .nullable()
            .describe("Exact and two-sided, by flipping the signs of the differences. Null until the run is done."),
          verdict: z.enum(VERDICTS).nullable().describe("Of the agent. `unclear` unless `pValue` is under 0.05."),
        })
        .meta({ id: "BaselineScore" }),
    ),
    seed: z.string().nullable().describe("Null until the run is done."),
    metadata: z.unknown(),
    ...provenance,
    rules: worded.rules,
  })
  .meta({ id: "Report" });
export type ReportView = z.infer<typeof reportView>;
