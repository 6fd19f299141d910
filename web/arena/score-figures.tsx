import type { ComponentChildren, VNode } from "preact";
import { formatNumber, formatPercent } from "../language.js";
import { type Bar, Bars, formatInterval } from "../ui/figures.js";
import { t } from "./messages.js";

export interface Contender {
  readonly label: string;
  readonly games: number;
  readonly solved: number;
  readonly solveRateCi95?: number[] | null;
  readonly mean: number | null;
  readonly ci95?: number[] | null;
}

const withInterval = (figure: string, ends?: number[] | null, format?: (end: number) => string): string =>
  ends ? `${figure} (${formatInterval(ends, format)})` : figure;

function rateBar({ label, solved, games, solveRateCi95: interval }: Contender): Bar {
  const rate = withInterval(formatPercent(solved / games), interval, formatPercent);
  return { label, value: solved / games, interval, text: `${solved} / ${games} · ${rate}` };
}

function meanBar({ label, mean, ci95: interval }: Contender): Bar {
  return { label, value: mean ?? 0, interval, text: withInterval(formatNumber(mean ?? 0, 2), interval) };
}

interface ScoreFiguresProps {
  readonly players: readonly Contender[];
  readonly maxGuesses: number;
  /** Notes on the means. */
  readonly children?: ComponentChildren;
}

/** Solve rates and means with their intervals, for a run's page and for `compare`. */
export const ScoreFigures = ({ players, maxGuesses, children }: ScoreFiguresProps): VNode => (
  <div class="pair">
    <Bars title={t.solveRate(maxGuesses)} scale={1} bars={players.map(rateBar)}>
      <p class="muted">{t.intervals}</p>
    </Bars>
    <Bars title={t.means} bars={players.map(meanBar)}>
      <p>{t.unsolvedCounts(maxGuesses + 1)}</p>
      {children}
    </Bars>
  </div>
);
