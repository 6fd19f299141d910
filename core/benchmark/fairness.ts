import { fits, toClue } from "../noel/answer.js";
import type { Assignment, Played } from "./own-games.js";
import { SolverFailure } from "./own-solver.js";

const GAMES_CHECKED = 12;

/** Why games could not simply share the solver's replies. */
export type Finding = "remembers" | "fails-when-shared" | "uses-chance";

const guessesOf = ({ traces }: Played): string => traces.map((game) => game.map(({ guess }) => guess)).join(" ");

/**
 * Sharing a reply among the games that reach its history is quick, but is fair only to a solver that depends on nothing
 * else. So the first games are also played in order, and must go the same way. `play` uses a fresh instance each time.
 */
export async function playFairly(
  shared: Assignment,
  play: (assignment: Assignment) => Promise<Played>,
  onFinding: (finding: Finding) => void,
): Promise<Played & { readonly inOrder: boolean }> {
  const inOrder = (secrets: Int32Array, traced = 0): Promise<Played> =>
    play({ ...shared, inOrder: true, secrets, traced });
  const sample = async (): Promise<string> =>
    guessesOf(await inOrder(shared.secrets.slice(0, GAMES_CHECKED), GAMES_CHECKED));
  async function giveUpSharing(finding: Finding): Promise<Played & { inOrder: true }> {
    onFinding(finding);
    return { ...(await inOrder(shared.secrets)), inOrder: true };
  }

  const expected = await sample();
  let played: Played;
  try {
    played = await play({ ...shared, traced: GAMES_CHECKED });
  } catch (error) {
    if (!(error instanceof SolverFailure)) throw error;
    // If the game fails by itself too, the fault is the solver's, and this throws it.
    const clues = error.turns.map(toClue);
    await inOrder(shared.secrets.filter((secret) => fits(secret, clues)).slice(0, 1));
    return giveUpSharing("fails-when-shared");
  }
  if (guessesOf(played) !== expected) {
    if ((await sample()) === expected) return giveUpSharing("remembers");
    onFinding("uses-chance");
  }
  return { ...played, inOrder: false };
}
