import type * as z from "zod";
import { selfPlay, startComputerGuesses, startPlayerGuesses } from "../../core/noel/actions.js";
import type { SearchTools, SolverSetup } from "../../core/noel/guesser.js";
import { PositionCache } from "../../core/noel/position.js";
import type { Session } from "../../core/noel/session.js";
import { DEFAULT_SOLVER } from "../../core/noel/solvers/index.js";
import { refuseFields } from "../fields.js";
import { codeOf } from "./code-field.js";
import type { newSelfPlay, newSession } from "./input.js";

/** The clock and the cache change a guess's `searchMs` and `source`, and never the guess. */
export const SEARCH: SearchTools = { timer: () => performance.now(), cache: new PositionCache() };

export const toolsFor = (timing: "shared" | "cold"): SearchTools =>
  timing === "cold" ? { timer: SEARCH.timer } : SEARCH;

type SolverFields = Omit<z.output<typeof newSelfPlay>, "secret" | "timing">;

export function solverSetup(fields: SolverFields, defaultSeed: string): SolverSetup {
  const { length, base, solver = DEFAULT_SOLVER, firstGuess, seed = defaultSeed } = fields;
  return { length, base, solver, seed, firstGuess: codeOf("firstGuess", firstGuess, fields) };
}

/** Throws a 400 for what the schema cannot check alone. It makes no search. */
export function checkCodes(
  input: Pick<z.output<typeof newSession>, "length" | "base" | "firstGuess" | "secret">,
): void {
  for (const field of ["firstGuess", "secret"] as const) codeOf(field, input[field], input);
}

export function checkSession(input: z.output<typeof newSession>): void {
  refuseFields(input, input.mode === "player-guesses" ? ["solver", "firstGuess"] : ["secret"], "mode", input.mode);
  checkCodes(input);
}

export function startSession(input: z.output<typeof newSession>, defaultSeed: string): Session {
  const { mode, length, base, secret, seed = defaultSeed } = input;
  checkSession(input);
  if (mode === "computer-guesses") return startComputerGuesses(solverSetup(input, seed), SEARCH);
  return startPlayerGuesses({ length, base, seed, secret: codeOf("secret", secret, input) });
}

export const startSelfPlay = (input: z.output<typeof newSelfPlay>, defaultSeed: string): Session =>
  selfPlay(
    { ...solverSetup(input, defaultSeed), secret: codeOf("secret", input.secret, input) },
    toolsFor(input.timing),
  );
