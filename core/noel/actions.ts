import { chance } from "../chance.js";
import { roundTo } from "../numbers.js";
import { isRefusal, type Refusal, refuse } from "../refusal.js";
import { type Answer, answer, fits, isFound, isLegalAnswer, type Turn, toClue } from "./answer.js";
import { codeAt, codeCount, pack, type Size, unpack } from "./code.js";
import { type CountedTurn, findSuspects, gradeGuess, recount } from "./grade.js";
import { Guesser, playAgainst, type SearchTools, type SolverSetup, type TimedChoice } from "./guesser.js";
import {
  isOver,
  type Pending,
  type PlayerSession,
  remaining,
  type Session,
  type SolverSession,
  type SolverTurn,
  type Status,
  status,
  statusAfter,
} from "./session.js";

export type NoelReason =
  "game-over" | "nothing-to-undo" | "wrong-mode" | "no-pending-guess" | "illegal-answer" | "no-such-turn";

export const randomSecret = (seed: string, size: Size): string =>
  unpack(codeAt(chance(seed, "secret").below(codeCount(size), 0), size), size.length);

const written = ({ guess, source, searchMs }: TimedChoice, size: Size): Omit<Pending, "possible"> => ({
  guess: unpack(guess, size.length),
  searchMs: roundTo(4, searchMs),
  source,
});

/** What follows from some turns: the solver's next guess, or the suspects of a contradiction, or nothing. */
function sequel(
  setup: SolverSetup,
  turns: readonly CountedTurn[],
  tools: SearchTools,
): Pick<SolverSession, "pending" | "suspects"> {
  if (statusAfter(turns) === "contradiction") return { suspects: findSuspects(turns, setup) };
  if (statusAfter(turns) !== "playing") return {};
  const clues = turns.map(toClue);
  const choice = new Guesser(setup, tools).next(clues);
  return { pending: { ...written(choice, setup), possible: fits(choice.guess, clues) } };
}

function withTurns(setup: SolverSetup, answered: readonly (Turn & Pending)[], tools: SearchTools): SolverSession {
  const { length, base, solver, seed } = setup;
  const turns = recount(answered, setup);
  return { mode: "computer-guesses", length, base, solver, seed, turns, ...sequel(setup, turns, tools) };
}

export const startComputerGuesses = (setup: SolverSetup, tools: SearchTools): SolverSession =>
  withTurns(setup, [], tools);

export function startPlayerGuesses({
  length,
  base,
  seed,
  secret,
}: Size & { seed: string; secret?: string }): PlayerSession {
  return {
    mode: "player-guesses",
    length,
    base,
    seed,
    secret: secret ?? randomSecret(seed, { length, base }),
    turns: [],
  };
}

export function selfPlay(setup: SolverSetup & { readonly secret?: string }, tools: SearchTools): SolverSession {
  const { length, base, solver, seed, secret = randomSecret(seed, setup) } = setup;
  const guesses = playAgainst(pack(secret), setup, tools).map((choice) => written(choice, setup));
  const turns = recount(
    guesses.map((turn) => ({ ...turn, ...answer(turn.guess, secret) })),
    setup,
  );
  return { mode: "self-play", length, base, solver, seed, secret, turns };
}

export interface Solution {
  readonly status: Status;
  readonly pending: Pending | null;
  readonly remaining: number;
  readonly suspects: readonly number[];
}

/** The solver's next guess after any history, whoever played it. */
export function solve(
  setup: SolverSetup,
  history: readonly Turn[],
  tools: SearchTools,
): Solution | Refusal<NoelReason> {
  if (!history.every((turn) => isLegalAnswer(turn, setup.length))) return refuse("illegal-answer");
  const turns = recount(history, setup);
  const { pending = null, suspects = [] } = sequel(setup, turns, tools);
  return { status: statusAfter(turns), pending, remaining: remaining(turns, setup), suspects };
}

export function answerPending(session: Session, given: Answer, tools: SearchTools): Session | Refusal<NoelReason> {
  if (session.mode !== "computer-guesses") return refuse("wrong-mode");
  if (isOver(session)) return refuse("game-over");
  if (!session.pending) return refuse("no-pending-guess");
  if (!isLegalAnswer(given, session.length)) return refuse("illegal-answer");
  const { tooSmall, tooLarge } = given;
  return withTurns(session, [...session.turns, { ...session.pending, tooSmall, tooLarge }], tools);
}

function revisit(session: Session, turn?: number): { session: SolverSession; index: number } | Refusal<NoelReason> {
  if (session.mode !== "computer-guesses") return refuse("wrong-mode");
  if (session.revealed) return refuse("game-over");
  if (session.turns.length === 0) return refuse("nothing-to-undo");
  const index = (turn ?? session.turns.length) - 1;
  return index in session.turns ? { session, index } : refuse("no-such-turn");
}

/** Drops the answer of `turn` (by default the last) and all later turns. Its guess is pending again. */
export function undo(current: Session, turn?: number): Session | Refusal<NoelReason> {
  const found = revisit(current, turn);
  if (isRefusal(found)) return found;
  const { pending: _pending, suspects: _suspects, ...session } = found.session;
  const turns = session.turns.slice(0, found.index);
  // After a correction, the turns that are kept may themselves be at odds.
  if (statusAfter(turns) === "contradiction") return { ...session, turns, suspects: findSuspects(turns, session) };
  const { tooSmall: _small, tooLarge: _large, remaining: _remaining, ...pending } = session.turns[found.index];
  return { ...session, turns, pending };
}

/** Changes one answer, and keeps the later turns unless the new answer ends the game. */
export function correct(
  current: Session,
  turn: number,
  given: Answer,
  tools: SearchTools,
): Session | Refusal<NoelReason> {
  const found = revisit(current, turn);
  if (isRefusal(found)) return found;
  if (!isLegalAnswer(given, current.length)) return refuse("illegal-answer");
  const { session, index } = found;
  const { tooSmall, tooLarge } = given;
  const isSame = tooSmall === session.turns[index].tooSmall && tooLarge === session.turns[index].tooLarge;
  const turns = session.turns.map((each, i): SolverTurn => {
    if (i < index || isSame) return each;
    return i === index ? { ...each, tooSmall, tooLarge } : { ...each, outdated: true };
  });
  return withTurns(session, isFound(given) ? turns.slice(0, turn) : turns, tools);
}

export function guess(session: Session, code: string): Session | Refusal<NoelReason> {
  if (session.mode !== "player-guesses") return refuse("wrong-mode");
  if (isOver(session)) return refuse("game-over");
  return { ...session, turns: [...session.turns, gradeGuess(code, session.secret, session.turns, session)] };
}

/** Ends the session. In `computer-guesses` the player shows their `secret`; in `player-guesses` they give up. */
export function reveal(session: Session, secret?: string): Session | Refusal<NoelReason> {
  if (session.mode === "self-play") return refuse("wrong-mode");
  if (session.mode === "player-guesses") return isOver(session) ? refuse("game-over") : { ...session, revealed: true };
  if (session.revealed || status(session) === "solved") return refuse("game-over");
  const { pending: _pending, suspects: _suspects, ...rest } = session;
  return { ...rest, secret, revealed: true };
}
