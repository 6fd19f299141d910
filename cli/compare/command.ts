import { existsSync, realpathSync } from "node:fs";
import { pipeline } from "node:stream/promises";
import { messages } from "../../contract/arena/messages.js";
import { formatRows } from "../../core/rows.js";
import { playRows, scoringRule } from "../arena/summary.js";
import { formatOf, prepareOutput } from "../output.js";
import { printable, printJson, table, UserError } from "../terminal.js";
import { type Comparison, compareRuns } from "./comparison.js";
import { checkComparable, type FinishedRun, loadRun } from "./runs.js";
import { byRun, csvRows, factsOf, notesOnP, scoreTables, turnRows } from "./tables.js";

type Format = "table" | "markdown" | "csv" | "json" | "html";

const escapeMarkdown = (text: string): string => text.replace(/[\\`*_[\]<>|&~$!]/g, "\\$&");

function markdownTable(head: string[], rows: string[][]): string {
  const line = (cells: string[]): string => `| ${cells.join(" | ")} |`;
  const rule = head.map((_, i) => (i === 0 ? "---" : "---:"));
  return [head.map(escapeMarkdown), rule, ...rows.map((row) => row.map(escapeMarkdown))].map(line).join("\n");
}

async function writeTurns(out: string, comparison: Comparison, runs: readonly FinishedRun[]): Promise<void> {
  if (existsSync(out) && runs.some(({ file }) => file && realpathSync(file.path) === realpathSync(out)))
    throw new UserError(`--turns would overwrite the run file ${out}. Choose another name`);
  const rows = runs.flatMap((run, i) => turnRows(comparison.runs[i].label, run, formatOf(out)));
  await prepareOutput(out)([await formatRows(rows, formatOf(out))]);
}

export async function compare(sources: string[], { format, turns }: { format: Format; turns?: string }): Promise<void> {
  const runs = await Promise.all(sources.map(loadRun));
  checkComparable(runs);
  const comparison = compareRuns(runs);
  if (turns) await writeTurns(turns, comparison, runs);
  if (turns === "-") return;
  const warnings = comparison.warnings.map((warning) => printable(`Warning: ${warning}`));
  if (format === "json") return printJson(comparison);
  if (format === "html")
    return pipeline((await import("./page.js")).pageOf(comparison, runs), process.stdout, { end: false });
  if (format === "csv") {
    for (const warning of warnings) console.error(warning);
    return void process.stdout.write(await formatRows(csvRows(comparison), "csv"));
  }
  const draw = format === "table" ? table : markdownTable;
  const tables = [
    ...scoreTables(comparison),
    byRun("Diagnosis", comparison.runs, playRows),
    byRun("Run", comparison.runs, factsOf),
  ].map(({ head, rows }) =>
    draw(
      head.map(printable),
      rows.map((row) => row.map(printable)),
    ),
  );
  const { habitsOf, onPurpose } = messages.en.findings;
  const findings = comparison.runs.map(({ label, habits }) => printable(habitsOf(label, habits)));
  if (runs[0].report.task === "play") findings.push(onPurpose);
  const notes = [scoringRule(runs[0].report), ...notesOnP(comparison), findings.join(" "), ...warnings];
  console.log([...tables, ...(format === "table" ? notes : notes.map(escapeMarkdown))].join("\n\n"));
}
