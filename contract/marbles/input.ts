import { DEFAULT_VARIANT, LEVELS, MAX_MARBLES, MAX_TAKE } from "../../core/marbles/strategy.js";
import { bodyOf, flag, list, option, optional, orElse, seed, whole } from "../fields.js";
import { player, turnSeconds } from "../match/input.js";

export const level = option(LEVELS);
export const pile = whole(undefined, MAX_MARBLES);
export const maxTake = whole(2, MAX_TAKE);
export const lastMarble = option(["loses", "wins"]);

export const newGame = bodyOf(
  () => ({
    players: optional(list(player(LEVELS), 2, 2)).describe(
      "Seat 0 moves first. By default, the caller against `casual`.",
    ),
    marbles: optional(pile).describe("Absent, 0 or negative: random, from 10 to 30."),
    maxTake: orElse(DEFAULT_VARIANT.maxTake, maxTake),
    lastMarble: orElse(DEFAULT_VARIANT.lastMarble, lastMarble),
    turnSeconds: optional(turnSeconds).describe("Once both seats have moved, the time for each move."),
    strictClock: optional(flag).describe("With `turnSeconds`: the clock starts as soon as both seats are taken."),
    seed: optional(seed),
  }),
  { players: [{ name: "Ana" }, { computer: "casual" }], marbles: 21 },
);

export const newMove = bodyOf(() => ({ take: whole() }), { take: 2 });
