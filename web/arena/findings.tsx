import type { VNode } from "preact";
import type { Slip } from "../../core/arena/diagnosis.js";
import { SLIPS } from "../../core/arena/diagnosis.js";
import type { HeadToHead } from "../../core/arena/verdict.js";
import { formatNumber } from "../language.js";
import { Bars, formatInterval } from "../ui/figures.js";
import { t } from "./messages.js";

interface VerdictProps extends HeadToHead {
  readonly a: string;
  readonly b: string;
  readonly meanDifference: number | null;
  readonly ci95: number[] | null;
}

/** Who is better, by the paired test, and then by how much. */
export function Verdict({ a, b, verdict, wins, ties, losses, pValue, meanDifference, ci95 }: VerdictProps): VNode {
  const [before, between, after] = t.verdicts[verdict ?? "open"].split("%");
  const p = pValue === null ? "" : pValue < 0.001 ? `p < ${formatNumber(0.001, 3)}` : `p = ${formatNumber(pValue, 3)}`;
  return (
    <p>
      <strong>
        {before}
        <bdi>{a}</bdi>
        {between}
        <bdi>{b}</bdi>
        {after}
      </strong>{" "}
      <span class="muted">
        {t.record(wins, ties, losses, p)} {t.gap(formatNumber(meanDifference ?? 0, 2), ci95 && formatInterval(ci95))}
      </span>
    </p>
  );
}

/** What was wrong with the guesses that could not have been the code. */
export const Slips = ({ agent, impossibleBy }: { agent: string; impossibleBy: Record<Slip, number> }): VNode => (
  <Bars
    title={t.slipsOf(agent)}
    scale={Math.max(1, ...Object.values(impossibleBy))}
    bars={SLIPS.map((slip) => ({
      label: t.slips[slip],
      value: impossibleBy[slip],
      text: formatNumber(impossibleBy[slip]),
    }))}
  >
    <p class="muted">{t.onPurpose}</p>
  </Bars>
);
