import * as z from "zod";
import { MAX_TURNS } from "../../core/noel/guesser.js";
import { SOLVER_NAMES } from "../../core/noel/solvers/index.js";
import { bodyOf, flag, list, option, optional, orElse, seed, whole } from "../fields.js";
import { code, size } from "./code-field.js";

export const solver = option(SOLVER_NAMES);
export const timing = option(["shared", "cold"]);

const solverFields = {
  ...size,
  solver: optional(solver).describe("By default `best`."),
  firstGuess: optional(code),
  seed: optional(seed),
};

const counts = {
  tooSmall: whole().describe("How many digits of the guess are below the secret's digit in the same place."),
  tooLarge: whole().describe("How many digits of the guess are above the secret's digit in the same place."),
};

export const newSession = bodyOf(
  () => ({
    mode: orElse("computer-guesses", option(["computer-guesses", "player-guesses"])),
    ...solverFields,
    secret: optional(code).describe("`player-guesses` only. By default a random one."),
  }),
  { mode: "computer-guesses" },
);

export const newSelfPlay = bodyOf(
  () => ({ ...solverFields, secret: optional(code), timing: orElse("shared", timing) }),
  { solver: "best", secret: "04711" },
);

export const history = bodyOf(
  () => ({
    ...solverFields,
    turns: orElse([], list(z.strictObject({ guess: code, ...counts }), 0, MAX_TURNS)),
    timing: orElse("shared", timing),
    explain: optional(flag).describe("Adds `explanation`, for the pending guess."),
  }),
  { turns: [{ guess: "12345", tooSmall: 1, tooLarge: 4 }] },
);

export const newAnswer = bodyOf(() => counts, { tooSmall: 2, tooLarge: 2 });

export const turnToUndo = bodyOf(() => ({
  turn: optional(whole(1, MAX_TURNS)).describe("By default the last answered."),
}));

export const correction = bodyOf(() => ({ turn: whole(1, MAX_TURNS), ...counts }), {
  turn: 1,
  tooSmall: 3,
  tooLarge: 1,
});

export const newGuess = bodyOf(() => ({ guess: code }), { guess: "44455" });

export const revelation = bodyOf(
  () => ({ secret: optional(code).describe("Needed in `computer-guesses`, and only there.") }),
  { secret: "04711" },
);
