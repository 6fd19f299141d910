import type { VNode } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import type { NoelView } from "../../contract/noel/schemas.js";
import { wrongTurnsFor } from "../../core/noel/answer.js";
import type { LiveOf } from "../data/live.js";
import { Button, Fold, Question } from "../ui/controls.js";
import { AnsweringGrid } from "./answering-grid.js";
import { CodeField, CodeForm } from "./code-form.js";
import type { Mark } from "./grid.js";
import { t } from "./messages.js";
import { MistakeFinder } from "./mistake-finder.js";

/** The row that is open for correction. It closes on Escape, and when the session changes, and gives the focus back. */
function useEditing(version: number): [number | undefined, (turn?: number) => void] {
  const [opened, setOpened] = useState<{ turn?: number; version: number }>();
  const editing = opened?.version === version ? opened.turn : undefined;
  const opener = useRef<HTMLElement>(null);
  useEffect(() => {
    if (!editing && document.activeElement === document.body) opener.current?.focus();
  }, [editing]);
  useEffect(() => {
    const close = ({ key }: KeyboardEvent): unknown => key === "Escape" && setOpened(undefined);
    addEventListener("keydown", close);
    return () => removeEventListener("keydown", close);
  }, []);
  function edit(turn?: number): void {
    if (turn) opener.current = document.activeElement as HTMLElement;
    setOpened({ turn, version });
  }
  return [editing, edit];
}

export function ComputerGuesses({ game, view }: { game: LiveOf<"noel">; view: NoelView }): VNode {
  const [checked, setChecked] = useState<string>();
  const [revealing, setRevealing] = useState<string>();
  const [editing, edit] = useEditing(view.version);
  const canAct = view.you !== null;
  const canMend = canAct && view.status !== "revealed";
  // The check is made here, since telling the server the code would end the game.
  const assumed = view.secret === null ? checked : undefined;
  const wrong = assumed ? wrongTurnsFor(assumed, view.turns) : view.wrongTurns;
  const marks = Object.fromEntries<Mark>(
    wrong.length > 0 ? wrong.map(({ turn }) => [turn, "wrong"]) : view.suspects.map((turn) => [turn, "suspect"]),
  );
  const last = view.turns.at(-1);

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
      <AnsweringGrid
        game={game}
        view={view}
        editing={editing}
        marks={marks}
        onEdit={canMend ? edit : undefined}
        onCancel={() => edit()}
      />
      <small class="muted centred">
        {t.rowsOpen} {canMend && last && t.rowsMend}
      </small>
      {canMend && last && (
        <Button isBusy={game.isBusy} onPress={() => game.act("undo", {})}>
          {t.undo(view.turns.length, last.guess)}
        </Button>
      )}
      {canMend && view.status !== "solved" && (
        <Fold title={t.reveal}>
          <CodeForm class="inline" size={view} onSubmit={setRevealing} onInput={() => setRevealing(undefined)}>
            <CodeField label={t.yourCode} size={view} />
            <Button isBusy={game.isBusy}>{t.save}</Button>
          </CodeForm>
          {revealing && (
            <Question
              texts={t.reallyReveal(revealing)}
              onYes={() => game.act("reveal", { secret: revealing })}
              onNo={() => setRevealing(undefined)}
            />
          )}
        </Fold>
      )}
    </>
  );
}
