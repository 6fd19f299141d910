import { messages } from "../../../contract/duel/messages.js";
import type { DuelView } from "../../../contract/duel/schemas.js";
import { matchMessages, playerNamed } from "../../../contract/match/messages.js";
import type { MatchView } from "../../../contract/match/schemas.js";
import { describeGuesses } from "../../../contract/noel/describe.js";
import { messages as noelMessages } from "../../../contract/noel/messages.js";
import { type Duel, outcome, RULES, secretOf, stateOf } from "../../../core/duel/duel.js";
import type { Language } from "../../../core/language.js";
import { asSeat, deadlineOf, hasOpenSeat, SEATS, type Seat } from "../../../core/match.js";
import type { Viewer } from "../../engine/records/resource.js";
import type { GameTexts } from "../../match/game.js";

/** Anyone may see these texts, so they give counts of guesses and never a code. */
export function textsOf(duel: Duel, language: Language): GameTexts<Duel> {
  const texts = messages[language];
  const nameOf = (seat: Seat): string => playerNamed(duel.players[seat], language, texts.computer);
  function closing(seat: Seat): string[] {
    const state = stateOf(duel, seat);
    const { turns, forfeit } = duel.grids[seat];
    return state === "open" ? [] : [texts.closed[forfeit ?? state](nameOf(seat), turns.length)];
  }
  function standing(): string {
    if (duel.isCalledOff) return matchMessages[language].calledOff;
    const ending = outcome(duel);
    if (ending)
      return [...SEATS.flatMap(closing), ending.winner === null ? texts.draw : texts.wins(nameOf(ending.winner))].join(
        " ",
      );
    return hasOpenSeat(duel)
      ? texts.waiting
      : texts.searching(SEATS.filter((seat) => RULES.awaits(duel, seat)).map(nameOf));
  }
  return {
    title: texts.preview[0],
    rules: [...noelMessages[language].rules(duel), ...texts.rules(duel)],
    nameOf,
    standing,
    news: (before) =>
      SEATS.filter((seat) => stateOf(before, seat) === "open")
        .flatMap(closing)
        .join(" ") || undefined,
  };
}

function message(duel: Duel, { seat, language }: Viewer, secret: string | null): string {
  const noel = noelMessages[language];
  const standing = textsOf(duel, language).standing();
  if (seat === null || outcome(duel)) return secret ? `${standing} ${noel.revealed(secret)}` : standing;
  const { turns } = duel.grids[seat];
  const last = turns.at(-1);
  if (secret)
    return `${stateOf(duel, asSeat(seat)) === "solved" ? noel.solved(secret, turns.length) : noel.revealed(secret)} ${standing}`;
  return last
    ? `${noel.answered(last.guess, last.tooSmall, last.tooLarge)} ${noel.remaining(last.remaining)}`
    : noel.firstGuess(duel);
}

export function view(duel: Duel, viewer: Viewer): Omit<DuelView, keyof MatchView> & { message: string } {
  const isFinished = outcome(duel) !== undefined;
  const knowsSecret = isFinished || (viewer.seat !== null && stateOf(duel, asSeat(viewer.seat)) !== "open");
  const secret = knowsSecret ? secretOf(duel) : null;
  const grids = SEATS.map((seat) => {
    const { turns, forfeit = null } = duel.grids[seat];
    const deadline = deadlineOf(RULES, duel, seat);
    return {
      state: stateOf(duel, seat),
      guesses: turns.length,
      turns: isFinished || seat === viewer.seat ? describeGuesses(turns, knowsSecret) : null,
      deadline: deadline === undefined ? null : viewer.dateOf(deadline),
      forfeit,
    };
  });
  const { length, base, maxGuesses, seededByCaller, bestNeeds } = duel;
  return {
    length,
    base,
    maxGuesses,
    grids,
    secret,
    seededByCaller,
    bestNeeds: isFinished ? bestNeeds : null,
    message: message(duel, viewer, secret),
  };
}
