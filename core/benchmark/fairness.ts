import type { Assignment, Played } from "./own-games.js";
import { SolverFailure } from "./own-solver.js";

const GAMES_CHECKED = 32;

const guessesOf = ({ traces }: Played): string => traces.map((game) => game.map(({ guess }) => guess)).join(" ");

/**
 * Sharing a reply among the games that reach its history is quick, but is fair only to a solver that neither remembers
 * nor uses chance. So this gives the shared games only if the first of them go just as they do when played in order.
 */
export async function playSharedIfFair(
  all: Assignment,
  play: (assignment: Assignment) => Promise<Played>,
): Promise<Played | undefined> {
  const sample = { ...all, secrets: all.secrets.slice(0, GAMES_CHECKED), traced: GAMES_CHECKED };
  const expected = guessesOf(await play({ ...sample, inOrder: true }));
  try {
    if (guessesOf(await play({ ...sample, inOrder: false })) !== expected) return undefined;
    const shared = await play({ ...all, inOrder: false, traced: GAMES_CHECKED });
    return guessesOf(shared) === expected ? shared : undefined;
  } catch (error) {
    // Questions out of turn can break a solver that remembers. A fault of its own will show again in order.
    if (error instanceof SolverFailure) return undefined;
    throw error;
  }
}
