import type { NoelView } from "../../contract/noel/schemas.js";
import type { Saved } from "../data/saved.js";
import type { Entry } from "../feature.js";
import { common } from "../ui/messages.js";
import { t } from "./messages.js";

/** A session that the computer has solved can still be undone. */
export const isFinal = ({ mode, status }: NoelView): boolean =>
  mode === "computer-guesses" ? status === "revealed" : status !== "playing";

export const isOver = ({ status }: NoelView): boolean => status !== "playing" && status !== "contradiction";

/** The part that this browser has. A setter chose the code for a friend, and only watches. */
export type Part = "player" | "setter" | "watcher";

export const partIn = ({ you }: NoelView, { invitation }: Saved): Part =>
  you !== null ? "player" : invitation ? "setter" : "watcher";

interface Headline {
  readonly title: string;
  readonly lead?: string;
}

function computerGuessing({ status, turns, pending, secret }: NoelView, part: Part): Headline {
  if (pending) return { title: t.itsGuess(pending.guess), lead: part === "player" ? t.howToAnswer : undefined };
  if (status === "contradiction") return { title: t.contradiction };
  if (status === "solved") return { title: t.computerFound(turns.length), lead: t.secretWas(secret ?? "") };
  return { title: secret ? t.secretWas(secret) : t.exhausted };
}

function personGuessing({ status, turns, secret, secretGiven, rules }: NoelView, part: Part): Headline {
  const last = turns.at(-1);
  const secretWas = t.secretWas(secret ?? "");
  if (status === "solved")
    return { title: (part === "setter" ? t.friendFound : t.found)(turns.length), lead: secretWas };
  if (status === "exhausted") return { title: secretWas, lead: t.exhausted };
  if (status === "revealed") return { title: secretWas, lead: t.gaveUp[part](turns.length) };
  const opening = {
    player: `${secretGiven ? t.setByFriend : ""} ${rules[0]} ${t.rule}`.trim(),
    setter: t.youSet,
    watcher: rules[0],
  };
  const lead = last ? t.lastAnswer(last.guess, t.counts(last.tooSmall, last.tooLarge)) : opening[part];
  return { title: t.awaited[part](turns.length + 1), lead };
}

export const headlineOf = (view: NoelView, part: Part): Headline =>
  (view.mode === "player-guesses" ? personGuessing : computerGuessing)(view, part);

/** Whose code is to be found. */
export function subjectOf({ mode, secret, secretGiven }: NoelView, part: Part, { rival }: Saved): string {
  if (mode === "self-play") return rival ? t.raceOn(secret ?? "") : t.selfPlay;
  if (mode === "computer-guesses") return t.subjects.computerGuesses;
  if (part === "setter") return t.subjects.forFriend(secret);
  return t.subjects[secretGiven ? "friends" : "computers"];
}

function standingOf(view: NoelView, part: Part): string {
  if (view.mode === "self-play") return t.replay;
  if (view.status === "solved") return headlineOf(view, part).title;
  if (view.status === "exhausted") return t.exhausted;
  if (view.status === "revealed") return view.mode === "player-guesses" ? t.givenUp : t.revealed;
  return part === "player" ? common.yourTurn : t.guessesSoFar(view.turns.length);
}

export function entryOf([view]: readonly NoelView[], saved: Saved): Entry {
  const part = partIn(view, saved);
  return {
    subtitle: subjectOf(view, part, saved),
    standing: standingOf(view, part),
    needsYou: part === "player" && !isOver(view),
    isOver: isOver(view),
  };
}
