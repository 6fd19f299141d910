import type { VNode } from "preact";
import type { MarblesView } from "../../contract/marbles/schemas.js";
import { t } from "./messages.js";

const COLOURS = 5;

/** `count` marbles, then the outlines of those just taken. */
export function Marbles({ count, taken = 0, outOf = count }: { count: number; taken?: number; outOf?: number }): VNode {
  const size = outOf > 200 ? "tiny" : outOf > 40 ? "small" : "";
  return (
    <div class={`marbles ${size}`} aria-hidden="true">
      {Array.from({ length: count + taken }, (_, i) => (
        <i key={i} class={i < count ? `marble-${(i * 2 + Math.floor(i / 7)) % COLOURS}` : "taken"} />
      ))}
    </div>
  );
}

export function Pile({ view }: { view: MarblesView }): VNode {
  return (
    <div class="felt pile">
      <Marbles count={view.marbles} taken={view.moves.at(-1)?.take} outOf={view.start.marbles} />
      <p aria-live="polite" aria-atomic="true">
        <strong>{view.marbles}</strong> {t.left(view.marbles)}
      </p>
    </div>
  );
}
