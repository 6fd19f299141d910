import type { VNode } from "preact";
import type { MarblesView } from "../../contract/marbles/schemas.js";
import { winningTake } from "../../core/marbles/strategy.js";
import { nameOf } from "../match/seats.js";
import { t } from "./messages.js";

export function Review({ view }: { view: MarblesView }): VNode | null {
  if (view.moves.length === 0) return null;
  let left = view.start.marbles;
  const mistakes = view.moves.flatMap(({ seat, take, mistake }, i) => {
    const before = left;
    left -= take;
    const better = mistake && winningTake({ ...view, marbles: before });
    return better ? [t.mistake(i + 1, nameOf(view, seat), take, before, better)] : [];
  });
  return (
    <section class="card stack">
      <h2>{t.review}</h2>
      <div class="moves" aria-hidden="true">
        {view.moves.map(({ seat, take, mistake }, i) => (
          <span key={i} class={`seat-${seat}`}>
            {take}
            {mistake && "?"}
          </span>
        ))}
      </div>
      {mistakes.length > 0 ? (
        <ul class="rules">
          {mistakes.map((text) => (
            <li key={text}>{text}</li>
          ))}
        </ul>
      ) : (
        <p>{t.noMistakes}</p>
      )}
    </section>
  );
}
