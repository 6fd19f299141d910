import type { Language } from "../../core/language.js";
import { randomSecret } from "../../core/noel/actions.js";
import type { GradedTurn } from "../../core/noel/grade.js";
import { isOver, knownSecret, remaining, type Session, status, wrongTurns } from "../../core/noel/session.js";
import { roundTo, sumOf } from "../../core/numbers.js";
import { messages } from "./messages.js";
import type { NoelView } from "./schemas.js";

function standing(session: Session, language: Language): string {
  const noel = messages[language];
  const secret = knownSecret(session);
  if (status(session) === "exhausted") return secret ? `${noel.exhausted} ${noel.revealed(secret)}` : noel.exhausted;
  if (secret) return status(session) === "solved" ? noel.solved(secret, session.turns.length) : noel.revealed(secret);
  if (session.mode !== "player-guesses") {
    return session.pending
      ? noel.pending(session.turns.length + 1, session.pending.guess)
      : `${noel.suspects(session.suspects ?? [])} ${noel.waysOut}`;
  }
  const last = session.turns.at(-1);
  return last
    ? `${noel.answered(last.guess, last.tooSmall, last.tooLarge)} ${noel.remaining(last.remaining)}`
    : noel.firstGuess(session);
}

function message(session: Session, language: Language): string {
  const wrong = wrongTurns(session).map(({ turn }) => turn);
  const news = standing(session, language);
  return wrong.length > 0 ? `${news} ${messages[language].wrongTurns(wrong)}` : news;
}

/** The best guesses on offer are shown only once they can help no more. */
export const describeGuesses = (turns: readonly GradedTurn[], isClosed: boolean): NoelView["turns"] =>
  turns.map(({ bestBits, bestGuess = null, ...turn }) => ({
    ...turn,
    searchMs: 0,
    source: "given",
    ...(isClosed && { bestBits, bestGuess }),
  }));

function turnsOf(session: Session): NoelView["turns"] {
  return session.mode === "player-guesses" ? describeGuesses(session.turns, isOver(session)) : [...session.turns];
}

/** The session alone, as the command line shows it too. */
export function describeSession(
  session: Session,
  language: Language,
): Omit<NoelView, "id" | "version" | "you" | "watchLink" | "expiresAt"> {
  const solving = session.mode === "player-guesses" ? undefined : session;
  const turns = turnsOf(session);
  return {
    mode: session.mode,
    status: status(session),
    length: session.length,
    base: session.base,
    solver: solving?.solver ?? null,
    turns,
    pending: solving?.pending ?? null,
    remaining: remaining(session.turns, session),
    searchMs: roundTo(4, sumOf(turns, (turn) => turn.searchMs) + (solving?.pending?.searchMs ?? 0)),
    secret: knownSecret(session) ?? null,
    secretGiven: session.mode !== "computer-guesses" && session.secret !== randomSecret(session.seed, session),
    seed: isOver(session) ? session.seed : null,
    suspects: [...(solving?.suspects ?? [])],
    wrongTurns: wrongTurns(session),
    message: message(session, language),
    rules: messages[language].rules(session),
  };
}
