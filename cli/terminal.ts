import { constants } from "node:os";
import Table from "cli-table3";
import { onExit } from "signal-exit";

/** A fault that the user can mend. It is shown as one line, without a stack. */
export class UserError extends Error {}

/** Text from a user or a server stays text: it cannot move the cursor, recolour or reverse what follows. */
export const printable = (text: string): string =>
  text.replace(
    /[\p{Cc}\u2028\u2029\u202a-\u202e\u2066-\u2069]/gu,
    (control) => `\\u${control.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );

/** A line on standard error, in place of any progress bar that is there. */
export const note = (text: string): void =>
  console.error(`${process.stderr.isTTY ? "\r\x1b[K" : ""}${printable(text)}`);

export const grouped = (value: number): string => value.toLocaleString("en-US");

export const fixed = (value: number | null, decimals = 2): string => value?.toFixed(decimals) ?? "–";

export const percent = (share: number): string => `${(100 * share).toFixed(1)}%`;

export const interval = (ends: readonly number[] | null, decimals = 2): string =>
  ends?.map((end) => end.toFixed(decimals)).join(" to ") ?? "–";

export const bar = (value: number, largest: number, width = 40): string =>
  "█".repeat(Math.round((width * value) / largest)) || "▏";

/** The column of names is aligned left, and the others right. */
export function table(head: string[], rows: (string | number)[][], names = 0): string {
  const drawn = new Table({
    head,
    colAligns: head.map((_, i) => (i === names ? "left" : "right")),
    style: { head: [], border: [], compact: true },
  });
  drawn.push(...rows);
  return drawn.toString();
}

/** `JSON.stringify` leaves some controls raw, such as C1's. They can only be in strings, where an escape is the same. */
export const printJson = (value: object): void =>
  console.log(JSON.stringify(value, null, 2).split("\n").map(printable).join("\n"));

export const errorCode = (error: unknown): unknown =>
  error instanceof Error ? (Reflect.get(error, "code") ?? errorCode(error.cause)) : undefined;

/** The innermost cause, which is the one that says what went wrong. */
export function reasonOf(error: unknown): string {
  if (!(error instanceof Error)) return String(error);
  return error.cause ? reasonOf(error.cause) : error.message || String(errorCode(error) ?? error.name);
}

/** Does some work, and then cleans up however it ends. Ctrl-C gives the exit code 130, as from a shell. */
export async function whileCleaningUp<Result>(cleanUp: () => void, work: () => Promise<Result>): Promise<Result> {
  const forget = onExit(cleanUp);
  const forgetLast = onExit(
    (_, signal) => {
      if (signal) process.exit(128 + constants.signals[signal]);
    },
    { alwaysLast: true },
  );
  return work().finally(forget).finally(forgetLast).finally(cleanUp);
}
