import type { ComponentChildren, VNode } from "preact";
import { isFound } from "../../core/noel/answer.js";
import { formatNumber } from "../language.js";
import { percentOf } from "../ui/figures.js";
import type { GridTurn } from "./grid.js";
import { t } from "./messages.js";

interface GradedTurn extends GridTurn {
  readonly bestBits?: number;
  readonly bestGuess?: string | null;
  readonly possible?: boolean;
}

/** In bits: such a guess leaves about a fifth more codes than the best one. */
const GAP_THAT_MATTERS = 0.25;

function Grade({ turn, children }: { turn: GradedTurn; children: ComponentChildren }): VNode {
  const { guess, bits = 0, bestBits = 0, bestGuess, possible } = turn;
  const offered = formatNumber(bits, 2);
  const best = formatNumber(bestBits, 2);
  const hasWon = isFound(turn);
  // With one code left there is nothing to learn, and so nothing to grade.
  const isGraded = !hasWon && bestBits > 0;
  const remarks = [
    !possible && t.impossible,
    !hasWon &&
      bestGuess &&
      (bestBits === 0 ? t.onlyCode(bestGuess) : bestBits - bits >= GAP_THAT_MATTERS && t.better(bestGuess)),
  ];
  return (
    <li>
      <p class="row spread">
        <strong class="code">{guess}</strong>
        <span class="grade">{hasWon ? t.winning : isGraded && t.offered(offered, best)}</span>
      </p>
      {isGraded && (
        <div class="track thin">
          <div class="fill series-0" style={{ width: percentOf(bits, bestBits) }} />
        </div>
      )}
      <small class="muted">{remarks.filter(Boolean).join(" ")}</small>
      {children}
    </li>
  );
}

interface ReviewProps {
  readonly turns: readonly GradedTurn[];
  /** What goes with the guess of a turn, from 1. */
  beside?(turn: number): ComponentChildren;
}

/** Each guess against the best that was on offer. */
export const GuessReview = ({ turns, beside }: ReviewProps): VNode => (
  <ol class="guess-review">
    {turns.map((turn, i) => (
      <Grade key={i} turn={turn}>
        {beside?.(i + 1)}
      </Grade>
    ))}
  </ol>
);
