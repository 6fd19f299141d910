import * as z from "zod";
import { LEVELS } from "../../core/marbles/strategy.js";
import { matchFields, playerOf, seat } from "../match/schemas.js";

export const level = z.enum(LEVELS).meta({ id: "Level" });

const player = playerOf(z.object({ computer: level }).meta({ id: "ComputerPlayer" })).meta({ id: "Player" });

const move = z
  .object({
    seat,
    take: z.int(),
    mistake: z.boolean().optional().describe("Once finished: it turned a won position into a lost one."),
  })
  .meta({ id: "Move" });

export const marblesView = z
  .object({
    ...matchFields,
    players: z.array(player),
    start: z.object({ marbles: z.int(), random: z.boolean() }),
    maxTake: z.int(),
    lastMarble: z.enum(["loses", "wins"]),
    marbles: z.int(),
    pile: z.string().nullable().describe("A dot for each marble, up to 30."),
    turn: seat.nullable(),
    legalTakes: z.array(z.int()),
    deadline: z.iso.datetime().nullable(),
    moves: z.array(move),
    endedBy: z.enum(["last-marble", "resignation", "timeout"]).nullable(),
  })
  .meta({ id: "Marbles" });
export type MarblesView = z.infer<typeof marblesView>;

export const hintView = z.object({ take: z.int(), winning: z.boolean() }).meta({ id: "Hint" });
