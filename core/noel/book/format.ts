import type { Clue } from "../answer.js";
import { type Packed, pack, type Size } from "../code.js";

/**
 * A book is one line of text. A page is a guess, then for each answer that leaves two codes or more a letter and
 * that answer's page, then a full stop: `03466B13577.C25688..`. The letter is the answer's id above `A`, skipping
 * what JSON would escape.
 */
export const LETTERS = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvw";
export const END = ".";
const END_CODE = END.charCodeAt(0);

/** A book as `npm run book` writes it. */
export interface BookFile extends Size {
  readonly effort: number;
  readonly totalGuesses: number;
  readonly worst: number;
  readonly hash: string;
  readonly pages: string;
}

/** The clues followed the book, and it has no page for them: at most one code is left. */
export const LAST_CODE = -1;

/** Reads guesses straight from the text, after one pass that notes where each page ends. */
export class Book {
  private readonly ends: Int32Array;

  constructor(
    private readonly pages: string,
    private readonly length: number,
  ) {
    this.ends = new Int32Array(pages.length);
    this.skipBranches(0, END_CODE);
  }

  /** The guess after these clues, or `LAST_CODE`. Undefined if a guess among them was not the book's. */
  guessAfter(clues: readonly Clue[]): Packed | undefined {
    let page = 0;
    for (const { guess, answer } of clues) {
      if (page === LAST_CODE || this.guessOn(page) !== guess) return undefined;
      const branch = this.skipBranches(page, LETTERS.charCodeAt(answer));
      page = this.pages.charCodeAt(branch) === END_CODE ? LAST_CODE : branch + 1;
    }
    return page === LAST_CODE ? LAST_CODE : this.guessOn(page);
  }

  private guessOn(page: number): Packed {
    return pack(this.pages.slice(page, page + this.length));
  }

  /** Where the page has this letter, or else its full stop. */
  private skipBranches(page: number, letter: number): number {
    let at = page + this.length;
    while (this.pages.charCodeAt(at) !== letter && this.pages.charCodeAt(at) !== END_CODE) {
      this.ends[at] ||= this.skipBranches(at + 1, END_CODE) + 1;
      at = this.ends[at];
    }
    return at;
  }
}
