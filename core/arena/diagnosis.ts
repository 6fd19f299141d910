import { type Answer, answer, type Turn, wrongTurnsFor } from "../noel/answer.js";
import { codeCount, type Size } from "../noel/code.js";
import { roundTo } from "../numbers.js";

/** The slips that say something of a player who makes them far more often than chance would. */
export const HABITS = ["repeated", "swapped", "older"] as const;
export type Habit = (typeof HABITS)[number];

/** Why a guess could not have been the secret. The first that applies counts. */
export const SLIPS = [...HABITS, "latest"] as const;
export type Slip = (typeof SLIPS)[number];

export interface Diagnosis {
  /** The earlier turns, from 1, whose answers the guess contradicts. */
  readonly ruledOutBy: number[];
  readonly impossibleBy: Slip | null;
}

export interface Slips {
  readonly impossibleBy: Record<Slip, number>;
  /** What uniformly random guesses would have had on average, in the same positions. */
  readonly impossibleByChance: Record<Slip, number>;
  readonly habits: Habit[];
}

const exchanged = (turn: Turn): Turn => ({ ...turn, tooSmall: turn.tooLarge, tooLarge: turn.tooSmall });

const isSame = (a: Answer, b: Answer): boolean => a.tooSmall === b.tooSmall && a.tooLarge === b.tooLarge;

const fitsTurn = (code: string, turn: Turn): boolean => isSame(answer(turn.guess, code), turn);

function diagnose(guess: string, earlier: readonly Turn[]): Diagnosis {
  const ruledOutBy = wrongTurnsFor(guess, earlier).map(({ turn }) => turn);
  if (ruledOutBy.length === 0) return { ruledOutBy, impossibleBy: null };
  if (earlier.some((turn) => turn.guess === guess)) return { ruledOutBy, impossibleBy: "repeated" };
  if (!ruledOutBy.includes(earlier.length)) return { ruledOutBy, impossibleBy: "older" };
  return { ruledOutBy, impossibleBy: fitsTurn(guess, exchanged(earlier[earlier.length - 1])) ? "swapped" : "latest" };
}

export const diagnosed = <T extends Turn>(turns: readonly T[], given: readonly Turn[] = []): (T & Diagnosis)[] =>
  turns.map((turn, i) => ({ ...turn, ...diagnose(turn.guess, [...given, ...turns.slice(0, i)]) }));

/** How many codes give this answer to this guess, counted a place at a time. */
function codesFitting({ guess, tooSmall, tooLarge }: Turn, base: number, place = 0): number {
  if (tooSmall < 0 || tooLarge < 0 || tooSmall + tooLarge > guess.length - place) return 0;
  if (place === guess.length) return 1;
  const rest = (small: number, large: number): number =>
    codesFitting({ guess, tooSmall: tooSmall - small, tooLarge: tooLarge - large }, base, place + 1);
  const digit = Number(guess[place]);
  return rest(0, 0) + (base - 1 - digit) * rest(1, 0) + digit * rest(0, 1);
}

/** Of all codes, how many would be each kind of slip after these turns, which leave `remaining`. */
function codesBySlip(earlier: readonly Turn[], remaining: number, size: Size): Record<Slip, number> {
  const latest = earlier[earlier.length - 1];
  const played = [...new Set(earlier.map(({ guess }) => guess))];
  const unplayed = (turn: Turn): number =>
    codesFitting(turn, size.base) - played.filter((code) => fitsTurn(code, turn)).length;
  const [swapped, older] = [
    isSame(latest, exchanged(latest)) ? 0 : unplayed(exchanged(latest)),
    unplayed(latest) - remaining,
  ];
  return {
    repeated: played.length,
    swapped,
    older,
    latest: codeCount(size) - remaining - played.length - swapped - older,
  };
}

interface Played {
  readonly given: readonly Turn[];
  readonly turns: readonly (Turn & { readonly remaining?: number })[];
}

/** Over games that have ended. */
export function slipsIn(size: Size, games: readonly Played[]): Slips {
  const [counts, expected] = [0, 1].map(() => ({ repeated: 0, swapped: 0, older: 0, latest: 0 }));
  for (const { given, turns } of games)
    for (const [i, { guess }] of turns.entries()) {
      const earlier = [...given, ...turns.slice(0, i)];
      if (earlier.length === 0) continue;
      const { impossibleBy } = diagnose(guess, earlier);
      if (impossibleBy) counts[impossibleBy]++;
      // Given turns leave one code.
      const codes = codesBySlip(earlier, turns[i - 1]?.remaining ?? 1, size);
      for (const slip of SLIPS) expected[slip] += codes[slip];
    }
  for (const slip of SLIPS) expected[slip] = roundTo(6, expected[slip] / codeCount(size));
  const habits = HABITS.filter((slip) => counts[slip] >= Math.max(2 * expected[slip], expected[slip] + 5));
  return { impossibleBy: counts, impossibleByChance: expected, habits };
}
