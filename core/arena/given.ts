import { chance } from "../chance.js";
import { answerId, type Turn, toAnswer } from "../noel/answer.js";
import { CodeSieve } from "../noel/candidates.js";
import { pack, type Size, unpack } from "../noel/code.js";

/** Wrong guesses, each drawn from the codes that fit so far, until the secret alone is left. Seeds are a promise. */
export function puzzleFor(secret: string, size: Size, seed: string): Turn[] {
  const [code, sieve, random] = [pack(secret), new CodeSieve(size), chance(seed, "given")];
  const turns: Turn[] = [];
  while (sieve.count() > 1) {
    const rank = random.below(sieve.count() - 1, turns.length);
    // The codes are in rising order, so this steps over the secret.
    const guess = sieve.at(rank) < code ? sieve.at(rank) : sieve.at(rank + 1);
    const answer = answerId(guess, code);
    sieve.narrow({ guess, answer });
    turns.push({ guess: unpack(guess, size.length), ...toAnswer(answer) });
  }
  return turns;
}
