import type { Assignment, Played } from "./own-games.js";

const GAMES_CHECKED = 32;

export type OwnGames = Played & { readonly inOrder: boolean };

/** Each call starts the solver afresh, where that can be done. */
export type PlayGames = (assignment: Assignment, how: "in order" | "sharing replies") => Promise<Played>;

const guessesOf = ({ traces }: Played): string => traces.map(({ turns }) => turns.map(({ guess }) => guess)).join(" ");

/**
 * Games are played in order, unless replies `mayBeShared`. Sharing is far quicker on all secrets, but is fair only to a
 * solver that neither remembers nor uses chance. So shared games count only if the first go just as they do in order.
 */
export async function playFairly(
  all: Assignment,
  play: PlayGames,
  { mayBeShared, onInOrder }: { readonly mayBeShared: boolean; onInOrder?(): void },
): Promise<OwnGames> {
  if (mayBeShared) {
    const sample = { ...all, secrets: all.secrets.slice(0, GAMES_CHECKED), traced: GAMES_CHECKED };
    const inOrder = await play(sample, "in order");
    const wasStopped = inOrder.played < sample.secrets.length;
    if (wasStopped) return { ...inOrder, inOrder: true };
    // Questions out of turn can break a solver that remembers. A fault of its own will show again in order.
    const agrees = (shared: Played): boolean =>
      shared.failures.length === 0 && guessesOf(shared) === guessesOf(inOrder);
    if (agrees(await play(sample, "sharing replies"))) {
      const shared = await play({ ...all, traced: GAMES_CHECKED }, "sharing replies");
      if (agrees(shared)) return { ...shared, inOrder: false };
    } else onInOrder?.();
  }
  return { ...(await play(all, "in order")), inOrder: true };
}
