import * as z from "zod";
import { matchFields, playerOf } from "../match/schemas.js";
import { code, solverName, turn } from "../noel/schemas.js";

const player = playerOf(z.object({ computer: solverName }).meta({ id: "SolverPlayer" })).meta({ id: "Duellist" });

const grid = z
  .object({
    state: z.enum(["open", "solved", "unsolved"]),
    guesses: z.int(),
    turns: z.array(turn).nullable().describe("Null for anyone but its seat, until the duel is finished."),
    deadline: z.iso.datetime().nullable(),
    forfeit: z.enum(["resignation", "timeout"]).nullable().describe("Why it closed with guesses left."),
  })
  .meta({ id: "Grid" });

export const duelView = z
  .object({
    ...matchFields,
    players: z.array(player),
    length: z.int(),
    base: z.int(),
    maxGuesses: z.int(),
    grids: z.array(grid).describe("By seat."),
    secret: code.nullable().describe("For a seat whose grid has closed, and for everyone once the duel is finished."),
    seededByCaller: z.boolean().describe("The host chose the seed, and so could work out the secret."),
    bestNeeds: z.int().nullable().describe("Once finished: the guesses that the solver `best` needs for this secret."),
  })
  .meta({ id: "Duel" });
export type DuelView = z.infer<typeof duelView>;
