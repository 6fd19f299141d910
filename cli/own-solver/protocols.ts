import { candidateLister } from "../../core/benchmark/candidate-lister.js";
import type { FailureKind } from "../../core/benchmark/own-solver.js";
import type { Turn } from "../../core/noel/answer.js";
import type { Size } from "../../core/noel/code.js";

/** How a question is written. Every solver replies with one code on a line. */
export interface Protocol {
  writerFor(size: Size): (turns: readonly Turn[], gameSeed?: string) => string;
  /** The program plays one game, and is told this when it has found the code. */
  readonly lastLine?: string;
  /** The solver is a function, whose host limits its processor time. */
  readonly isHosted?: true;
  /** What else may keep a program waiting for input, before its first guess and after it. */
  readonly slips?: { readonly first: string; readonly later: string };
}

/** A host knows why its function failed, and writes this in place of a guess. */
export const failureLine = (kind: FailureKind, reason: string): string => `\0${kind} ${reason.replace(/\s+/g, " ")}\n`;

export function readFailure(line: string): { kind: FailureKind; reason: string } | undefined {
  if (!line.includes("\0")) return undefined;
  const [, kind, reason] = /^(load|timeout|game) (.*)/s.exec(line.slice(line.lastIndexOf("\0") + 1)) ?? [];
  return kind ? { kind: kind as FailureKind, reason } : undefined;
}

/** For the host of a function: the game's seed if it begins here, and then each turn as its guess and its two counts. */
const hostLine = (turns: readonly Turn[], gameSeed = ""): string =>
  `${gameSeed && Buffer.from(gameSeed).toString("hex")};${turns.map(({ guess, tooSmall, tooLarge }) => `${guess}${tooSmall}${tooLarge}`).join(" ")}`;

export function readHostLine(line: string): { gameSeed: string; turns: Turn[] } {
  const [gameSeed, history] = line.split(";");
  const turns = (history ? history.split(" ") : []).map((turn) => ({
    guess: turn.slice(0, -2),
    tooSmall: Number(turn.at(-2)),
    tooLarge: Number(turn.at(-1)),
  }));
  return { gameSeed, turns };
}

/** A module's host lists the candidates itself, and only if they are read. */
export const MODULE_PROTOCOL: Protocol = {
  writerFor: () => (turns, gameSeed) => `${hostLine(turns, gameSeed)}\n`,
  isHosted: true,
};

export const PROTOCOLS = {
  json: {
    writerFor({ length, base }) {
      const listFor = candidateLister({ length, base });
      return (turns) => `${JSON.stringify({ length, base, turns, candidates: listFor(turns) })}\n`;
    },
    slips: { first: "it expects --protocol plain", later: "it reads more than one line for a guess" },
  },
  plain: {
    writerFor: () => (turns) =>
      turns
        .slice(-1)
        .map(({ tooSmall, tooLarge }) => `${tooSmall} ${tooLarge}\n`)
        .join(""),
    lastLine: "0 0\n",
    slips: {
      first: "it reads before it has printed a guess, as under --protocol json",
      later: "it reads the two counts from two lines, though they come on one",
    },
  },
  /** Python would be slow to list the candidates, so it is sent them. Before any turn they are every code, which it keeps. */
  function: {
    writerFor(size) {
      const listFor = candidateLister(size);
      return (turns, gameSeed) => `${hostLine(turns, gameSeed)};${turns.length > 0 ? listFor(turns).join(" ") : ""}\n`;
    },
    isHosted: true,
  },
} satisfies Record<string, Protocol>;

export type ProtocolName = keyof typeof PROTOCOLS;
