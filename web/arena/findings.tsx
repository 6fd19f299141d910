import type { VNode } from "preact";
import { SLIPS, type Slips } from "../../core/arena/diagnosis.js";
import type { Difference } from "../../core/arena/report.js";
import { formatNumber } from "../language.js";
import { Bars } from "../ui/figures.js";
import { findings, t } from "./messages.js";

type VerdictProps = Omit<Difference, "ci95"> & {
  readonly a: string;
  readonly b: string;
  readonly adjustedPValue?: number;
};

/** Who is better, by the paired test, and then by how much. */
export function Verdict({
  a,
  b,
  verdict,
  wins,
  ties,
  losses,
  meanDifference,
  standardError,
  ...test
}: VerdictProps): VNode {
  const [before, between, after] = t.verdicts[verdict ?? "open"].split("%");
  const pValue = test.adjustedPValue ?? test.pValue;
  const p = pValue === null ? "" : pValue < 0.001 ? `p < ${formatNumber(0.001, 3)}` : `p = ${formatNumber(pValue, 3)}`;
  const error = standardError === null ? "" : formatNumber(standardError, 2);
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
        {t.record(wins, ties, losses, p)} {t.gap(formatNumber(meanDifference ?? 0, 2), error)}
      </span>
    </p>
  );
}

/** What was wrong with the guesses that could not have been the code, beside what chance would give, on one scale. */
export function SlipCharts({ runs }: { runs: readonly (Slips & { readonly label: string })[] }): VNode {
  const scale = Math.max(
    1,
    ...runs.flatMap((run) => SLIPS.flatMap((slip) => [run.impossibleBy[slip], run.impossibleByChance[slip]])),
  );
  return (
    <div class="pair">
      {runs.map(({ label, impossibleBy, impossibleByChance, habits }) => (
        <Bars
          key={label}
          title={t.slipsOf(label)}
          scale={scale}
          bars={SLIPS.map((slip) => ({
            label: findings.slips[slip],
            value: impossibleBy[slip],
            baseline: impossibleByChance[slip],
            text: t.againstChance(formatNumber(impossibleBy[slip]), formatNumber(impossibleByChance[slip], 1)),
          }))}
        >
          <p>{findings.habitsOf(label, habits)}</p>
          <small class="muted">{t.byChance}</small>
        </Bars>
      ))}
    </div>
  );
}
