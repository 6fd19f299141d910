import { Fragment, type VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { NoelView } from "../../contract/noel/schemas.js";
import { wrongTurnsFor } from "../../core/noel/answer.js";
import type { LiveOf } from "../data/live.js";
import { Button, Fold } from "../ui/controls.js";
import { Form, textsOf } from "../ui/forms.js";
import { common } from "../ui/messages.js";
import { Cell } from "./cells.js";
import { CodeField, CodeForm } from "./code-form.js";
import { DigitCells, Grid, type Mark } from "./grid.js";
import { t } from "./messages.js";
import { MistakeFinder } from "./mistake-finder.js";

/** The row that is open for correction. It closes on Escape, and when the session changes. */
function useEditing(version: number): [number | undefined, (turn?: number) => void] {
  const [opened, setOpened] = useState<{ turn?: number; version: number }>();
  useEffect(() => {
    const close = ({ key }: KeyboardEvent): unknown => key === "Escape" && setOpened(undefined);
    addEventListener("keydown", close);
    return () => removeEventListener("keydown", close);
  }, []);
  return [opened?.version === version ? opened.turn : undefined, (turn) => setOpened({ turn, version })];
}

export function ComputerGuesses({ game, view }: { game: LiveOf<"noel">; view: NoelView }): VNode {
  const [checked, setChecked] = useState<string>();
  const [editing, edit] = useEditing(view.version);
  const canAct = view.you !== null;
  const canMend = canAct && view.status !== "revealed";
  // The check is made here, since telling the server the code would end the game.
  const assumed = view.secret === null ? checked : undefined;
  const wrong = assumed ? wrongTurnsFor(assumed, view.turns) : view.wrongTurns;
  const marks = Object.fromEntries<Mark>(
    wrong.length > 0 ? wrong.map(({ turn }) => [turn, "wrong"]) : view.suspects.map((turn) => [turn, "suspect"]),
  );
  const guess = editing ? view.turns[editing - 1].guess : view.pending?.guess;

  function answer(data: FormData): void {
    const [tooSmall, tooLarge] = textsOf(data, "cell");
    void (editing
      ? game.act("corrections", { turn: editing, tooSmall, tooLarge })
      : game.act("answers", { tooSmall, tooLarge }));
  }

  const inputs = (
    <Fragment key={view.version}>
      <td>
        <Cell label={t.tooSmall} highest={view.length} isFirst />
      </td>
      <td>
        <Cell label={t.tooLarge} highest={view.length} />
      </td>
      <td colSpan={2} class="submit">
        <Button look="primary" isBusy={game.isBusy}>
          {editing ? t.save : t.answer}
        </Button>
      </td>
      {editing && (
        <td class="cancel">
          <Button onPress={() => edit()}>{common.cancel}</Button>
        </td>
      )}
    </Fragment>
  );
  const cells = guess && (
    <>
      <DigitCells code={guess} />
      {canAct && inputs}
    </>
  );
  const current = cells ? { turn: editing ?? view.turns.length + 1, cells } : undefined;
  return (
    <>
      {canAct && (view.status === "contradiction" || assumed) && (
        <MistakeFinder view={view} assumed={assumed} onAssume={setChecked} onEdit={edit} />
      )}
      <div role="status" class="stack">
        {wrong.map((right) => (
          <p key={right.turn} class="notice row spread">
            {t.shouldBe(assumed ?? view.secret ?? "", right.turn, t.counts(right.tooSmall, right.tooLarge))}
            {canMend && (
              <Button isBusy={game.isBusy} onPress={() => game.act("corrections", right)}>
                {t.fix}
              </Button>
            )}
          </p>
        ))}
      </div>
      <Form onSubmit={answer}>
        <Grid label={t.title} size={view} turns={view.turns} measure="searchMs" current={current} marks={marks} />
      </Form>
      {view.turns.length > 0 && <small class="muted centred">{t.rowsOpen}</small>}
      {canMend && view.turns.length > 0 && (
        <Button isBusy={game.isBusy} onPress={() => game.act("undo", {})}>
          {common.undo}
        </Button>
      )}
      {canMend && view.status !== "solved" && (
        <Fold title={t.reveal}>
          <CodeForm class="inline" size={view} onSubmit={(secret) => game.act("reveal", { secret })}>
            <CodeField label={t.yourCode} size={view} />
            <Button isBusy={game.isBusy}>{t.save}</Button>
          </CodeForm>
        </Fold>
      )}
    </>
  );
}
