import type { VNode } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { withAsciiDigits } from "../../core/noel/code.js";
import { InView } from "../ui/controls.js";
import { t } from "./messages.js";

const STEPS: Record<string, number> = { ArrowLeft: -1, ArrowRight: 1 };

const digitsIn = (text: string): string => withAsciiDigits(text.normalize("NFKC")).replace(/\D/g, "");

const cellsBeside = (cell: HTMLInputElement): HTMLInputElement[] => [
  ...(cell.closest("tr")?.querySelectorAll("input") ?? []),
];

/** The cell that typing has just moved to by itself. A Tab out of habit must not skip it. */
let advancedTo: HTMLInputElement | undefined;

/** The last cell, once typing has filled the row. A digit too many is ignored until the player goes back to edit. */
let full: { readonly cell: HTMLInputElement; readonly digit: string } | undefined;

function allowEditing(): void {
  full = undefined;
}

/** Typing moves on to the next cell, and a pasted code fills them all. */
function spread(cell: HTMLInputElement, typed: string): void {
  const cells = cellsBeside(cell);
  const digits = [...digitsIn(typed)];
  if (full?.cell === cell && digits.length === 1) {
    cell.value = full.digit;
    return;
  }
  // What cannot fit from here on is a whole code, or the start of one.
  const start = digits.length > cells.length - cells.indexOf(cell) ? 0 : cells.indexOf(cell);
  allowEditing();
  cell.value = "";
  cell.setCustomValidity(digits.length > cells.length ? t.tooManyDigits(digits.length, cells.length) : "");
  if (digits.length > cells.length) return void cell.reportValidity();
  for (const [i, digit] of digits.entries()) cells[start + i].value = digit;
  if (digits.length === 0) return;
  const next = cells.at(start + digits.length);
  (next ?? cells.at(-1))?.focus();
  advancedTo = next;
  const last = cells[cells.length - 1];
  full = next || cells.some(({ value }) => !value) ? undefined : { cell: last, digit: last.value };
}

/** An input method shows its text in the cell as it goes, and says what it is when it has ended. */
function onInput(event: InputEvent): void {
  const cell = event.currentTarget as HTMLInputElement;
  if (!event.isComposing && !/composition/i.test(event.inputType)) spread(cell, event.data ?? cell.value);
}

function ignoreNonDigits(event: InputEvent): void {
  if (event.inputType === "insertText" && !digitsIn(event.data ?? "")) event.preventDefault();
}

function onKeyDown(event: KeyboardEvent): void {
  if (event.isComposing) return;
  const cell = event.currentTarget as HTMLInputElement;
  if (event.key === "Tab" && !event.shiftKey && advancedTo === cell) event.preventDefault();
  advancedTo = undefined;
  if (/^(Backspace|Delete|Arrow|Control|Meta)/.test(event.key)) allowEditing();
  const step = event.key === "Backspace" && cell.value === "" ? -1 : STEPS[event.key];
  if (!step) return;
  if (event.key in STEPS) event.preventDefault();
  cellsBeside(cell)[cellsBeside(cell).indexOf(cell) + step]?.focus();
}

function submitRow(event: KeyboardEvent): void {
  if (event.isComposing) return;
  event.preventDefault();
  (event.currentTarget as HTMLInputElement).form?.requestSubmit();
}

/** Puts some digits in the cells of a form, and starts again at the first. */
export function fillCells(form: HTMLElement | null, digits: string): void {
  const cells = [...(form?.querySelectorAll("input") ?? [])];
  for (const [i, cell] of cells.entries()) cell.value = digits[i] ?? "";
  allowEditing();
  cells[0]?.focus();
}

/** Says what is wrong with a row, just beneath it. */
export function RowFault({ text }: { text: string }): VNode {
  return (
    <InView>
      <p role="alert" class="notice">
        {text}
      </p>
    </InView>
  );
}

interface CellProps {
  readonly label: string;
  readonly isFirst?: boolean;
  readonly initial?: number;
  readonly placeholder?: string;
  /** Even while the form's button is busy, which would otherwise swallow the key. */
  readonly submitsOnEnter?: boolean;
}

/** One digit of a row of the grid. All of a row's cells have the name `cell`. */
export function Cell({ label, isFirst, initial, placeholder, submitsOnEnter }: CellProps): VNode {
  const input = useRef<HTMLInputElement>(null);
  useLayoutEffect(() => {
    const cell = input.current;
    if (isFirst) cell?.focus();
    cell?.addEventListener("compositionend", ({ data }) => spread(cell, data));
  }, [isFirst]);
  return (
    <input
      ref={input}
      name="cell"
      aria-label={label}
      inputMode="numeric"
      autocomplete="off"
      defaultValue={initial?.toString()}
      placeholder={placeholder}
      required
      onFocus={(event) => event.currentTarget.select()}
      onBlur={allowEditing}
      onPointerDown={allowEditing}
      onBeforeInput={ignoreNonDigits}
      onInput={onInput}
      onKeyDown={(event) => (submitsOnEnter && event.key === "Enter" ? submitRow(event) : onKeyDown(event))}
    />
  );
}
