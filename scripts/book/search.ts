import { type Candidates, partition } from "../../core/noel/candidates.js";
import type { Packed, Size } from "../../core/noel/code.js";
import { splittingCandidate } from "../../core/noel/kernel/ranking.js";
import { fingerprint, neighbours, shortlist, splitFingerprint } from "./shortlist.js";
import { assemble, type Branch, leastCost, type Strategy } from "./strategy.js";

/**
 * How hard to search. Effort 0 takes the most promising guess everywhere. Effort e races guesses over rounds 0 to e:
 * in round r the best `HEATS[e][r]` so far are played out at effort r.
 */
export const HEATS: readonly (readonly number[])[] = [
  [1],
  [12, 1],
  [50, 5, 1],
  [120, 16, 3, 1],
  [240, 40, 8, 2, 1],
  [480, 64, 16, 6, 2, 1],
];
export const MAX_EFFORT = HEATS.length - 1;

/** On sets this large the ranking is short-sighted, so the leaders' neighbours join the race. */
const MUTATED_ABOVE = 2500;
const MUTATED_LEADERS = 3;
/** Charged for each guess past the limit: more than any strategy within it could lose. */
const PENALTY = 1000;
/** A larger set keeps its guess, unless no mending beneath it meets the limit. */
const REOPENED_UP_TO = 1500;
const MEMO_ENTRIES = 2_000_000;
const NO_LIMIT = Number.POSITIVE_INFINITY;

interface Memo {
  readonly strategy: Strategy;
  readonly effort: number;
}

const byCost = (a: Strategy, b: Strategy): number => a.cost - b.cost;

/** Only an evident strategy does better, and a set that has one is never searched. */
const isUnbeatable = ({ cost }: Strategy, candidates: Candidates): boolean => cost === leastCost(candidates.length) + 1;

/** Lets the leaders bring challengers into the field, until they have none left to bring. */
function climb(field: Strategy[], leaders: number, challenge: (leaders: Strategy[]) => Strategy[]): Strategy[] {
  const challengers = challenge(field.slice(0, leaders));
  return challengers.length === 0 ? field : climb([...field, ...challengers].sort(byCost), leaders, challenge);
}

/** Looks for the strategy with the fewest guesses in all. The same calls on a new instance give the same results. */
export class StrategySearch {
  private readonly memo = new Map<number, Memo>();

  constructor(private readonly size: Size) {}

  /** `limit` is the most guesses that any code should take from here. */
  solve(candidates: Candidates, effort: number, limit = NO_LIMIT): Strategy {
    if (limit === NO_LIMIT) return this.evident(candidates) ?? this.remembered(candidates, effort, limit);
    const free = this.solve(candidates, effort);
    if (free.worst <= limit) return free;
    if (limit <= 1) return { ...free, cost: free.cost + PENALTY * (candidates.length - 1) };
    return this.remembered(candidates, effort, limit, free.guess);
  }

  /** Opens with `guess`, then searches each class. Gives up, with an infinite cost, once it cannot beat `toBeat`. */
  playOut(guess: Packed, candidates: Candidates, effort: number, limit = NO_LIMIT, toBeat = NO_LIMIT): Strategy {
    const classes = partition(guess, candidates);
    const branches: Branch[] = [];
    let cost = classes.reduce((sum, part) => sum + leastCost(part.candidates.length), candidates.length);
    let worst = classes.length > 0 ? 2 : 1;
    for (const { answer, candidates: part } of classes) {
      if (cost >= toBeat || part.length === candidates.length) return { guess, cost: NO_LIMIT, worst, branches };
      if (part.length === 1) continue;
      const strategy = this.solve(part, effort, limit - 1);
      branches.push({ answer, strategy });
      cost += strategy.cost - leastCost(part.length);
      worst = Math.max(worst, strategy.worst + 1);
    }
    return { guess, cost, worst, branches };
  }

  /** Brings a finished strategy within `limit`, by mending its branches or by another guess. */
  confine(strategy: Strategy, candidates: Candidates, effort: number, limit: number): Strategy {
    if (strategy.worst <= limit) return strategy;
    if (limit <= 2) return this.solve(candidates, effort, limit);
    const classes = partition(strategy.guess, candidates).filter((part) => part.candidates.length > 1);
    const branches = classes.map(({ answer, candidates: part }) => {
      const before = strategy.branches.find((branch) => branch.answer === answer)?.strategy ?? this.solve(part, 0);
      return { answer, strategy: this.confine(before, part, effort, limit - 1) };
    });
    const mended = assemble(strategy.guess, candidates, branches);
    const isWorthReopening = mended.cost > strategy.cost + (candidates.length > REOPENED_UP_TO ? PENALTY / 2 : 0);
    if (!isWorthReopening) return mended;
    return [mended, this.solve(candidates, effort, limit)].sort(byCost)[0];
  }

  /** A candidate that tells all the others apart cannot be beaten. */
  private evident(candidates: Candidates): Strategy | undefined {
    const guess = splittingCandidate(candidates, this.size);
    if (guess === undefined) return undefined;
    return { guess, cost: leastCost(candidates.length), worst: Math.min(candidates.length, 2), branches: [] };
  }

  private remembered(candidates: Candidates, effort: number, limit: number, favourite?: Packed): Strategy {
    const key = fingerprint(candidates) + (limit === NO_LIMIT ? 0 : limit);
    const known = this.memo.get(key);
    if (known && known.effort >= effort) return known.strategy;
    const found = this.race(candidates, effort, limit, favourite ?? known?.strategy.guess);
    const strategy = known && known.strategy.cost <= found.cost ? known.strategy : found;
    if (this.memo.size >= MEMO_ENTRIES) this.memo.clear();
    this.memo.set(key, { strategy, effort: isUnbeatable(strategy, candidates) ? MAX_EFFORT : effort });
    return strategy;
  }

  private race(candidates: Candidates, effort: number, limit: number, favourite?: Packed): Strategy {
    const nearlyEvident = limit > 2 ? splittingCandidate(candidates, this.size, 1) : undefined;
    if (nearlyEvident !== undefined) return this.playOut(nearlyEvident, candidates, 0);
    const [entrants, ...places] = HEATS[effort];
    const heatAt = (round: number, guesses: readonly Packed[]): Strategy[] =>
      this.heat(guesses, candidates, round, limit, places[round] ?? 1);
    const guesses = shortlist(candidates, this.size, entrants);
    if (favourite !== undefined && !guesses.includes(favourite)) guesses.unshift(favourite);
    let field = heatAt(0, guesses);
    if (effort > 0 && candidates.length > MUTATED_ABOVE) {
      const tried = new Set(guesses.map((guess) => splitFingerprint(guess, candidates)));
      const isNew = (guess: Packed): boolean => tried.size < tried.add(splitFingerprint(guess, candidates)).size;
      const challenge = (leaders: Strategy[]): Strategy[] =>
        heatAt(0, leaders.flatMap(({ guess }) => neighbours(guess, this.size)).filter(isNew));
      field = climb(field, Math.min(effort, MUTATED_LEADERS), challenge).slice(0, places[0]);
    }
    for (let round = 1; round <= effort && !isUnbeatable(field[0], candidates); round++) {
      const finalists = field.map(({ guess }) => guess);
      if (favourite !== undefined && round < effort && !finalists.includes(favourite)) finalists.push(favourite);
      field = heatAt(round, finalists);
    }
    return field[0];
  }

  /** Plays each guess out, and gives the best `places` by cost. One is given up only once it cannot take a place. */
  private heat(
    guesses: readonly Packed[],
    candidates: Candidates,
    effort: number,
    limit: number,
    places: number,
  ): Strategy[] {
    const field: Strategy[] = [];
    for (const guess of guesses) {
      const toBeat = field[places - 1]?.cost ?? NO_LIMIT;
      const strategy = this.playOut(guess, candidates, effort, limit, toBeat);
      if (isUnbeatable(strategy, candidates)) return [strategy];
      if (strategy.cost >= toBeat) continue;
      field.splice(field.findLastIndex(({ cost }) => cost <= strategy.cost) + 1, 0, strategy);
      field.splice(places);
    }
    return field;
  }
}
