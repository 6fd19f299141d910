import { say } from "../../contract/messages.js";
import { codeOf } from "../../contract/noel/code-field.js";
import { describeSession } from "../../contract/noel/describe.js";
import { newSession } from "../../contract/noel/input.js";
import { messages as gameMessages } from "../../contract/noel/messages.js";
import { SEARCH, startSession } from "../../contract/noel/start.js";
import { validate } from "../../contract/validate.js";
import type { Language } from "../../core/language.js";
import { answerPending, correct, guess, type NoelReason, reveal, undo } from "../../core/noel/actions.js";
import { type Answer, wrongTurnsFor } from "../../core/noel/answer.js";
import { isOver, type Session, status } from "../../core/noel/session.js";
import { isRefusal, type Refusal } from "../../core/refusal.js";
import { randomSeed } from "../flags.js";
import { decimal, grid } from "../grid.js";
import { converse, type Dialogue, Typo } from "./dialogue.js";
import { messages } from "./messages.js";

type Command = "undo" | "fix" | "giveUp";

/** What follows a command's word, in any language, or undefined if the line does not begin with it. */
function afterWord(line: string, command: Command): string | undefined {
  const word = Object.values(messages).find((texts) => line.toLowerCase().startsWith(texts[command]))?.[command];
  return word === undefined ? undefined : line.slice(word.length);
}

function accepted(result: Session | Refusal<NoelReason>, language: Language): Session {
  if (!isRefusal(result)) return result;
  const { refused } = result;
  throw new Typo(refused === "game-over" ? say("gameOver")(language) : gameMessages[language].refusals[refused]);
}

function countsIn(text: string, language: Language): Answer {
  const counts = /^\s*(\d)[\s,;/-]*(\d)$/.exec(text.slice(0, 40).normalize("NFKC"));
  if (!counts) throw new Typo(messages[language].twoCounts);
  return { tooSmall: Number(counts[1]), tooLarge: Number(counts[2]) };
}

/** `undo` and `fix`, which may be typed whenever the computer is guessing. */
function amended(session: Session, line: string, language: Language): Session | undefined {
  if (afterWord(line, "undo") === "") return accepted(undo(session), language);
  const fix = afterWord(line, "fix");
  if (fix === undefined) return undefined;
  const [, turn, counts = ""] = /^\s*(\d+)[\s:,](.*)/.exec(fix) ?? [];
  return accepted(correct(session, Number(turn), countsIn(counts, language), SEARCH), language);
}

/** The code is only assumed, so nothing is corrected unless the player agrees. */
async function repair({ ask, language }: Dialogue, session: Session): Promise<Session> {
  const texts = messages[language];
  const reply = await ask(texts.askRepair, (line) => amended(session, line, language) ?? codeOf("code", line, session));
  if (typeof reply !== "string") return reply;
  const wrong = wrongTurnsFor(reply, session.turns);
  for (const { turn, tooSmall, tooLarge } of wrong) console.log(texts.shouldBe(turn, tooSmall, tooLarge));
  const agrees = await ask(texts.askToCorrect(reply), (line) => {
    if (!/^(y|yes|o|oui|n|no|non)$/i.test(line)) throw new Typo(texts.yesOrNo);
    return !/^n/i.test(line);
  });
  // From the last, since a correction to 0 and 0 drops the turns after it.
  return agrees
    ? wrong.reduceRight((mended, right) => accepted(correct(mended, right.turn, right, SEARCH), language), session)
    : session;
}

function playTurn(dialogue: Dialogue, session: Session): Promise<Session> {
  const { ask, language } = dialogue;
  const texts = messages[language];
  if (session.mode === "player-guesses") {
    return ask(texts.askGuess, (line) =>
      accepted(
        afterWord(line, "giveUp") === "" ? reveal(session) : guess(session, codeOf("guess", line, session)),
        language,
      ),
    );
  }
  if (status(session) === "contradiction") return repair(dialogue, session);
  return ask(
    texts.askCounts,
    (line) =>
      amended(session, line, language) ?? accepted(answerPending(session, countsIn(line, language), SEARCH), language),
  );
}

function show(session: Session, language: Language): void {
  const texts = messages[language];
  const view = describeSession(session, language);
  const marks = Object.fromEntries(view.suspects.map((turn) => [turn, " ?"]));
  if (view.turns.length > 0 || view.pending) console.log(`\n${grid(view, language, marks)}`);
  console.log(view.status === "contradiction" ? gameMessages[language].suspects(view.suspects) : view.message);
  if (!isOver(session)) return;
  if (view.solver) console.log(texts.searchTime(decimal(view.searchMs, 3, language)));
  const twoPlaces = (bits: number): string => decimal(bits, 2, language);
  const review = view.turns.flatMap(({ guess, bits = 0, bestBits = 0, bestGuess }, i) =>
    bestGuess && twoPlaces(bits) !== twoPlaces(bestBits) && guess !== view.secret
      ? texts.better(i + 1, guess, twoPlaces(bits), bestGuess, twoPlaces(bestBits))
      : [],
  );
  if (review.length > 0) console.log(["", texts.bitsExplained, ...review].join("\n"));
}

export function playNoel({ lang, ...fields }: { lang?: Language }): Promise<void> {
  const first = startSession(validate(newSession, fields), randomSeed());
  return converse(lang, async (dialogue) => {
    const { language } = dialogue;
    const rules = gameMessages[language].rules(first).map((rule) => `  • ${rule.replace(/ \(too\w+\)/g, "")}`);
    console.log([messages[language].rules, ...rules].join("\n"));
    if (first.mode === "computer-guesses") console.log(messages[language].keepInMind);
    for (let session = first; ; console.clear()) {
      show(session, language);
      if (isOver(session)) return;
      session = await playTurn(dialogue, session);
    }
  });
}
