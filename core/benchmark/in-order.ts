import { answerId, FOUND, type Turn, toAnswer } from "../noel/answer.js";
import { pack } from "../noel/code.js";
import { type Assignment, checkTurnsLeft, type FailedGame, type Played, Tally } from "./own-games.js";
import { type Ask, codeIn, SolverFailure } from "./own-solver.js";

export interface PlayOptions {
  /** Whether a solver gets no more games after these failures. By default, one is enough. */
  shouldStop?(failures: readonly FailedGame[], solved: number): boolean;
  onSolved?(): void;
  /** May say more of the cause. */
  onFailure?(failure: SolverFailure): SolverFailure;
}

/** Plays each game to its end before the next, which is fair to any solver, whatever it remembers. */
export async function playInOrder(
  assignment: Assignment,
  name: string,
  ask: Ask,
  { shouldStop = () => true, onSolved, onFailure = (failure) => failure }: PlayOptions = {},
): Promise<Played> {
  const { secrets, firstGuess, length } = assignment;
  const tally = new Tally(assignment, name);

  async function playGame(row: number): Promise<Turn[]> {
    const turns: Turn[] = [];
    let seed: string | undefined = assignment.seedOf(row);
    for (let guess = firstGuess; ; guess = undefined) {
      if (guess === undefined) {
        const { reply, ms = 0 } = await ask(turns, seed);
        guess = codeIn(reply, name, assignment, turns);
        tally.noteSearch(row, turns.length, ms);
        seed = undefined;
      }
      const answer = answerId(pack(guess), secrets[row]);
      turns.push({ guess, ...toAnswer(answer) });
      if (answer === FOUND) return turns;
      checkTurnsLeft(name, turns, secrets[row], length);
    }
  }

  const failures: FailedGame[] = [];
  for (let row = 0; row < secrets.length; row++) {
    try {
      tally.noteSolved(row, await playGame(row));
      onSolved?.();
    } catch (error) {
      if (!(error instanceof SolverFailure)) throw error;
      failures.push({ row, failure: onFailure(error) });
      if (shouldStop(failures, tally.solved)) return tally.result(row + 1, failures);
    }
  }
  return tally.result(secrets.length, failures);
}
