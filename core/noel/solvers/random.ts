import type { Solver } from "./solver.js";

/** Any code that fits, each as likely as the next. */
export const random: Solver = {
  usesChance: "always",
  choose(position, random) {
    const sieve = position.sieve();
    return { guess: sieve.at(random.below(sieve.count(), position.clues.length)), source: "search" };
  },
};
