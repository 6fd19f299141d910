import { type Answer, isFound, wrongTurnsFor } from "./answer.js";
import { codeCount, type Size } from "./code.js";
import type { CountedTurn, GradedTurn } from "./grade.js";
import { MAX_TURNS } from "./guesser.js";
import type { SolverName } from "./solvers/index.js";
import type { Source } from "./solvers/solver.js";

export const STATUSES = ["playing", "solved", "contradiction", "revealed", "exhausted"] as const;
export type Status = (typeof STATUSES)[number];

export interface Pending {
  readonly guess: string;
  readonly possible: boolean;
  readonly searchMs: number;
  readonly source: Source;
  /** An earlier answer has been corrected since it was chosen. */
  readonly outdated?: true;
}

export interface SolverTurn extends CountedTurn, Pending {}

interface Common extends Size {
  readonly seed: string;
  readonly revealed?: true;
}

/** The computer guesses: a person's code, or its own. */
export interface SolverSession extends Common {
  readonly mode: "computer-guesses" | "self-play";
  readonly solver: SolverName;
  readonly turns: readonly SolverTurn[];
  readonly pending?: Pending;
  readonly suspects?: readonly number[];
  readonly secret?: string;
}

export interface PlayerSession extends Common {
  readonly mode: "player-guesses";
  readonly turns: readonly GradedTurn[];
  readonly secret: string;
}

export type Session = SolverSession | PlayerSession;

export function statusAfter(turns: readonly CountedTurn[]): Exclude<Status, "revealed"> {
  if (turns.some(isFound)) return "solved";
  if (turns.at(-1)?.remaining === 0) return "contradiction";
  return turns.length >= MAX_TURNS ? "exhausted" : "playing";
}

export const status = (session: Session): Status => (session.revealed ? "revealed" : statusAfter(session.turns));

/** A contradiction is not the end: it can be undone or corrected. */
export const isOver = (session: Session): boolean => !["playing", "contradiction"].includes(status(session));

export const remaining = (turns: readonly CountedTurn[], size: Size): number =>
  turns.at(-1)?.remaining ?? codeCount(size);

/** The secret, once the session is over and it is known. */
export function knownSecret(session: Session): string | undefined {
  if (!isOver(session)) return undefined;
  return session.secret ?? session.turns.find(isFound)?.guess;
}

/** The turns, from 1, that the known secret shows to be wrongly answered, each with its right answer. */
export function wrongTurns(session: Session): (Answer & { turn: number })[] {
  const secret = knownSecret(session);
  return secret === undefined ? [] : wrongTurnsFor(secret, session.turns);
}
