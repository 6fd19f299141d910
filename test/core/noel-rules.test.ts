import { expect, test } from "vitest";
import {
  answerPending,
  correct,
  guess,
  reveal,
  selfPlay,
  startComputerGuesses,
  startPlayerGuesses,
  undo,
} from "../../core/noel/actions.js";
import { answer, answerCount, isLegalAnswer, wrongTurnsFor } from "../../core/noel/answer.js";
import { gradeGuess } from "../../core/noel/grade.js";
import { knownSecret, status } from "../../core/noel/session.js";
import { NO_CLOCK } from "../support/arbitraries.js";
import { allCodes, naiveAnswer } from "../support/naive.js";

const SIZE = { length: 3, base: 6 };
const SETUP = { ...SIZE, solver: "original", firstGuess: "000", seed: "s" };
const SECRET = "415";
const FOUND = { tooSmall: 0, tooLarge: 0 };

/** The computer guesses, and gets this many honest answers. */
function answered(turns) {
  let session = startComputerGuesses(SETUP, NO_CLOCK);
  while (session.pending && session.turns.length < turns)
    session = answerPending(session, answer(session.pending.guess, SECRET), NO_CLOCK);
  return session;
}

const guessing = () => startPlayerGuesses({ ...SIZE, seed: "s", secret: SECRET });
const played = () => selfPlay({ ...SETUP, secret: SECRET }, NO_CLOCK);

test.each([
  ["an answer where the player guesses", "wrong-mode", () => answerPending(guessing(), FOUND, NO_CLOCK)],
  ["a guess where the computer guesses", "wrong-mode", () => guess(answered(0), SECRET)],
  ["showing the code of a self-play", "wrong-mode", () => reveal(played())],
  ["an undo before any answer", "nothing-to-undo", () => undo(answered(0))],
  [
    "a correction to more digits than there are",
    "illegal-answer",
    () => correct(answered(1), 1, { tooSmall: 2, tooLarge: 2 }, NO_CLOCK),
  ],
  ["giving up once the code is found", "game-over", () => reveal(guess(guessing(), SECRET))],
  ["showing a code that the computer has found", "game-over", () => reveal(answered(99), SECRET)],
  ["showing a code twice", "game-over", () => reveal(reveal(answered(1), SECRET), SECRET)],
])("%s is refused as %s", (_, refused, act) => expect(act()).toEqual({ refused }));

test.each([
  ["the count of too small", { tooSmall: 1, tooLarge: 0 }],
  ["the count of too large", { tooSmall: 2, tooLarge: 1 }],
])("correcting %s marks the later turns alone as outdated, and repeating an answer marks none", (_, given) => {
  const before = answered(3);
  expect(before.turns[1]).toMatchObject({ tooSmall: 2, tooLarge: 0 });
  const { turns } = correct(before, 2, given, NO_CLOCK);
  expect([turns[1], turns.map(({ outdated }) => outdated)]).toMatchObject([given, [undefined, undefined, true]]);
  expect(correct(before, 2, before.turns[1], NO_CLOCK).turns).toEqual(before.turns);
});

test("an undo that keeps turns which contradict each other has suspects, and no guess", () => {
  const impossible = correct(answered(3), 1, { tooSmall: 0, tooLarge: 1 }, NO_CLOCK);
  const undone = undo(impossible);
  expect([status(undone), undone.turns.length, undone.suspects, undone.pending]).toEqual([
    "contradiction",
    2,
    [1],
    undefined,
  ]);
});

test("a turn is wrong if either count is", () => {
  const turns = [
    [3, 0],
    [2, 0],
    [3, 1],
  ].map(([tooSmall, tooLarge]) => ({ guess: "000", tooSmall, tooLarge }));
  expect(wrongTurnsFor(SECRET, turns)).toEqual([2, 3].map((turn) => ({ turn, tooSmall: 3, tooLarge: 0 })));
});

test("the legal answers are those that some guess can get, and are as many as is counted", () => {
  const possible = new Set(allCodes(SIZE).map((code) => JSON.stringify(naiveAnswer(code, "232"))));
  const counts = [-1, 0, 1, 2, 3, 4];
  const legal = counts
    .flatMap((tooSmall) => counts.map((tooLarge) => ({ tooSmall, tooLarge })))
    .filter((each) => isLegalAnswer(each, 3));
  expect([new Set(legal.map((each) => JSON.stringify(each))), answerCount(3)]).toEqual([possible, possible.size]);
});

test("a session that ended with no code shown or found has no known secret", () =>
  expect(knownSecret(reveal(answered(1)))).toBeUndefined());

test("grades that share their searches are those that do not, and the same answers in any order share one", () => {
  const turnOf = (code) => ({ guess: code, ...answer(code, SECRET) });
  const histories = [[], ["000"], ["222"], ["000", "222"], ["222", "000", "222"]].map((codes) => codes.map(turnOf));
  const searched = new Map();
  for (const turns of histories)
    expect(gradeGuess("123", SECRET, turns, SIZE, searched)).toEqual(gradeGuess("123", SECRET, turns, SIZE));
  expect(searched.size).toBe(4);
});
