import * as z from "zod";
import type { Player } from "../../core/match.js";
import { stored, worded } from "../common-schemas.js";

export const seat = z.int().min(0).max(1);

const namedPlayer = z.object({ name: z.string() }).meta({ id: "NamedPlayer" });
const openSeat = z.object({ open: z.literal(true), exclusive: z.boolean().optional() }).meta({ id: "OpenSeat" });

export const playerOf = <Computer extends z.ZodType>(
  computer: Computer,
): z.ZodUnion<[typeof namedPlayer, Computer, typeof openSeat]> => z.union([namedPlayer, computer, openSeat]);

/** What the view of every two-player game has, beside `players`. */
export const matchFields = {
  ...stored,
  status: z.enum(["waiting", "playing", "finished"]),
  you: seat.nullable().describe("The seat of the request's token."),
  turnSeconds: z.int().nullable(),
  strictClock: z.boolean(),
  undecided: seat.nullable().describe("In a rematch: the seat whose agreement a strict clock still waits for."),
  winner: seat.nullable(),
  rematch: z.string().nullable().describe("The id of the game that follows."),
  series: z.string().describe("The id of the first game of its series, which for a first game is its own."),
  rematchOf: z.string().nullable().describe("The id of the game before, whose tokens play this one."),
  invitation: z
    .object({ seat, spent: z.boolean() })
    .nullable()
    .describe("The seat that is or was open, and whether its invitation worked only once and has been used."),
  latest: z
    .string()
    .nullable()
    .describe("In the first game of a series: the id of its newest, in case the games between have expired."),
  seed: z.string().nullable().describe("Null until the game is over."),
  ...worded,
};

export const seatView = z
  .object({
    series: matchFields.series,
    you: matchFields.you,
    isInvitation: z.boolean().describe("Whether the token is the one that the host was given to send."),
    isSpent: z.boolean().describe("Whether it is an invitation that worked only once, and has been used."),
  })
  .meta({ id: "Seat" });

export type MatchView<Computer extends string = string> = z.infer<z.ZodObject<typeof matchFields>> & {
  players: Player<Computer>[];
};
