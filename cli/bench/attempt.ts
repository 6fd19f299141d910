import { type OwnGames, playFairly } from "../../core/benchmark/fair-play.js";
import type { Assignment } from "../../core/benchmark/own-games.js";
import { protocolOf } from "../own-solver/launch.js";
import { playProgram, type SolverOptions } from "../own-solver/play.js";
import type { Program } from "../own-solver/program.js";
import { note } from "../terminal.js";

/** How one file did on a benchmark's games. */
export interface Attempt {
  /** For a hand-in, with that file as its one entry. */
  readonly program: Program;
  readonly games: OwnGames;
}

/** A program's best attempt, with those of a hand-in's other files. */
export interface BestAttempt extends Attempt {
  readonly others: readonly Attempt[];
  /** Its first failed game is solved when it is the only one that is played. */
  readonly playsWellAlone: boolean;
}

type Options = SolverOptions & { readonly isEverySecret: boolean };

async function attempt(program: Program, all: Assignment, options: Options): Promise<Attempt> {
  const playsOneGame = protocolOf(program, options.protocol).lastLine !== undefined;
  const mayBeShared = options.isEverySecret && !options.stateful && !playsOneGame;
  function onInOrder(): void {
    if (program.isHandIn) return;
    note(
      `The solver ${program.name} seems to remember between guesses or to use chance, so its games are played one by one. --stateful does so at once.`,
    );
  }
  const games = await playFairly(all, (some, how) => playProgram(program, some, how, options), {
    mayBeShared,
    onInOrder,
  });
  return { program, games };
}

const bestFirst = ({ games: a }: Attempt, { games: b }: Attempt): number =>
  Math.sign(a.failures.length) - Math.sign(b.failures.length) || b.solved - a.solved || a.totalGuesses - b.totalGuesses;

async function playsWellAlone({ program, games }: Attempt, all: Assignment, options: Options): Promise<boolean> {
  const row = games.failures[0]?.row;
  // The first game had no other before it.
  if (!row) return false;
  const alone = { ...all, secrets: all.secrets.slice(row, row + 1), seedOf: () => all.seedOf(row) };
  return (await playProgram(program, alone, "in order", { ...options, onSolved: undefined })).failures.length === 0;
}

export async function bestAttempt(program: Program, all: Assignment, options: Options): Promise<BestAttempt> {
  const hasSeveral = program.isHandIn && program.entries.length > 1;
  const versions = hasSeveral ? program.entries.map((entry) => ({ ...program, entries: [entry] })) : [program];
  const attempts: Attempt[] = [];
  for (const version of versions) attempts.push(await attempt(version, all, options));
  const [best, ...others] = attempts.sort(bestFirst);
  return { ...best, others, playsWellAlone: await playsWellAlone(best, all, options) };
}
