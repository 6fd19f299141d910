import { roundTo, sumOf } from "../numbers.js";
import { ANSWER_IDS, answerId, fits, type Turn, toAnswer, toClue } from "./answer.js";
import { type Candidates, CodeSieve, classSizes } from "./candidates.js";
import { type Packed, pack, type Size, unpack } from "./code.js";
import { Rule } from "./kernel/kernel.js";
import { bestGuess } from "./kernel/ranking.js";
import { ONE_BIT, weights } from "./kernel/weights.js";

export interface CountedTurn extends Turn {
  /** The codes that fit every answer up to and including this one. */
  readonly remaining: number;
  /** Whether the guess could have been the secret. */
  readonly possible: boolean;
}

export interface GradedTurn extends CountedTurn {
  /** The entropy of the guess's answers, over the codes that remained before it. */
  readonly bits: number;
  /** The most that any guess offered. */
  readonly bestBits: number;
  /** A guess that offered that much. Turns that release 1.0.0 graded have none. */
  readonly bestGuess?: string;
}

export function bitsOffered(guess: Packed, candidates: Candidates): number {
  const weight = weights(candidates.length);
  const left = sumOf(classSizes(guess, candidates, new Int32Array(ANSWER_IDS)), (size) => weight[size]);
  return roundTo(6, (weight[candidates.length] - left) / candidates.length / ONE_BIT);
}

/** The most informative guess after each set of answers, kept by whoever grades many games of one size. */
export type BestOffers = Map<string, Pick<GradedTurn, "bestBits" | "bestGuess">>;

function bestOffer(candidates: Candidates, size: Size): Pick<GradedTurn, "bestBits" | "bestGuess"> {
  const best = bestGuess(candidates, size, Rule.entropy);
  return { bestBits: bitsOffered(best, candidates), bestGuess: unpack(best, size.length) };
}

/** Answers a guess honestly, and grades it against what the earlier answers left open. */
export function gradeGuess(
  guess: string,
  secret: string,
  earlier: readonly Turn[],
  size: Size,
  searched?: BestOffers,
): GradedTurn {
  const clues = earlier.map(toClue);
  const sieve = new CodeSieve(size, clues);
  const candidates = sieve.list();
  const clue = { guess: pack(guess), answer: answerId(pack(guess), pack(secret)) };
  const answers = [...new Set(clues.map((each) => `${each.guess}:${each.answer}`))].sort().join();
  const offer = searched?.get(answers) ?? bestOffer(candidates, size);
  searched?.set(answers, offer);
  return {
    guess,
    ...toAnswer(clue.answer),
    remaining: sieve.narrow(clue).count(),
    possible: fits(clue.guess, clues),
    bits: bitsOffered(clue.guess, candidates),
    ...offer,
  };
}

/** The same turns, with `remaining` and `possible` worked out from their answers. */
export function recount<T extends Turn>(turns: readonly T[], size: Size): (T & CountedTurn)[] {
  const clues = turns.map(toClue);
  const sieve = new CodeSieve(size);
  return turns.map((turn, i) => ({
    ...turn,
    remaining: sieve.narrow(clues[i]).count(),
    possible: fits(clues[i].guess, clues.slice(0, i)),
  }));
}

/** The turns, from 1, without whose answer some code fits the rest. */
export function findSuspects(turns: readonly Turn[], size: Size): number[] {
  const clues = turns.map(toClue);
  const fitsWithout = (turn: number): boolean => new CodeSieve(size, clues.toSpliced(turn - 1, 1)).count() > 0;
  return clues.map((_, i) => i + 1).filter(fitsWithout);
}
