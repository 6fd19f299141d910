import type { VNode } from "preact";
import type { Difference } from "../../core/arena/report.js";
import { formatNumber } from "../language.js";
import { t } from "./messages.js";

interface VerdictProps extends Omit<Difference, "ci95"> {
  readonly a: string;
  readonly b: string;
  readonly adjustedPValue?: number;
  /** In the deduction task, where the mean only repeats the solve rate. */
  readonly omitsMeans?: boolean;
}

function formatPValue(pValue: number | null): string {
  if (pValue === null) return "";
  return pValue < 0.001 ? `p < ${formatNumber(0.001, 3)}` : `p = ${formatNumber(pValue, 3)}`;
}

/** A sentence in which %a and %b stand for the two names. Each is isolated, since it may be written from right to left. */
const Named = ({ text, a, b }: { text: string; a: string; b: string }): VNode => (
  <>{text.split(/%([ab])/).map((part, i) => (i % 2 === 0 ? part : <bdi key={i}>{part === "a" ? a : b}</bdi>))}</>
);

/** Who is better, by the paired test, and then by how much. */
export function Verdict({ a, b, omitsMeans, ...pair }: VerdictProps): VNode {
  const record = t.record(pair.wins, pair.ties, pair.losses, formatPValue(pair.adjustedPValue ?? pair.pValue));
  const error = pair.standardError === null ? "" : formatNumber(pair.standardError, 2);
  const gap = t.gap(formatNumber(pair.meanDifference ?? 0, 2), error);
  return (
    <p>
      <strong>
        <Named text={t.verdicts[pair.verdict ?? "open"]} a={a} b={b} />
      </strong>{" "}
      <span class="muted">
        <Named text={omitsMeans ? record : `${record} ${gap}`} a={a} b={b} />
      </span>
    </p>
  );
}
