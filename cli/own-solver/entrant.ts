import type { Assignment, Played } from "../../core/benchmark/own-games.js";

/** A solver of the user's own. */
export interface Entrant {
  readonly name: string;
  /** How `self-play` is told to use it. */
  readonly flags: readonly string[];
  /** Starts a fresh instance, and leaves nothing of it running. `onGames` is told how many games have been played. */
  play(assignment: Assignment, timeoutSeconds: number, onGames?: (games: number) => void): Promise<Played>;
}

/** What a solver may take to start, on top of its time for a reply. */
export const START_UP_SECONDS = 60;

export const silenceFor = (seconds: number, hasStarted: boolean): string =>
  hasStarted
    ? `was silent for ${seconds} s (see --solver-timeout)`
    : `was still silent ${START_UP_SECONDS + seconds} s after it was started (see --solver-timeout)`;

export const endingOf = (code: number | null, signal: string | null): string =>
  signal ? `was ended by ${signal}` : `exited with code ${code}`;
