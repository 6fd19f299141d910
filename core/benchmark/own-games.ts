import { gameSeed } from "../chance.js";
import { isFound, type Turn } from "../noel/answer.js";
import { unpack } from "../noel/code.js";
import { MAX_TURNS } from "../noel/guesser.js";
import { SolverFailure } from "./own-solver.js";
import { gameCount, type NoelPlan, secretsOf } from "./plan.js";
import type { Columns } from "./shard.js";

// What your own solver is given to play, and the record of how it did. `in-order.ts` and `shared-replies.ts` play it.

/** Some games for one instance of your own solver. Each is known by its row, from 0. */
export interface Assignment extends Pick<NoelPlan, "length" | "base" | "firstGuess" | "timing"> {
  readonly secrets: Int32Array;
  /** How many games, from the first, have their turns kept. */
  readonly traced: number;
  /** For a solver that uses chance. */
  seedOf(row: number): string;
}

export function assignmentOf(plan: NoelPlan<string>): Assignment {
  const secretOf = secretsOf(plan.seed, plan);
  return {
    ...plan,
    secrets: Int32Array.from({ length: gameCount(plan) }, (_, row) => secretOf(row + 1)),
    traced: 0,
    seedOf: (row) => gameSeed(plan.seed, row + 1),
  };
}

export interface GameRecord {
  readonly row: number;
  readonly turns: readonly Turn[];
}

export interface FailedGame {
  /** Absent where the failure belongs to no one game. */
  readonly row?: number;
  readonly failure: SolverFailure;
}

export interface Played {
  /** As those of a built-in solver. A game that it did not solve has 0 guesses. */
  readonly columns: Columns;
  /** The games that it was given, which are fewer than were assigned if it was stopped. */
  readonly played: number;
  readonly solved: number;
  readonly totalGuesses: number;
  /** Of the solved games that took the most guesses, the one with the lowest secret. */
  readonly hardest?: GameRecord;
  /** By row, the turns of the traced games, and the time that each guess took. */
  readonly traces: readonly { readonly turns: readonly Turn[]; readonly ms: readonly number[] }[];
  readonly failures: readonly FailedGame[];
}

/** For a solver that cannot even be started. */
export const unplayed = (failure: SolverFailure): Played => ({
  columns: {},
  played: 0,
  solved: 0,
  totalGuesses: 0,
  traces: [],
  failures: [{ failure }],
});

/** Throws if a game that has come this far may not go on. */
export function checkTurnsLeft(name: string, turns: readonly Turn[], secret: number, length: number): void {
  if (turns.length < MAX_TURNS || isFound(turns[turns.length - 1])) return;
  throw new SolverFailure(name, `made ${MAX_TURNS} guesses without finding ${unpack(secret, length)}`, turns);
}

/** Adds up what each game took. */
export class Tally {
  solved = 0;
  private totalGuesses = 0;
  private hardest?: GameRecord;
  private readonly traces: { turns: readonly Turn[]; ms: number[] }[];
  private readonly guesses: Uint8Array;
  private readonly searches: Uint8Array;
  private readonly searchMs: Float32Array;

  constructor(
    private readonly assignment: Assignment,
    private readonly name: string,
  ) {
    const { secrets, traced } = assignment;
    this.traces = Array.from(secrets.subarray(0, traced), () => ({ turns: [], ms: [] }));
    this.guesses = new Uint8Array(secrets.length);
    this.searches = new Uint8Array(secrets.length);
    this.searchMs = new Float32Array(secrets.length);
  }

  /** The solver was asked for a game's guess after this many turns. */
  noteSearch(row: number, turns: number, ms: number): void {
    this.searchMs[row] += ms;
    this.searches[row]++;
    if (row < this.traces.length) this.traces[row].ms[turns] = ms;
  }

  noteSolved(row: number, turns: readonly Turn[]): void {
    this.guesses[row] = turns.length;
    this.solved++;
    this.totalGuesses += turns.length;
    if (row < this.traces.length) this.traces[row].turns = turns;
    if (this.isHardest(row, turns)) this.hardest = { row, turns };
  }

  result(played: number, failures: readonly FailedGame[]): Played {
    const { solved, totalGuesses, hardest, traces } = this;
    return { columns: this.columns(), played, solved, totalGuesses, hardest, traces, failures };
  }

  private isHardest(row: number, turns: readonly Turn[]): boolean {
    const { hardest, assignment } = this;
    if (!hardest || turns.length > hardest.turns.length) return true;
    return turns.length === hardest.turns.length && assignment.secrets[row] < assignment.secrets[hardest.row];
  }

  private columns(): Columns {
    const { guesses, searches, assignment, name } = this;
    const given = new Uint8Array(guesses.length).fill(assignment.firstGuess === undefined ? 0 : 1);
    return {
      secret: Uint32Array.from(assignment.secrets),
      [`${name}.guesses`]: guesses,
      [`${name}.searchMs`]: this.searchMs,
      [`${name}.search`]: searches,
      [`${name}.book`]: new Uint8Array(guesses.length),
      [`${name}.cache`]: guesses.map((count, row) => count - given[row] - searches[row]),
      [`${name}.given`]: given,
    };
  }
}
