import { candidateLister } from "../../core/benchmark/own-solver.js";
import type { Turn } from "../../core/noel/answer.js";
import type { Size } from "../../core/noel/code.js";

/** How a question is written. Every solver replies with one code on a line. */
export interface Protocol {
  writerFor(size: Size): (turns: readonly Turn[]) => string;
  /** The program plays one game, and is told this when it has found the code. */
  readonly lastLine?: string;
  /** What else may keep a program waiting for input, when it should have replied. */
  readonly mismatch?: string;
}

export const PROTOCOLS = {
  json: {
    writerFor({ length, base }) {
      const listFor = candidateLister({ length, base });
      return (turns) => `${JSON.stringify({ length, base, turns, candidates: listFor(turns) })}\n`;
    },
    mismatch: "it expects --protocol plain",
  },
  plain: {
    writerFor: () => (turns) =>
      turns
        .slice(-1)
        .map(({ tooSmall, tooLarge }) => `${tooSmall} ${tooLarge}\n`)
        .join(""),
    lastLine: "0 0\n",
    mismatch: "it reads before it has printed a guess, as under --protocol json",
  },
} satisfies Record<string, Protocol>;

/** For the host of a module, which lists the candidates itself. Each turn is its guess and then its two counts. */
export const MODULE_PROTOCOL: Protocol = {
  writerFor: () => (turns) =>
    `${turns.map(({ guess, tooSmall, tooLarge }) => `${guess}${tooSmall}${tooLarge}`).join(" ")}\n`,
};

export const turnsInModuleLine = (line: string): Turn[] =>
  (line ? line.split(" ") : []).map((turn) => ({
    guess: turn.slice(0, -2),
    tooSmall: Number(turn.at(-2)),
    tooLarge: Number(turn.at(-1)),
  }));
