import { wilson } from "../benchmark/statistics.js";
import { type Turn, wrongTurnsFor } from "../noel/answer.js";
import { total } from "../numbers.js";

/** The slips that say something of a player whose mistakes are often of that kind. */
export const HABITS = ["repeated", "swapped", "older"] as const;
export type Habit = (typeof HABITS)[number];

/** Why a guess could not have been the secret. The first that applies counts. */
export const SLIPS = [...HABITS, "latest"] as const;
export type Slip = (typeof SLIPS)[number];
export type SlipCounts = Record<Slip, number>;

export interface Diagnosis {
  /** The earlier turns, from 1, whose answers the guess contradicts. */
  readonly ruledOutBy: number[];
  readonly impossibleBy: Slip | null;
}

const swapped = (turn: Turn): Turn => ({ ...turn, tooSmall: turn.tooLarge, tooLarge: turn.tooSmall });

function diagnose(guess: string, earlier: readonly Turn[]): Diagnosis {
  const ruledOutBy = wrongTurnsFor(guess, earlier).map(({ turn }) => turn);
  if (ruledOutBy.length === 0) return { ruledOutBy, impossibleBy: null };
  if (earlier.some((turn) => turn.guess === guess)) return { ruledOutBy, impossibleBy: "repeated" };
  if (!ruledOutBy.includes(earlier.length)) return { ruledOutBy, impossibleBy: "older" };
  const fitsSwapped = wrongTurnsFor(guess, earlier.slice(-1).map(swapped)).length === 0;
  return { ruledOutBy, impossibleBy: fitsSwapped ? "swapped" : "latest" };
}

export const diagnosed = <T extends Turn>(turns: readonly T[], given: readonly Turn[] = []): (T & Diagnosis)[] =>
  turns.map((turn, i) => ({ ...turn, ...diagnose(turn.guess, [...given, ...turns.slice(0, i)]) }));

export function countSlips(games: readonly Record<"given" | "turns", readonly Turn[]>[]): SlipCounts {
  const counts = { repeated: 0, swapped: 0, older: 0, latest: 0 };
  for (const { given, turns } of games)
    for (const { impossibleBy } of diagnosed(turns, given)) if (impossibleBy) counts[impossibleBy]++;
  return counts;
}

/** A habit makes up more than this share of a player's impossible guesses. */
const HABITUAL_SHARE = 1 / 3;

/** Wilson's 95% interval for a kind's share of the impossible guesses. */
function shareOf(slip: Slip, counts: SlipCounts): { low: number; high: number } {
  const impossible = total(Object.values(counts));
  const [low, high] = impossible > 0 ? wilson(counts[slip], impossible) : [0, 1];
  return { low, high };
}

export const habitsIn = (counts: SlipCounts): Habit[] =>
  HABITS.filter((habit) => shareOf(habit, counts).low > HABITUAL_SHARE);

/** Whether there were enough impossible guesses to say that none of the habits is the player's. */
export const rulesOutHabits = (counts: SlipCounts): boolean =>
  HABITS.every((habit) => shareOf(habit, counts).high <= HABITUAL_SHARE);
