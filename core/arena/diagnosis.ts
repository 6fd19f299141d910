import { type Turn, wrongTurnsFor } from "../noel/answer.js";

/** Why a guess could not have been the secret. The first that applies counts. */
export const SLIPS = ["repeated", "swapped", "older", "latest"] as const;
export type Slip = (typeof SLIPS)[number];

export interface Diagnosis {
  /** The earlier turns, from 1, whose answers the guess contradicts. */
  readonly ruledOutBy: number[];
  readonly impossibleBy: Slip | null;
}

function diagnose(guess: string, earlier: readonly Turn[]): Diagnosis {
  const ruledOutBy = wrongTurnsFor(guess, earlier).map(({ turn }) => turn);
  const exchanged = earlier.map((turn) => ({ ...turn, tooSmall: turn.tooLarge, tooLarge: turn.tooSmall }));
  const applies: Record<Slip, boolean> = {
    repeated: earlier.some((turn) => turn.guess === guess),
    swapped: wrongTurnsFor(guess, exchanged).length === 0,
    older: !ruledOutBy.includes(earlier.length),
    latest: true,
  };
  return { ruledOutBy, impossibleBy: SLIPS.find((slip) => ruledOutBy.length > 0 && applies[slip]) ?? null };
}

export const diagnosed = <T extends Turn>(turns: readonly T[]): (T & Diagnosis)[] =>
  turns.map((turn, i) => ({ ...turn, ...diagnose(turn.guess, turns.slice(0, i)) }));

export function countSlips(games: readonly { readonly turns: readonly Turn[] }[]): Record<Slip, number> {
  const counts = { repeated: 0, swapped: 0, older: 0, latest: 0 };
  for (const { turns } of games)
    for (const { impossibleBy } of diagnosed(turns)) if (impossibleBy) counts[impossibleBy]++;
  return counts;
}
