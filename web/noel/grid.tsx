import type { ComponentChildren, VNode } from "preact";
import { useState } from "preact/hooks";
import { isFound, type Turn } from "../../core/noel/answer.js";
import type { Size } from "../../core/noel/code.js";
import { range } from "../../core/numbers.js";
import { formatNumber } from "../language.js";
import { useDoubleTapGuard } from "../ui/double-tap.js";
import { t } from "./messages.js";

export interface GridTurn extends Turn {
  readonly remaining?: number;
  readonly searchMs?: number;
  readonly source?: string;
  readonly bits?: number;
}

export type Mark = "suspect" | "wrong";

/** The last column: a solver's time, or what another player's guess was worth. */
type Measure = "searchMs" | "bits";

export const PLACES = "ABCDEF";
const LESSON_ROWS = 14;

export const DigitCells = ({ code }: { code: string }): VNode => (
  <>
    {[...code].map((digit, i) => (
      <td key={i} class="digit">
        {digit}
      </td>
    ))}
  </>
);

function FigureCells({ turn, measure }: { turn: GridTurn; measure: Measure }): VNode {
  const value = turn[measure];
  return (
    <>
      <td class="figure" data-label={t.codesLeft}>
        {turn.remaining === undefined ? "–" : formatNumber(turn.remaining)}
      </td>
      <td class="figure" data-label={t[measure]}>
        {value === undefined ? "–" : formatNumber(value, 2)}{" "}
        {(turn.source === "book" || turn.source === "cache") && <small>{t.sources[turn.source]}</small>}
      </td>
    </>
  );
}

const TurnCells = ({ turn, measure }: { turn: GridTurn; measure?: Measure }): VNode => (
  <>
    <DigitCells code={turn.guess} />
    <td class="count small">{turn.tooSmall}</td>
    <td class="count large">{turn.tooLarge}</td>
    {measure && <FigureCells turn={turn} measure={measure} />}
  </>
);

const Head = ({ length, measure }: { length: number; measure?: Measure }): VNode => (
  <thead>
    <tr>
      <th scope="col">
        <span class="unseen">{t.row}</span>
      </th>
      {[...PLACES.slice(0, length)].map((place) => (
        <th key={place} scope="col">
          {place}
        </th>
      ))}
      <th scope="col" class="count small">
        <span>{t.tooSmall}</span>
      </th>
      <th scope="col" class="count large">
        <span>{t.tooLarge}</span>
      </th>
      {measure &&
        [t.codesLeft, t[measure]].map((title) => (
          <th key={title} scope="col" class="figure">
            {title}
          </th>
        ))}
    </tr>
  </thead>
);

const EmptyRow = ({ number, length }: { number: number; length: number }): VNode => (
  // biome-ignore lint/a11y/noAriaHiddenOnFocusable: an empty row holds nothing to focus or to read
  <tr class="empty" aria-hidden="true">
    <th>{number}</th>
    {range(0, length + 2).map((i) => (
      <td key={i} class={i < length ? "digit" : "count"} />
    ))}
  </tr>
);

/** The button covers its row, so it can appear under a finger that has just tapped Answer, and catch a double tap. */
function RowOpener({
  row,
  guess,
  isOpen,
  onPress,
}: {
  row: number;
  guess: string;
  isOpen: boolean;
  onPress(): void;
}): VNode {
  const isHeld = useDoubleTapGuard(false, row);
  return (
    <button
      type="button"
      aria-label={t.why(guess)}
      aria-expanded={isOpen}
      aria-disabled={isHeld}
      onClick={() => isHeld || onPress()}
    />
  );
}

/** The one row that is not an answered turn. */
export interface CurrentRow {
  readonly turn: number;
  readonly guess?: string;
  /** All but the first. They keep what was typed in them when the row moves down. */
  readonly cells: ComponentChildren;
  /** Shown just beneath it. */
  readonly note?: ComponentChildren;
}

interface GridProps {
  readonly label: string;
  readonly size: Size;
  readonly turns: readonly GridTurn[];
  /** Without one, a row has no figures. */
  readonly measure?: Measure;
  readonly current?: CurrentRow;
  /** What a row opens to. */
  explain?(row: number): VNode;
  readonly marks?: Readonly<Record<number, Mark>>;
  readonly leastRows?: number;
  /** Those of another grid, from which this one's numbers go on. */
  readonly rowsBefore?: number;
}

/** The lesson's grid: a column for each digit, then the two counts. A solver's rows open, to show why it guessed so. */
export function Grid({
  label,
  size,
  turns,
  measure,
  current,
  explain,
  marks = {},
  leastRows = LESSON_ROWS,
  rowsBefore = 0,
}: GridProps): VNode {
  const [opened, setOpened] = useState<number>();
  const filled = Math.max(turns.length, current?.turn ?? 0);

  function rowsOf(number: number): VNode[] {
    if (number > filled) return [<EmptyRow key={number} number={number} length={size.length} />];
    const turn = turns[number - 1];
    const mark = marks[number];
    const isCurrent = number === current?.turn;
    const guess = turn?.guess ?? current?.guess;
    const canOpen = explain && guess && turns[number - 2]?.remaining !== 0;
    const isOpen = opened === number;
    const across = (key: string, content: ComponentChildren): VNode => (
      <tr key={key}>
        <td colSpan={size.length + 5} class="whole">
          {content}
        </td>
      </tr>
    );
    return [
      <tr key={isCurrent ? "current" : number} class={isCurrent ? "current" : (mark ?? (isFound(turn) ? "found" : ""))}>
        <th scope="row">
          {rowsBefore + number}
          {mark && <span aria-hidden="true">{mark === "wrong" ? "✗" : "?"}</span>}
          {mark && <span class="unseen">{t[mark]}</span>}
          {canOpen && (
            <RowOpener
              row={number}
              guess={guess}
              isOpen={isOpen}
              onPress={() => setOpened(isOpen ? undefined : number)}
            />
          )}
        </th>
        {isCurrent ? current.cells : <TurnCells turn={turn} measure={measure} />}
      </tr>,
      ...(isCurrent && current.note ? [across("note", current.note)] : []),
      ...(canOpen && isOpen ? [across("why", explain(number))] : []),
    ];
  }

  return (
    <div class={`grid ${measure ? "" : "bare"}`} style={{ "--length": size.length }}>
      <p class="key" aria-hidden="true">
        <span class="small">▼ {t.tooSmall}</span> <span class="large">▲ {t.tooLarge}</span>
      </p>
      <table aria-label={label}>
        <Head length={size.length} measure={measure} />
        <tbody>{range(1, Math.max(filled, leastRows) + 1).flatMap(rowsOf)}</tbody>
      </table>
    </div>
  );
}
