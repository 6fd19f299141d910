import { pipeline } from "node:stream/promises";
import { formatRows } from "../../core/rows.js";
import { scoringRule } from "../arena/summary.js";
import { printable, printJson, table } from "../terminal.js";
import { compareRuns } from "./comparison.js";
import { checkComparable, loadRun } from "./runs.js";
import { csvRows, factTable, scoreTables } from "./tables.js";

type Format = "table" | "markdown" | "csv" | "json" | "html";

const escapeMarkdown = (text: string): string => text.replace(/[\\`*_[\]<>|&~$!]/g, "\\$&");

function markdownTable(head: string[], rows: string[][]): string {
  const line = (cells: string[]): string => `| ${cells.join(" | ")} |`;
  const rule = head.map((_, i) => (i === 0 ? "---" : "---:"));
  return [head.map(escapeMarkdown), rule, ...rows.map((row) => row.map(escapeMarkdown))].map(line).join("\n");
}

export async function compare(sources: string[], { format }: { format: Format }): Promise<void> {
  const runs = await Promise.all(sources.map(loadRun));
  checkComparable(runs);
  const comparison = compareRuns(runs);
  const warnings = comparison.warnings.map((warning) => printable(`Warning: ${warning}`));
  if (format === "json") return printJson(comparison);
  if (format === "html")
    return pipeline((await import("./page.js")).pageOf(comparison, runs), process.stdout, { end: false });
  if (format === "csv") {
    for (const warning of warnings) console.error(warning);
    return void process.stdout.write(await formatRows(csvRows(comparison), "csv"));
  }
  const draw = format === "table" ? table : markdownTable;
  const tables = [...scoreTables(comparison), factTable(comparison)].map(({ head, rows }) =>
    draw(
      head.map(printable),
      rows.map((row) => row.map(printable)),
    ),
  );
  const notes = [scoringRule(runs[0].report), ...warnings];
  console.log([...tables, ...(format === "table" ? notes : notes.map(escapeMarkdown))].join("\n\n"));
}
