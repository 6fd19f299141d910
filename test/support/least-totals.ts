/** As length, base, and the fewest guesses in which any strategy finds every secret. An independent program gave them. */
export const LEAST_TOTALS = [
  [1, 10, 29],
  [2, 4, 42],
  [2, 6, 114],
  [2, 10, 399],
  [3, 3, 74],
  [3, 4, 203],
  [3, 5, 442],
  [4, 3, 253],
];
