/** Rows as NDJSON, or as CSV in which no cell can be taken for a formula. */
export async function formatRows(rows: object[], format: "ndjson" | "csv", header = true): Promise<string> {
  if (format === "ndjson") return rows.map((row) => `${JSON.stringify(row)}\n`).join("");
  const { stringify } = await import("csv-stringify/sync");
  return stringify(rows, { header, escape_formulas: true });
}
