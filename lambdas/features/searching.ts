import { codeCount, type Size } from "../../core/noel/code.js";

// What the three features that play Noël share.

export const ANSWER_EXPLAINED =
  "tooSmall and tooLarge count the digits OF THE GUESS that are below and above the secret's digit in the same place; 0 and 0 means found.";

/** A search takes time in step with the number of codes, and below this it is as cheap as any request. */
const FREE_CODES = 200_000;

export const pointsForSearching = (size: Size, searches = 1): number => (codeCount(size) > FREE_CODES ? searches : 0);
