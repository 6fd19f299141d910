import type { ComponentChildren, VNode } from "preact";
import { useState } from "preact/hooks";
import type { Transcript } from "../../core/arena/transcript.js";
import type { Size } from "../../core/noel/code.js";
import { language } from "../language.js";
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

/** Points a guess that was ruled out at every answer that it broke. */
function BrokenAnswers({ game: { given, turns }, turn }: { game: Transcript; turn: number }): VNode | null {
  const { impossibleBy, ruledOutBy = [] } = turns[turn - 1];
  if (!impossibleBy) return null;
  const answers = ruledOutBy.map((earlier) => {
    const { guess, tooSmall, tooLarge } = [...given, ...turns][earlier - 1];
    return t.answerOf(earlier, guess, noel.counts(tooSmall, tooLarge));
  });
  return (
    <p class="broken">
      {given.length === 0 && `${findings.slips[impossibleBy]}.`}{" "}
      {t.ruledOutBy(new Intl.ListFormat(language).format(answers))}
    </p>
  );
}

/** A puzzle's turns, and beneath them the model's, numbered on. They have no grades, since there is nothing left to learn. */
const PuzzleGrids = ({ game: { game, given, turns }, size }: { game: Transcript; size: Size }): VNode => (
  <>
    <h3>{t.given}</h3>
    <Grid label={`${t.game(game)}, ${t.given}`} size={size} turns={given} leastRows={1} />
    {turns.length > 0 && (
      <>
        <h3>{t.played}</h3>
        <Grid
          label={`${t.game(game)}, ${t.played}`}
          size={size}
          turns={turns}
          leastRows={1}
          rowsBefore={given.length}
        />
      </>
    )}
  </>
);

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
            {game.given.length > 0 ? (
              <PuzzleGrids game={game} size={size} />
            ) : (
              <>
                <Grid label={name} size={size} turns={game.turns} measure="bits" leastRows={1} />
                {game.game === 1 && <small class="muted">{why.bit}</small>}
              </>
            )}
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
