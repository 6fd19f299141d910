import type { VNode } from "preact";
import type { Answer } from "../../core/noel/answer.js";
import type { AnswerCount } from "../../core/noel/classes.js";
import { sumOf } from "../../core/numbers.js";
import { formatNumber } from "../language.js";
import { percentOf } from "../ui/figures.js";
import { t } from "./messages.js";
import { why } from "./why-messages.js";

/** How a guess splits the codes that the rows before it left. `given` is its answer, once it has one. */
export function SplitChart({
  guess,
  classes,
  given,
}: {
  guess: string;
  classes: AnswerCount[];
  given?: Answer;
}): VNode {
  const isGiven = ({ tooSmall, tooLarge }: Answer): boolean =>
    tooSmall === given?.tooSmall && tooLarge === given.tooLarge;
  const isImpossible = given && !classes.some(isGiven);
  const bars = isImpossible ? [{ ...given, codes: 0 }, ...classes] : classes;
  const largest = Math.max(...classes.map(({ codes }) => codes));
  return (
    <figure>
      <figcaption>
        {why.splits(
          guess,
          sumOf(classes, ({ codes }) => codes),
        )}
      </figcaption>
      {isImpossible && <p class="notice">{why.noCode}</p>}
      <ul>
        {bars.map(({ tooSmall, tooLarge, codes }) => {
          const wasGiven = isGiven({ tooSmall, tooLarge });
          return (
            <li key={`${tooSmall}${tooLarge}`} aria-current={wasGiven}>
              <span class="unseen">{t.counts(tooSmall, tooLarge)}</span>
              <span aria-hidden="true">
                <b class="small">▼{tooSmall}</b> <b class="large">▲{tooLarge}</b>
              </span>
              <span class="track thin">
                <span class={`fill series-${wasGiven ? 1 : 0}`} style={{ width: percentOf(codes, largest) }} />
              </span>
              <span>{formatNumber(codes)}</span>
            </li>
          );
        })}
      </ul>
      <p class="muted">
        ▼ {t.tooSmall}, ▲ {t.tooLarge}. {why.legend} {given && why.inBold}
      </p>
    </figure>
  );
}
