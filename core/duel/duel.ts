import {
  type Forfeit,
  type Match,
  type MatchReason,
  type MatchRules,
  type MatchSetup,
  SEATS,
  type Seat,
} from "../match.js";
import { randomSecret } from "../noel/actions.js";
import { isFound } from "../noel/answer.js";
import { pack, type Size, unpack } from "../noel/code.js";
import { type GradedTurn, gradeGuess } from "../noel/grade.js";
import { playAgainst } from "../noel/guesser.js";
import type { SolverName } from "../noel/solvers/index.js";
import { type Refusal, refuse } from "../refusal.js";

// Two players look for the same secret, each on a grid of their own and at their own pace. Fewer guesses wins.

export interface Grid {
  readonly turns: readonly GradedTurn[];
  readonly forfeit?: Forfeit;
}

export interface DuelSetup extends MatchSetup<SolverName>, Size {
  readonly maxGuesses: number;
  readonly seededByCaller: boolean;
}

export interface Duel extends DuelSetup, Match<SolverName> {
  readonly grids: readonly Grid[];
  /** The guesses that the solver `best` needs for this secret. */
  readonly bestNeeds: number;
  readonly isCalledOff?: true;
}

export const secretOf = (duel: DuelSetup): string => randomSecret(duel.seed, duel);

export function stateOf({ grids, maxGuesses, isCalledOff }: Duel, seat: Seat): "open" | "solved" | "unsolved" {
  const { turns, forfeit } = grids[seat];
  if (turns.some(isFound)) return "solved";
  return forfeit || isCalledOff || turns.length >= maxGuesses ? "unsolved" : "open";
}

export function outcome(duel: Duel): { winner: Seat | null } | undefined {
  if (SEATS.some((seat) => stateOf(duel, seat) === "open")) return undefined;
  const [first, second] = SEATS.map((seat) =>
    stateOf(duel, seat) === "solved" ? duel.grids[seat].turns.length : Infinity,
  );
  return { winner: duel.isCalledOff || first === second ? null : first < second ? 0 : 1 };
}

const withGuess = (duel: DuelSetup, { turns }: Grid, code: string): Grid => ({
  turns: [...turns, gradeGuess(code, secretOf(duel), turns, duel)],
});

export function start({
  players,
  seed,
  turnSeconds,
  strictClock,
  length,
  base,
  maxGuesses,
  seededByCaller,
}: DuelSetup): Duel {
  const setup = { players, seed, turnSeconds, strictClock, length, base, maxGuesses, seededByCaller };
  // Solvers here use no shared cache, since a quick reply to another caller would reveal which guesses a solver had made.
  const guessesOf = (solver: SolverName): string[] =>
    playAgainst(pack(secretOf(setup)), { length, base, solver, seed }, { timer: () => 0 }).map(({ guess }) =>
      unpack(guess, length),
    );
  const grids = players.map((player) =>
    ("computer" in player ? guessesOf(player.computer) : [])
      .slice(0, maxGuesses)
      .reduce<Grid>((grid, code) => withGuess(setup, grid, code), { turns: [] }),
  );
  return { ...setup, grids, bestNeeds: guessesOf("best").length };
}

export function guess(
  duel: Duel,
  code: string,
  seat: Seat,
): Duel | Refusal<MatchReason | "grid-closed" | "not-joined"> {
  if (outcome(duel)) return refuse("game-over");
  if ("open" in duel.players[seat]) return refuse("not-joined");
  if (stateOf(duel, seat) !== "open") return refuse("grid-closed");
  return { ...duel, grids: duel.grids.with(seat, withGuess(duel, duel.grids[seat], code)) };
}

export const RULES: MatchRules<Duel> = {
  outcome,
  awaits: (duel, seat) => "name" in duel.players[seat] && stateOf(duel, seat) === "open",
  hasBegun: ({ grids }, seat) => grids[seat].turns.length > 0,
  forfeit(duel, seat, forfeit) {
    // Calling off an invitation must not close the guest's grid. That would show the secret to the host, who holds the
    // guest's token.
    if ("open" in duel.players[seat]) return { ...duel, isCalledOff: true };
    if (stateOf(duel, seat) !== "open") return refuse("game-over");
    return { ...duel, grids: duel.grids.with(seat, { ...duel.grids[seat], forfeit }) };
  },
  again: (duel) => start({ ...duel, seededByCaller: false }),
};
