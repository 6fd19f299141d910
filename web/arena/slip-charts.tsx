import type { VNode } from "preact";
import { describeHabits } from "../../contract/arena/findings.js";
import { SLIPS, type SlipCounts } from "../../core/arena/diagnosis.js";
import { formatNumber, language } from "../language.js";
import { Bars } from "../ui/figures.js";
import { findings, t } from "./messages.js";

/** What was wrong with the guesses that could not have been the code, on one scale. A run with none gets a sentence. */
export function SlipCharts({ runs }: { runs: readonly { label: string; impossibleBy: SlipCounts }[] }): VNode {
  const scale = Math.max(...runs.flatMap(({ impossibleBy }) => Object.values(impossibleBy)));
  return (
    <div class="pair">
      {runs.map(({ label, impossibleBy }) => {
        const habits = describeHabits(label, impossibleBy, language);
        const bars = SLIPS.map((slip) => ({
          label: findings.slips[slip],
          value: impossibleBy[slip],
          text: formatNumber(impossibleBy[slip]),
        }));
        return bars.some(({ value }) => value > 0) ? (
          <Bars key={label} title={t.slipsOf(label)} scale={scale} bars={bars}>
            <p>{habits}</p>
          </Bars>
        ) : (
          <p key={label} class="card">
            {habits}
          </p>
        );
      })}
    </div>
  );
}
