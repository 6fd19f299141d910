import { existsSync, realpathSync } from "node:fs";
import { resolve } from "node:path";
import { pipeline } from "node:stream/promises";
import { findings } from "../../contract/arena/findings.js";
import { formatRows } from "../../core/rows.js";
import { notesOnHabits, playRows, scoringRule } from "../arena/summary.js";
import { formatOf, prepareOutput } from "../output.js";
import { printable, printJson, table, UserError } from "../terminal.js";
import { type Comparison, compareRuns } from "./comparison.js";
import { csvRows, EXPORTS } from "./rows.js";
import { checkComparable, type FinishedRun, loadRun } from "./runs.js";
import { byRun, factsOf, notesOnP, scoreTables } from "./tables.js";

interface CompareOptions extends Partial<Record<keyof typeof EXPORTS, string>> {
  readonly format: Format;
}

type Format = "table" | "markdown" | "csv" | "json" | "html";

const escapeMarkdown = (text: string): string => text.replace(/[\\`*_[\]<>|&~$!]/g, "\\$&");

function markdownTable(head: string[], rows: string[][]): string {
  const line = (cells: string[]): string => `| ${cells.join(" | ")} |`;
  const rule = head.map((_, i) => (i === 0 ? "---" : "---:"));
  return [head.map(escapeMarkdown), rule, ...rows.map((row) => row.map(escapeMarkdown))].map(line).join("\n");
}

async function writeExports(
  options: CompareOptions,
  comparison: Comparison,
  runs: readonly FinishedRun[],
): Promise<void> {
  const { turns, games } = options;
  if (turns && games && resolve(turns) === resolve(games)) throw new UserError("--turns and --games need a file each");
  for (const name of ["turns", "games"] as const) {
    const out = options[name];
    if (out === undefined) continue;
    if (existsSync(out) && runs.some(({ file }) => file && realpathSync(file.path) === realpathSync(out)))
      throw new UserError(`--${name} would overwrite the run file ${out}. Choose another name`);
    const rows = runs.flatMap((run, i) => EXPORTS[name](comparison.runs[i].label, run, formatOf(out)));
    await prepareOutput(out)([await formatRows(rows, formatOf(out))]);
  }
}

export async function compare(sources: string[], options: CompareOptions): Promise<void> {
  const { format } = options;
  const runs = await Promise.all(sources.map(loadRun));
  checkComparable(runs);
  const comparison = compareRuns(runs);
  await writeExports(options, comparison, runs);
  if (options.turns === "-" || options.games === "-") return;
  const warnings = comparison.warnings.map((warning) => printable(`Warning: ${warning}`));
  if (format === "json") return printJson(comparison);
  if (format === "html")
    return pipeline((await import("./page.js")).pageOf(comparison, runs), process.stdout, { end: false });
  if (format === "csv") {
    for (const warning of warnings) console.error(warning);
    return void process.stdout.write(await formatRows(csvRows(comparison), "csv"));
  }
  const draw = format === "table" ? table : markdownTable;
  const isPlay = runs[0].report.task === "play";
  const tables = [
    ...scoreTables(comparison),
    ...(isPlay ? [byRun("Diagnosis", comparison.runs, playRows)] : []),
    byRun("Run", comparison.runs, factsOf),
  ].map(({ head, rows }) =>
    draw(
      head.map(printable),
      rows.map((row) => row.map(printable)),
    ),
  );
  const reading = isPlay ? notesOnHabits(comparison.runs) : findings.en.controlsMean;
  const notes = [scoringRule(runs[0].report), ...notesOnP(comparison), reading, ...warnings];
  console.log([...tables, ...(format === "table" ? notes : notes.map(escapeMarkdown))].join("\n\n"));
}
