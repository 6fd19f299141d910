import bookFile from "../book/book.json" with { type: "json" };
import { Book, type BookFile, LAST_CODE } from "../book/format.js";
import smallBooks from "../book/small-books.json" with { type: "json" };
import type { Size } from "../code.js";
import { nextFitting } from "../next-fitting.js";
import { entropy } from "./greedy.js";
import type { Solver } from "./solver.js";

const FILES: readonly BookFile[] = [bookFile, ...smallBooks];

const fileFor = ({ length, base }: Size): BookFile | undefined =>
  FILES.find((file) => file.length === length && file.base === base);

/** Names the book of 5 × 10. */
export const BOOK_HASH: string = bookFile.hash;

/** So that a saved result says which `best` it met. A size with no book of its own has `BOOK_HASH`. */
export const bookHashFor = (size: Size): string => fileFor(size)?.hash ?? BOOK_HASH;

const opened = new Map<number, Book | undefined>();

function bookFor(size: Size): Book | undefined {
  const key = size.length * 16 + size.base;
  if (!opened.has(key)) {
    const file = fileFor(size);
    opened.set(key, file && new Book(file.pages, size.length));
  }
  return opened.get(key);
}

/** The book's guess while the game follows the book, and otherwise `entropy`'s. */
export const best: Solver = {
  usesChance: "never",
  delegate: ({ size, clues }) => (bookFor(size)?.guessAfter(clues) === undefined ? entropy : undefined),
  choose(position, random) {
    const guess = bookFor(position.size)?.guessAfter(position.clues);
    if (guess === LAST_CODE) return { guess: nextFitting(position.size, position.clues, 0), source: "search" };
    return guess === undefined ? entropy.choose(position, random) : { guess, source: "book" };
  },
};
