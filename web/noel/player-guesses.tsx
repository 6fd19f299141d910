import type { VNode } from "preact";
import type { NoelView } from "../../contract/noel/schemas.js";
import type { LiveOf } from "../data/live.js";
import { Button, ConfirmButton } from "../ui/controls.js";
import { Form, textsOf } from "../ui/forms.js";
import { Cell } from "./cells.js";
import { Grid, PLACES } from "./grid.js";
import { GuessReview } from "./guess-review.js";
import { t } from "./messages.js";

export function PlayerGuesses({ game, view }: { game: LiveOf<"noel">; view: NoelView }): VNode {
  const isOver = view.status !== "playing";
  const canGuess = !isOver && view.you !== null;
  const cells = (
    <td colSpan={view.length + 4} class="guess">
      <div>
        {[...PLACES.slice(0, view.length)].map((place, i) => (
          <Cell key={place} label={t.digit(place)} highest={view.base - 1} isFirst={i === 0} />
        ))}
      </div>
      <Button look="primary" isBusy={game.isBusy}>
        {t.guess}
      </Button>
    </td>
  );
  return (
    <>
      <Form onSubmit={(data) => game.act("guesses", { guess: textsOf(data, "cell").join("") })}>
        <Grid
          label={t.title}
          size={view}
          turns={view.turns}
          measure="bits"
          current={canGuess ? { turn: view.turns.length + 1, cells } : undefined}
          leastRows={isOver ? 1 : undefined}
        />
      </Form>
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
