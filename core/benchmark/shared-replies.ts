import { FOUND, type Turn, toAnswer } from "../noel/answer.js";
import { type Candidates, partition } from "../noel/candidates.js";
import { pack } from "../noel/code.js";
import type { PlayOptions } from "./in-order.js";
import { type Assignment, checkTurnsLeft, type Played, Tally } from "./own-games.js";
import { type Ask, codeIn, SolverFailure, type TimedReply } from "./own-solver.js";

/** A history, with the secrets of the games that reach it. */
interface Node {
  readonly turns: readonly Turn[];
  readonly secrets: Candidates;
}

/**
 * Walks the tree of histories and asks the solver once at each, so that one reply serves every game that reaches it.
 * Up to `atOnce` questions wait for their replies together. It stops at the first failure.
 */
export async function playSharingReplies(
  assignment: Assignment,
  name: string,
  ask: Ask,
  { atOnce = 1, onSolved, onFailure = (failure) => failure }: PlayOptions & { readonly atOnce?: number } = {},
): Promise<Played> {
  const { secrets, firstGuess, length, timing } = assignment;
  const tally = new Tally(assignment, name);
  const rows = new Map(Array.from(secrets, (secret, row) => [secret, row]));
  const rowOf = (secret: number): number => rows.get(secret) ?? 0;

  /** Ends the game whose secret the guess is, if there is one, and gives the histories that follow. */
  function play(node: Node, guess: string): Node[] {
    const code = pack(guess);
    if (node.secrets.includes(code)) {
      tally.noteSolved(rowOf(code), [...node.turns, { guess, ...toAnswer(FOUND) }]);
      onSolved?.();
      if (node.secrets.length === 1) return [];
    }
    return partition(code, node.secrets).map(({ answer, candidates }) => {
      const turns = [...node.turns, { guess, ...toAnswer(answer) }];
      checkTurnsLeft(name, turns, candidates[0], length);
      return { turns, secrets: candidates };
    });
  }

  /** With shared timing a search is charged to one of its games, and for the others it comes from the cache. */
  function chargeSearch(node: Node, ms: number): void {
    const charged = timing === "cold" ? node.secrets.length : 1;
    for (let i = 0; i < charged; i++) tally.noteSearch(rowOf(node.secrets[i]), node.turns.length, ms);
  }

  function askAbout(node: Node): { node: Node; reply: Promise<TimedReply> } {
    const reply = ask(node.turns);
    // Only the first failure is reported, so the questions behind it may fail unheard.
    reply.catch(() => undefined);
    return { node, reply };
  }

  async function walk(): Promise<void> {
    const root = { turns: [], secrets };
    const unasked: Node[] = firstGuess === undefined ? [root] : play(root, firstGuess);
    const waiting: ReturnType<typeof askAbout>[] = [];
    const untimed: Node[] = [];
    while (unasked.length + waiting.length > 0) {
      const room = atOnce - waiting.length;
      waiting.push(...unasked.splice(Math.max(0, unasked.length - room)).map(askAbout));
      const [{ node, reply }] = waiting.splice(0, 1);
      const { reply: written, ms } = await reply;
      if (ms === undefined) untimed.push(node);
      else chargeSearch(node, ms);
      unasked.push(...play(node, codeIn(written, name, assignment, node.turns)));
    }
    // The first reply's time included the solver's start, so its question is asked again to be timed.
    for (const node of untimed) chargeSearch(node, (await ask(node.turns)).ms ?? 0);
  }

  try {
    await walk();
    return tally.result(secrets.length, []);
  } catch (error) {
    if (!(error instanceof SolverFailure)) throw error;
    return tally.result(secrets.length, [{ failure: onFailure(error) }]);
  }
}
