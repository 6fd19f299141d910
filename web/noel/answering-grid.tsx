import { Fragment, type VNode } from "preact";
import { useState } from "preact/hooks";
import type { NoelView } from "../../contract/noel/schemas.js";
import type { Answer } from "../../core/noel/answer.js";
import type { LiveOf } from "../data/live.js";
import { Button, Question } from "../ui/controls.js";
import { Form, textsOf } from "../ui/forms.js";
import { common } from "../ui/messages.js";
import { Cell, RowFault } from "./cells.js";
import { DigitCells, Grid, type Mark } from "./grid.js";
import { t } from "./messages.js";
import { Why } from "./why.js";

interface Props {
  readonly game: LiveOf<"noel">;
  readonly view: NoelView;
  /** The row that is open for correction. */
  readonly editing?: number;
  readonly marks: Readonly<Record<number, Mark>>;
  /** Opens a row for correction. Absent where none can be made. */
  onEdit?(turn: number): void;
  onCancel(): void;
}

/** The computer's guesses, with a row that takes an answer or a correction. */
export function AnsweringGrid({ game, view, editing, marks, onEdit, onCancel }: Props): VNode {
  const old = editing ? view.turns[editing - 1] : undefined;
  const asked = old ?? view.pending;
  const occasion = `${view.version}/${editing}`;
  const [held, hold] = useState<{ occasion: string; fault?: string }>();

  function send(answer: Answer): void {
    hold(undefined);
    void (editing ? game.act("corrections", { turn: editing, ...answer }) : game.act("answers", answer));
  }

  function check(data: FormData): void {
    const typed = textsOf(data, "cell");
    const [tooSmall, tooLarge] = typed.map(Number);
    if (typed.some((text) => !text)) hold({ occasion, fault: t.bothCounts });
    else if (tooSmall + tooLarge > view.length)
      hold({ occasion, fault: t.tooManyCounted(tooSmall + tooLarge, view.length) });
    // If the earlier answers rule this guess out, a claim that it is the code is more likely to be the slip than they are.
    else if (tooSmall + tooLarge === 0 && !asked?.possible) hold({ occasion });
    else send({ tooSmall, tooLarge });
  }

  const inputs = (
    <Fragment key={occasion}>
      <td>
        <Cell label={t.tooSmall} initial={old?.tooSmall} isFirst />
      </td>
      <td>
        <Cell label={t.tooLarge} initial={old?.tooLarge} />
      </td>
      <td colSpan={2} class="submit">
        <Button look="primary" isBusy={game.isBusy}>
          {editing ? t.save : t.answer}
        </Button>
      </td>
      {editing && (
        <td class="cancel">
          <Button onPress={onCancel}>{common.cancel}</Button>
        </td>
      )}
    </Fragment>
  );
  const current = asked && {
    turn: editing ?? view.turns.length + 1,
    guess: asked.guess,
    cells: (
      <>
        <DigitCells code={asked.guess} />
        {view.you !== null && inputs}
      </>
    ),
    note:
      held?.occasion === occasion &&
      (held.fault ? (
        <RowFault text={held.fault} />
      ) : (
        <Question
          texts={t.reallyFound(asked.guess)}
          onYes={() => send({ tooSmall: 0, tooLarge: 0 })}
          onNo={() => hold(undefined)}
        />
      )),
  };
  return (
    <Form onSubmit={check} onInput={() => hold(undefined)} noValidate>
      <Grid
        label={t.title}
        size={view}
        turns={view.turns}
        measure="searchMs"
        current={current ?? undefined}
        marks={marks}
        explain={(row) => (
          <>
            {onEdit && row <= view.turns.length && row !== editing && (
              <Button onPress={() => onEdit(row)}>{t.mendRow(row)}</Button>
            )}
            <Why view={view} row={row} />
          </>
        )}
      />
    </Form>
  );
}
