import * as z from "zod";
import { STATUSES } from "../../core/noel/session.js";
import { SOLVER_NAMES } from "../../core/noel/solvers/index.js";
import { SOURCES } from "../../core/noel/solvers/solver.js";
import { stored, worded } from "../common-schemas.js";

// The parts of a Noël response that the arena and benchmarks have too.

export const code = z
  .string()
  .regex(/^\d{1,6}$/)
  .meta({ id: "Code" });
export const solverName = z.enum(SOLVER_NAMES).meta({ id: "SolverName" });
export const counts = { tooSmall: z.int(), tooLarge: z.int() };
export const grades = {
  remaining: z.int().describe("The codes that fit every answer so far."),
  possible: z.boolean().describe("Whether the guess could have been the secret."),
  bits: z.number().describe("The entropy of the guess's answers over the codes that remained."),
  bestBits: z.number().describe("The most bits that any guess offered. Shown once the game is over."),
  bestGuess: code.nullable().describe("A guess that offered `bestBits`, shown with it. Null where none was stored."),
};

const choice = {
  guess: code,
  possible: grades.possible,
  searchMs: z.number().describe("Measured time spent choosing the guess."),
  source: z.enum(SOURCES),
  outdated: z.literal(true).optional().describe("An earlier answer has been corrected since the guess was chosen."),
};

const standing = {
  status: z.enum(STATUSES),
  pending: z.object(choice).meta({ id: "PendingGuess" }).nullable(),
  remaining: grades.remaining,
  suspects: z.array(z.int()).describe("In a contradiction: each turn without whose answer some code fits the rest."),
};

const worth = { bits: grades.bits, largestClass: z.int().describe("The most codes that any one answer would leave.") };

const explanation = z
  .object({
    classes: z
      .array(z.object({ ...counts, codes: z.int() }))
      .describe("The fitting codes under each answer that can come."),
    ...worth,
    alternatives: z
      .array(z.object({ guess: code, ...worth }))
      .describe("Up to three other guesses, those with the most bits."),
    candidates: z.array(code).nullable().describe("The fitting codes, when there are at most 20."),
  })
  .meta({ id: "Explanation" });

export const solutionView = z
  .object({ ...standing, explanation: explanation.nullish().describe("With `explain`. Null if no guess is pending.") })
  .meta({ id: "Solution" });

export const solversView = z
  .object({ solvers: z.array(z.object({ name: solverName, title: z.string(), description: z.string() })) })
  .meta({ id: "Solvers" });

export const turn = z
  .object({
    ...choice,
    ...counts,
    remaining: grades.remaining,
    bits: grades.bits.optional(),
    bestBits: grades.bestBits.optional(),
    bestGuess: grades.bestGuess.optional(),
  })
  .meta({ id: "Turn" });

export const noelView = z
  .object({
    ...stored,
    you: z.int().nullable().describe("0 if the request's token may act."),
    mode: z.enum(["computer-guesses", "player-guesses", "self-play"]),
    ...standing,
    length: z.int(),
    base: z.int(),
    solver: solverName.nullable(),
    turns: z.array(turn),
    searchMs: z.number(),
    secret: code.nullable(),
    secretGiven: z.boolean().describe("Whoever started it chose the secret, as in a challenge to a friend."),
    seed: z.string().nullable(),
    wrongTurns: z
      .array(z.object({ turn: z.int(), ...counts }))
      .describe("Once the secret is known: the right answers."),
    ...worded,
  })
  .meta({ id: "Noel" });
export type NoelView = z.infer<typeof noelView>;
