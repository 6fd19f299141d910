import { type Chance, chance } from "../chance.js";
import { answerId, type Clue, type Turn, toAnswer } from "../noel/answer.js";
import { CodeSieve } from "../noel/candidates.js";
import { codeAt, codeCount, type Packed, pack, type Size, unpack } from "../noel/code.js";

// Seeds are a promise: nothing in this file may change the puzzle that a seed gives under a version.

export const TASK_VERSIONS = [1, 2] as const;
export type TaskVersion = (typeof TASK_VERSIONS)[number];

/** Wrong guesses, drawn from all codes, until the secret alone is left. One that rules nothing out is passed over. */
function drawClues(secret: Packed, size: Size, random: Chance): Clue[] {
  const sieve = new CodeSieve(size);
  const clues: Clue[] = [];
  for (let draw = 0; sieve.count() > 1; draw++) {
    const guess = codeAt(random.below(codeCount(size), draw), size);
    if (guess === secret) continue;
    const clue = { guess, answer: answerId(guess, secret) };
    const before = sieve.count();
    if (sieve.narrow(clue).count() < before) clues.push(clue);
  }
  return clues;
}

/** Drops each clue without which the others still leave one code. */
function withoutSpareClues(clues: readonly Clue[], size: Size): readonly Clue[] {
  let kept = clues;
  for (const clue of clues) {
    const others = kept.filter((each) => each !== clue);
    if (new CodeSieve(size, others).count() === 1) kept = others;
  }
  return kept;
}

function shuffled(clues: readonly Clue[], random: Chance): Clue[] {
  const left = [...clues];
  return clues.map((_, draw) => left.splice(random.below(left.length, draw), 1)[0]);
}

/** Version 2. Every clue is needed, and neither its guess nor its place says anything about the secret. */
const minimalClues = (secret: Packed, size: Size, seed: string): Clue[] =>
  shuffled(withoutSpareClues(drawClues(secret, size, chance(seed, "clues")), size), chance(seed, "order"));

/** Version 1, for the runs of release 3.0.0. Each guess fits the answers before it, so they close in on the secret. */
function convergingClues(secret: Packed, size: Size, seed: string): Clue[] {
  const sieve = new CodeSieve(size);
  const random = chance(seed, "given");
  const clues: Clue[] = [];
  while (sieve.count() > 1) {
    const rank = random.below(sieve.count() - 1, clues.length);
    // The codes are in rising order, so this steps over the secret.
    const guess = sieve.at(rank) < secret ? sieve.at(rank) : sieve.at(rank + 1);
    const clue = { guess, answer: answerId(guess, secret) };
    sieve.narrow(clue);
    clues.push(clue);
  }
  return clues;
}

/** Wrong guesses with their answers, which together leave only the secret. */
export function puzzleFor(secret: string, size: Size, seed: string, version: TaskVersion): Turn[] {
  const cluesFor = version === 1 ? convergingClues : minimalClues;
  return cluesFor(pack(secret), size, seed).map(({ guess, answer }) => ({
    guess: unpack(guess, size.length),
    ...toAnswer(answer),
  }));
}
