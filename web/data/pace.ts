// How often the page asks. A class of 30 must fit the default throttle, and a watched run the default allowance.

/** The shortest wait between two reads. */
export const SOONEST_MS = {
  /** For what someone else is about to do. */
  waiting: 2000,
  /** For a finished game, of which a rematch may come, and for the list of games. */
  resting: 4000,
  /** On one's own turn, when the other player can only give up, or play on a grid of their own. */
  playing: 6000,
};

/** An idle tab settles to 5 requests a minute when visible, and to under 1 when hidden. */
const IDLE_MS = 12_000;
export const HIDDEN_MS = 65_000;

/** Short when something has just happened, and ever longer as nothing does. */
export const waitAfter = (quietMs: number, soonestMs: number): number =>
  Math.max(soonestMs, Math.min(IDLE_MS, quietMs / 5));

export const soonestInMatch = (isOver: boolean, isOwnTurn: boolean): number =>
  SOONEST_MS[isOver ? "resting" : isOwnTurn ? "playing" : "waiting"];

interface RunSize {
  readonly games: number;
  readonly maxGuesses: number;
}

/** A report is a read of the whole run, so a larger run is read less often. */
export const soonestForReport = ({ games, maxGuesses }: RunSize): number =>
  Math.max(SOONEST_MS.waiting, (games * (20 + maxGuesses)) / 4);

/** A page of transcripts is that read and a large response. */
export const soonestForTranscripts = (run: RunSize): number => 300 + run.games * Math.max(60, 3 * run.maxGuesses);
