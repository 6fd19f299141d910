import type { VNode } from "preact";
import type { NoelView } from "../../contract/noel/schemas.js";
import type { Size } from "../../core/noel/code.js";
import type { LiveOf } from "../data/live.js";
import { Button, ConfirmButton } from "../ui/controls.js";
import { Form, textsOf } from "../ui/forms.js";
import { Cell } from "./cells.js";
import type { GridTurn } from "./grid.js";
import { Grid, PLACES } from "./grid.js";
import { GuessReview } from "./guess-review.js";
import { t } from "./messages.js";

interface GuessingProps {
  readonly size: Size;
  readonly turns: readonly GridTurn[];
  readonly isBusy: boolean;
  /** Absent where no guess can be made. */
  onGuess?(guess: string): Promise<unknown>;
  readonly leastRows?: number;
}

/** A grid whose next row takes a guess. */
export function GuessingGrid({ size, turns, isBusy, onGuess, leastRows }: GuessingProps): VNode {
  const cells = (
    <td colSpan={size.length + 4} class="guess">
      <div>
        {[...PLACES.slice(0, size.length)].map((place, i) => (
          <Cell key={place} label={t.digit(place)} highest={size.base - 1} isFirst={i === 0} />
        ))}
      </div>
      <Button look="primary" isBusy={isBusy}>
        {t.guess}
      </Button>
    </td>
  );
  return (
    <Form onSubmit={(data) => onGuess?.(textsOf(data, "cell").join(""))}>
      <Grid
        label={t.title}
        size={size}
        turns={turns}
        measure="bits"
        current={onGuess && { turn: turns.length + 1, cells }}
        leastRows={leastRows}
      />
    </Form>
  );
}

export function PlayerGuesses({ game, view }: { game: LiveOf<"noel">; view: NoelView }): VNode {
  const isOver = view.status !== "playing";
  const canGuess = !isOver && view.you !== null;
  return (
    <>
      <GuessingGrid
        size={view}
        turns={view.turns}
        isBusy={game.isBusy}
        onGuess={canGuess ? (guess) => game.act("guesses", { guess }) : undefined}
        leastRows={isOver ? 1 : undefined}
      />
      {canGuess && <ConfirmButton label={t.giveUp} isBusy={game.isBusy} onPress={() => game.act("reveal", {})} />}
      {isOver && view.turns.length > 0 && (
        <section class="card stack">
          <h2>{t.review}</h2>
          <p class="muted">{t.reviewLead}</p>
          <GuessReview turns={view.turns} />
        </section>
      )}
    </>
  );
}
