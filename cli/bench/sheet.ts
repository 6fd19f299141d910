import { copyFileSync, existsSync } from "node:fs";
import { formatRows } from "../../core/rows.js";
import { prepareOutput, withByteOrderMark } from "../output.js";
import { note, printable } from "../terminal.js";
import type { Mark } from "./marks.js";

/** Each with its width in a workbook. */
const COLUMNS: Record<keyof Mark, number> = {
  solver: 28,
  status: 9,
  rank: 6,
  games: 8,
  solved: 8,
  mean: 9,
  worst: 7,
  message: 80,
  secret: 9,
  replay: 40,
  file: 20,
  otherFiles: 40,
  played: 8,
  turns: 40,
  warning: 40,
  seed: 28,
};

const WORKBOOK = /\.xlsx$/i;

async function sheetOf(marks: readonly Mark[], name: string): Promise<string | Buffer> {
  const head = Object.keys(COLUMNS) as (keyof Mark)[];
  // A workbook's XML cannot hold control characters, and a CSV may be shown in a terminal.
  const rows = marks.map((mark) =>
    head.map((column) => (typeof mark[column] === "string" ? printable(mark[column]) : mark[column])),
  );
  if (!WORKBOOK.test(name)) return withByteOrderMark(await formatRows([head, ...rows], "csv", false));
  const { default: writeWorkbook } = await import("write-excel-file/node");
  const cells = rows.map((row) =>
    row.map((value) => (typeof value === "string" ? { value, type: String, format: "@" } : (value ?? null))),
  );
  const columns = Object.values(COLUMNS).map((width) => ({ width }));
  const title = head.map((value) => ({ value, fontWeight: "bold" as const }));
  return writeWorkbook([title, ...cells], { sheet: "Marks", columns, stickyRowsCount: 1 }).toBuffer();
}

/** An existing workbook is kept under another name, since a teacher may have typed marks and remarks into it. */
function keepEarlierWorkbook(name: string): void {
  if (!WORKBOOK.test(name) || !existsSync(name)) return;
  const numbered = (number: number): string => name.replace(WORKBOOK, `-${number}$&`);
  let number = 1;
  while (existsSync(numbered(number))) number++;
  copyFileSync(name, numbered(number));
  note(`The earlier ${name} is kept as ${numbered(number)}.`);
}

/** The file of a mark sheet, which is written once. Its path is checked at the start, so that a bad one costs no run. */
export class SheetFile {
  private readonly writeFile;
  private writing?: Promise<void>;

  constructor(private readonly name: string) {
    this.writeFile = prepareOutput(name);
  }

  write(marks: readonly Mark[]): Promise<void> {
    this.writing ??= sheetOf(marks, this.name).then((sheet) => {
      keepEarlierWorkbook(this.name);
      return this.writeFile([sheet]);
    });
    return this.writing;
  }

  /** From now on, Ctrl-C writes the rows that there are so far. */
  writeOnInterrupt(marksSoFar: () => Mark[]): void {
    process.on("SIGINT", async () => {
      const marks = this.writing ? [] : marksSoFar();
      // With nobody marked, an earlier sheet is worth more than an empty one.
      if (marks.length > 0) {
        note(`Stopped. ${this.name} gets the ${marks.length} marked so far, ranked among themselves.`);
        void this.write(marks);
      }
      await this.writing?.catch((error: Error) => note(`error: ${error.message}`));
      process.exit(130);
    });
  }
}
