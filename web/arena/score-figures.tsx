import type { ComponentChildren, VNode } from "preact";
import { CONTROLS, type Controls } from "../../core/arena/controls.js";
import { formatNumber, formatPercent } from "../language.js";
import { type Bar, Bars, formatInterval } from "../ui/figures.js";
import { findings, t } from "./messages.js";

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
  /** Only the deduction task has them. */
  readonly controls: Controls | null;
  /** Notes on the means. */
  readonly children?: ComponentChildren;
}

const controlBars = (controls: Controls): Bar[] =>
  CONTROLS.map((name) => ({
    label: findings.controls[name],
    value: controls[name],
    text: formatPercent(controls[name]),
  }));

/** Solve rates with their intervals, and then the controls or the means. For a run's page and for `compare`. */
export function ScoreFigures({ players, maxGuesses, controls, children }: ScoreFiguresProps): VNode {
  const rates = (
    <Bars
      title={t.solveRate(maxGuesses)}
      scale={1}
      bars={[...players.map(rateBar), ...(controls ? controlBars(controls) : [])]}
    >
      <p class="muted">
        {t.intervals} {controls && findings.controlsMean}
      </p>
    </Bars>
  );
  if (controls) return rates;
  return (
    <div class="pair">
      {rates}
      <Bars title={t.means} bars={players.map(meanBar)}>
        <p>{t.unsolvedCounts(maxGuesses + 1)}</p>
        {children}
      </Bars>
    </div>
  );
}
