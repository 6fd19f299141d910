import type { VNode } from "preact";
import type { NoelView } from "../../contract/noel/schemas.js";
import { Button } from "../ui/controls.js";
import { CodeField, CodeForm } from "./code-form.js";
import { t } from "./messages.js";

interface Props {
  readonly view: NoelView;
  /** The code that the rows are being checked against. */
  readonly assumed?: string;
  onAssume(code?: string): void;
  onEdit(turn: number): void;
}

/** The two ways out of a contradiction: give the code, or pick among the rows that may be wrong. */
export function MistakeFinder({ view, assumed, onAssume, onEdit }: Props): VNode {
  const { suspects } = view;
  return (
    <div class="card stack">
      <CodeForm key={assumed === undefined} class="inline" size={view} onSubmit={onAssume}>
        <CodeField label={assumed ? t.changeCode : t.findMistake} size={view} />
        <Button look="primary">{t.check}</Button>
      </CodeForm>
      {assumed ? (
        <p class="row spread">
          {t.assumed(assumed)}
          <Button onPress={() => onAssume(undefined)}>{t.clear}</Button>
        </p>
      ) : (
        <>
          <p class="muted">{suspects.length > 0 ? t.ifOnlyOne(suspects.length) : t.manyWrong}</p>
          <div class="row start">
            {suspects.map((turn) => (
              <Button key={turn} onPress={() => onEdit(turn)}>
                {t.correctRow(turn)}
              </Button>
            ))}
          </div>
        </>
      )}
    </div>
  );
}
