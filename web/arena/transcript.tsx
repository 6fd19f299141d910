import type { ComponentChildren, VNode } from "preact";
import { useState } from "preact/hooks";
import type { Transcript } from "../../core/arena/transcript.js";
import type { Size } from "../../core/noel/code.js";
import { Grid } from "../noel/grid.js";
import { GuessReview } from "../noel/guess-review.js";
import { t as noel } from "../noel/messages.js";
import { why } from "../noel/why-messages.js";
import { findings, t } from "./messages.js";

interface TranscriptProps {
  readonly game: Transcript;
  readonly size: Size;
  titleOf(solver: string): string;
  /** What the agent said in a turn. The turn after the last is the one that it failed to play. */
  wordsAt?(turn: number): ComponentChildren;
  /** For a page with no script. Elsewhere a grid is drawn only once it is opened. */
  readonly isStatic?: boolean;
}

function standing({ status, endedBy, turns }: Transcript): string {
  if (status === "playing" && turns.length === 0) return t.notBegun;
  const why = endedBy && endedBy !== "solved" && t.endings[endedBy];
  return [t.statuses[status], t.guesses(turns.length), why].filter(Boolean).join(" · ");
}

const MOST_ANSWERS_NAMED = 3;

/** Points a guess that was ruled out at the answers that it broke, the latest of them if there are many. */
function BrokenAnswers({ game: { given, turns }, turn }: { game: Transcript; turn: number }): VNode | null {
  const { impossibleBy, ruledOutBy = [] } = turns[turn - 1];
  if (!impossibleBy) return null;
  const answers = ruledOutBy.slice(-MOST_ANSWERS_NAMED).map((earlier) => {
    const { guess, tooSmall, tooLarge } = [...given, ...turns][earlier - 1];
    return t.answerOf(earlier, guess, noel.counts(tooSmall, tooLarge));
  });
  return (
    <p class="broken">
      {findings.slips[impossibleBy]}. {t.ruledOutBy(answers)}
    </p>
  );
}

export function GameTranscript({ game, size, titleOf, wordsAt, isStatic }: TranscriptProps): VNode {
  const [isOpen, setIsOpen] = useState(game.game === 1 && !isStatic);
  const name = t.game(game.game);
  const baselines = Object.entries(game.baselines ?? {}).map(([solver, guesses]) => t.needs(titleOf(solver), guesses));
  return (
    <details class="fold" open={isOpen} onToggle={(event) => setIsOpen(event.currentTarget.open)}>
      <summary>
        {name} <span class="muted">{standing(game)}</span>
      </summary>
      {(isOpen || isStatic) && (
        <div class="pair">
          <div class="stack">
            <Grid label={name} size={size} turns={[...game.given, ...game.turns]} measure="bits" leastRows={1} />
            <small class="muted">
              {game.given.length > 0 ? t.given(game.given.length) : game.game === 1 && why.bit}
            </small>
            {game.secret && <p class="muted">{[`${noel.secretWas(game.secret)}.`, ...baselines].join(" ")}</p>}
          </div>
          {game.secret && (
            <div class="stack">
              <GuessReview
                turns={game.turns}
                beside={(turn) => (
                  <>
                    <BrokenAnswers game={game} turn={turn} />
                    {wordsAt?.(turn)}
                  </>
                )}
              />
              {game.baselines && game.turns.some(({ impossibleBy }) => impossibleBy) && (
                <small class="muted">{findings.onPurpose}</small>
              )}
              {wordsAt?.(game.turns.length + 1)}
            </div>
          )}
        </div>
      )}
    </details>
  );
}
