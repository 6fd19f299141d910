import type { NoelView } from "../contract/noel/schemas.js";
import { formatFor, type Language } from "../core/language.js";
import { table } from "./terminal.js";

// Headings take two lines, so that six digits fit a terminal of 80 columns.
const en = {
  counts: ["Too\nsmall", "Too\nlarge", "Codes\nleft"],
  solver: ["Search\nms", "Source"],
  sources: { search: "search", book: "book", cache: "cache", given: "given" },
};

const fr: typeof en = {
  counts: ["Trop\npetits", "Trop\ngrands", "Reste"],
  solver: ["Calcul\nms", "Origine"],
  sources: { search: "calcul", book: "livre", cache: "cache", given: "imposé" },
};

const HEADINGS: Record<Language, typeof en> = { en, fr };

export const decimal = (value: number, digits: number, language: Language): string =>
  value.toLocaleString(language, { minimumFractionDigits: digits, maximumFractionDigits: digits });

/** The lesson's grid: a column for each digit, then the two counts. `marks` go beside the rows' numbers. */
export function grid(
  { mode, length, turns, pending }: Pick<NoelView, "mode" | "length" | "turns" | "pending">,
  language: Language,
  marks: Record<number, string> = {},
): string {
  const { counts, solver, sources } = HEADINGS[language];
  const isPlayer = mode === "player-guesses";
  const timed = ({ searchMs, source }: NonNullable<typeof pending>): string[] => [
    decimal(searchMs, 3, language),
    sources[source],
  ];
  const rows = turns.map((turn, i) => [
    `${i + 1}${marks[i + 1] ?? ""}`,
    ...turn.guess,
    turn.tooSmall,
    turn.tooLarge,
    formatFor(language).number(turn.remaining),
    ...(isPlayer ? [decimal(turn.bits ?? 0, 2, language)] : timed(turn)),
  ]);
  const asked = pending ? [[turns.length + 1, ...pending.guess, "?", "?", "", ...timed(pending)]] : [];
  return table(["#", ..."ABCDEF".slice(0, length), ...counts, ...(isPlayer ? ["Bits"] : solver)], [...rows, ...asked]);
}
