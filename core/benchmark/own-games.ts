import { gameSeed } from "../chance.js";
import { answerId, type Turn, toAnswer } from "../noel/answer.js";
import { type Candidates, partition } from "../noel/candidates.js";
import { type Packed, pack, unpack } from "../noel/code.js";
import { MAX_TURNS } from "../noel/guesser.js";
import { type Ask, codeIn, SolverFailure, type TimedReply } from "./own-solver.js";
import { gameCount, type NoelPlan, secretsOf } from "./plan.js";
import type { Columns } from "./shard.js";

/** Some games for one instance of your own solver. */
export interface Assignment extends Pick<NoelPlan, "length" | "base" | "firstGuess" | "timing"> {
  readonly secrets: Int32Array;
  /** Each game is played to its end before the next. Otherwise games that share a history share its reply. */
  readonly inOrder: boolean;
  /** How many games, from the first, have their guesses kept. */
  readonly traced: number;
  /** For a solver that uses chance. Rows count from 0. */
  seedOf(row: number): string;
}

export interface Played {
  /** As those of a built-in solver. A game that it did not solve has 0 guesses. */
  readonly columns: Columns;
  readonly traces: { readonly guess: string; ms: number }[][];
  readonly failures: SolverFailure[];
  /** It failed, and was given no more games. */
  readonly isGivenUp: boolean;
}

export function assignmentOf(plan: NoelPlan<string>): Assignment {
  const secretOf = secretsOf(plan.seed, plan);
  return {
    ...plan,
    secrets: Int32Array.from({ length: gameCount(plan) }, (_, row) => secretOf(row + 1)),
    inOrder: true,
    traced: 0,
    seedOf: (row) => gameSeed(plan.seed, row + 1),
  };
}

/** A history, with the secrets of the games that reach it. */
interface Node {
  readonly turns: Turn[];
  readonly secrets: Candidates;
  /** Those of the secrets whose games have their guesses kept. */
  readonly traced: readonly Packed[];
}

function childrenOf({ turns, secrets, traced }: Node, guess: string): Node[] {
  const packed = pack(guess);
  if (secrets.length === 1 && secrets[0] === packed) return [];
  return partition(packed, secrets).map(({ answer, candidates }) => ({
    turns: [...turns, { guess, ...toAnswer(answer) }],
    secrets: candidates,
    traced: traced.filter((secret) => answerId(packed, secret) === answer),
  }));
}

/** What each game took. */
class Tally {
  readonly traces: Played["traces"];
  private readonly rows = new Map<Packed, number>();
  private readonly guesses: Uint8Array;
  private readonly searches: Uint8Array;
  private readonly searchMs: Float32Array;

  constructor(private readonly assignment: Assignment) {
    const { secrets, traced } = assignment;
    for (let row = 0; row < secrets.length; row++) this.rows.set(secrets[row], row);
    this.traces = Array.from(secrets.subarray(0, traced), () => []);
    this.guesses = new Uint8Array(secrets.length);
    this.searches = new Uint8Array(secrets.length);
    this.searchMs = new Float32Array(secrets.length);
  }

  /** Tells whether the guess ends a game. */
  noteGuess({ turns, secrets, traced }: Node, guess: string): boolean {
    for (const secret of traced) this.traces[this.rowOf(secret)].push({ guess, ms: 0 });
    if (!secrets.includes(pack(guess))) return false;
    this.guesses[this.rowOf(pack(guess))] = turns.length + 1;
    return true;
  }

  /** With shared timing a search is charged to one of its games, and for the others it comes from the cache. */
  noteSearch({ turns, secrets }: Node, ms: number): void {
    for (let i = 0; i < (this.assignment.timing === "cold" ? secrets.length : 1); i++) {
      const row = this.rowOf(secrets[i]);
      this.searchMs[row] += ms;
      this.searches[row]++;
      if (row < this.traces.length) this.traces[row][turns.length].ms = ms;
    }
  }

  columns(name: string): Columns {
    const { guesses, searches: search, searchMs, assignment } = this;
    const given = new Uint8Array(guesses.length).fill(assignment.firstGuess === undefined ? 0 : 1);
    const cache = guesses.map((count, row) => count - given[row] - search[row]);
    const own = Object.entries({ guesses, searchMs, search, book: new Uint8Array(guesses.length), cache, given });
    return {
      secret: Uint32Array.from(assignment.secrets),
      ...Object.fromEntries(own.map(([column, values]) => [`${name}.${column}`, values])),
    };
  }

  private rowOf(secret: Packed): number {
    return this.rows.get(secret) ?? 0;
  }
}

interface Conduct {
  /** The questions that may be waiting for replies. */
  readonly atOnce?: number;
  /** The failed games after which it is given up. */
  readonly mostFailures?: number;
  onSolved?(): void;
  /** May say more of the cause. */
  onFailure?(failure: SolverFailure): SolverFailure;
}

/** Walks the tree of histories, and asks the solver at each. Games played in order have a tree each. */
export async function playOwnSolver(
  assignment: Assignment,
  name: string,
  ask: Ask,
  { atOnce = 1, mostFailures = 1, onSolved, onFailure }: Conduct = {},
): Promise<Played> {
  const { length, firstGuess, secrets, inOrder } = assignment;
  const tally = new Tally(assignment);
  const givenTurns = firstGuess === undefined ? 0 : 1;

  function replyTo({ turns }: Node, seed?: string): Promise<TimedReply> {
    if (turns.length < givenTurns) return Promise.resolve({ reply: firstGuess, ms: 0 });
    const reply = ask(turns, turns.length === givenTurns ? seed : undefined);
    // Only the first failure is reported, in the order of asking.
    if (!inOrder) reply.catch(() => undefined);
    return reply;
  }

  async function walk(reaching: Candidates, seed?: string): Promise<void> {
    const traced = [...secrets.subarray(0, assignment.traced)].filter((secret) => reaching.includes(secret));
    const unasked: Node[] = [{ turns: [], secrets: reaching, traced }];
    const waiting: [Node, Promise<TimedReply>][] = [];
    const untimed: Node[] = [];
    while (unasked.length + waiting.length > 0) {
      for (const node of unasked.splice(Math.max(0, unasked.length - atOnce + waiting.length)))
        waiting.push([node, replyTo(node, seed)]);
      const [[node, asked]] = waiting.splice(0, 1);
      const { reply, ms } = await asked;
      const guess = codeIn(reply, name, assignment, node.turns);
      if (tally.noteGuess(node, guess)) onSolved?.();
      if (ms === undefined && !inOrder) untimed.push(node);
      else if (node.turns.length >= givenTurns) tally.noteSearch(node, ms ?? 0);
      const children = childrenOf(node, guess);
      if (children[0]?.turns.length === MAX_TURNS) {
        const reason = `made ${MAX_TURNS} guesses without finding ${unpack(children[0].secrets[0], length)}`;
        throw new SolverFailure(name, reason, children[0].turns);
      }
      unasked.push(...children);
    }
    // Asked again to be timed, now that the solver has started.
    for (const node of untimed) tally.noteSearch(node, (await replyTo(node)).ms ?? 0);
  }

  const failures: SolverFailure[] = [];
  let isGivenUp = false;
  for (let row = 0; row < (inOrder ? secrets.length : 1) && !isGivenUp; row++) {
    try {
      await (inOrder ? walk(secrets.subarray(row, row + 1), assignment.seedOf(row)) : walk(secrets));
    } catch (error) {
      if (!(error instanceof SolverFailure)) throw error;
      const secret = inOrder ? unpack(secrets[row], length) : undefined;
      failures.push(Object.assign(onFailure?.(error) ?? error, { secret }));
      isGivenUp = error.isTimeOut || failures.length === mostFailures;
    }
  }
  return { columns: tally.columns(name), traces: tally.traces, failures, isGivenUp };
}
