import { type Clue, type Turn, toClue } from "../noel/answer.js";
import { CodeSieve, placesOfHalves } from "../noel/candidates.js";
import { candidates } from "../noel/classes.js";
import { DIGIT_BITS, type Size } from "../noel/code.js";
import { PositionCache } from "../noel/position.js";

const HALF_BITS = 3 * DIGIT_BITS;

const isSameClue = (a: Clue, b: Clue): boolean => a.guess === b.guess && a.answer === b.answer;

const followsOn = (clues: readonly Clue[], before: readonly Clue[]): boolean =>
  clues.length === before.length + 1 && before.every((clue, i) => isSameClue(clue, clues[i]));

function textsOf(codes: Int32Array, everyCode: readonly string[], base: number): string[] {
  const placeOf = placesOfHalves(base);
  const halves = base ** 3;
  const shift = HALF_BITS;
  const mask = (1 << HALF_BITS) - 1;
  const texts = new Array<string>(codes.length);
  for (let i = 0; i < codes.length; i++)
    texts[i] = everyCode[placeOf[codes[i] >> shift] * halves + placeOf[codes[i] & mask]];
  return texts;
}

/**
 * Lists the codes that fit any turns. Each code's text is made once, since a benchmark lists millions of them.
 * A game that is played in order needs only its newest clue sieved. Questions out of order share the positions that they pass.
 */
export function candidateLister(
  size: Size,
  listEvery: (size: Size) => string[] = candidates,
): (turns: readonly Turn[]) => string[] {
  const positions = new PositionCache();
  let everyCode: string[] = [];
  let game: { sieve: CodeSieve; clues: readonly Clue[] } | undefined;

  return (turns) => {
    if (everyCode.length === 0) everyCode = listEvery(size);
    if (turns.length === 0) return everyCode.slice();
    const clues = turns.map(toClue);
    if (clues.length === 1) game = { sieve: new CodeSieve(size), clues: [] };
    if (game && followsOn(clues, game.clues)) {
      game.clues = clues;
      return game.sieve.narrow(clues[clues.length - 1]).entriesIn(everyCode);
    }
    const position = clues.reduce((before, clue) => before.after(clue), positions.start(size));
    return textsOf(position.candidates(), everyCode, size.base);
  };
}
