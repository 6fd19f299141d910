import { CodeSieve } from "../../core/noel/candidates.js";
import { type Packed, type Size, unpack } from "../../core/noel/code.js";

/** One opening of each kind: permuting the positions, or mirroring the digits, gives the same game. */
export function distinctOpenings(size: Size): Packed[] {
  return [...new CodeSieve(size).list()].filter((code) => {
    const digits = [...unpack(code, size.length)].map(Number);
    const mirrored = digits.map((digit) => size.base - 1 - digit).reverse();
    return digits.every((digit, i) => i === 0 || digits[i - 1] <= digit) && digits.join("") <= mirrored.join("");
  });
}
