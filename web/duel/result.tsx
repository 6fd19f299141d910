import { Fragment, type VNode } from "preact";
import { useState } from "preact/hooks";
import type { DuelView } from "../../contract/duel/schemas.js";
import { nameOf } from "../match/seats.js";
import { Grid } from "../noel/grid.js";
import { GuessReview } from "../noel/guess-review.js";
import { t as noel } from "../noel/messages.js";
import { Button } from "../ui/controls.js";
import { common } from "../ui/messages.js";
import { copy } from "../ui/share.js";
import { progressOf } from "./board.js";
import { t } from "./messages.js";

/** A few lines for a chat. The squares are sorted, so they show each answer and no digit or place. */
function summaryOf(view: DuelView): string {
  const grids = view.grids.flatMap(({ turns }, seat) => [
    progressOf(view, seat),
    (turns ?? [])
      .map(
        ({ tooSmall, tooLarge }) =>
          "🟦".repeat(tooSmall) + "🟧".repeat(tooLarge) + "🟩".repeat(view.length - tooSmall - tooLarge),
      )
      .join("\n"),
  ]);
  return [t.title, ...grids, t.bestNeeds(view.bestNeeds ?? 0), t.key].filter(Boolean).join("\n");
}

/** The two grids side by side, with each guess graded. */
export function Result({ view }: { view: DuelView }): VNode {
  const [outcome, setOutcome] = useState("");
  const mustSelect = outcome === common.share.copyByHand;
  return (
    <>
      <div class="lanes">
        {view.grids.map(({ turns }, seat) => (
          <section key={seat}>
            <h2>
              <bdi>{nameOf(view, seat)}</bdi>
            </h2>
            <Grid
              label={nameOf(view, seat)}
              size={view}
              turns={turns ?? []}
              leastRows={Math.max(1, ...view.grids.map(({ guesses }) => guesses))}
            />
          </section>
        ))}
      </div>
      <p class="centred">{t.bestNeeds(view.bestNeeds ?? 0)}</p>
      <div class="stack centred">
        <Button onPress={async () => setOutcome(await copy(summaryOf(view)))}>{t.copyResult}</Button>
        <span role="status" class="muted">
          {mustSelect ? t.copyByHand : outcome}
        </span>
        {mustSelect && <pre class="by-hand">{summaryOf(view)}</pre>}
      </div>
      <section class="card stack">
        <h2>{noel.review}</h2>
        <p class="muted">{noel.reviewLead}</p>
        {view.grids.map(
          ({ turns }, seat) =>
            turns &&
            turns.length > 0 && (
              <Fragment key={seat}>
                <h3>
                  <bdi>{nameOf(view, seat)}</bdi>
                </h3>
                <GuessReview turns={turns} />
              </Fragment>
            ),
        )}
      </section>
    </>
  );
}
