// The baseline, at 5 × 10: a guess meets a code digit by digit, in typed arrays, for every pair.

const LENGTH = 5;
const CODES = 100_000;

const DIGITS = Uint8Array.from(
  { length: CODES * LENGTH },
  (_, i) => Math.floor(Math.floor(i / LENGTH) / 10 ** (LENGTH - 1 - (i % LENGTH))) % 10,
);

function plainAnswer(digits: Uint8Array, guess: number, code: number): number {
  let answer = 0;
  for (let place = 0; place < LENGTH; place++) {
    const guessed = digits[guess * LENGTH + place];
    const actual = digits[code * LENGTH + place];
    if (guessed < actual) answer += 6;
    else if (guessed > actual) answer += 1;
  }
  return answer;
}

/** The guess whose answers carry the most information. */
export function plainBestGuess(candidates: Int32Array, digits = DIGITS): number {
  const classes = new Int32Array(36);
  let best = { guess: 0, cost: Number.POSITIVE_INFINITY };
  for (let guess = 0; guess < CODES; guess++) {
    classes.fill(0);
    for (let i = 0; i < candidates.length; i++) classes[plainAnswer(digits, guess, candidates[i])]++;
    let cost = 0;
    for (const size of classes) if (size > 0) cost += size * Math.log2(size);
    if (cost < best.cost - 1e-6) best = { guess, cost };
  }
  return best.guess;
}
