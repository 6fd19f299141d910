import { spawn } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { availableParallelism } from "node:os";
import { join } from "node:path";
import { parse } from "csv-parse/sync";
import { expect } from "vitest";
import { range } from "../../core/numbers.js";
import { MAIN, run, scratchFolder } from "./command.js";
import { handIn, survivorsIn } from "./hand-ins.js";

/** Each means something to sh, cmd or PowerShell. */
export const AWKWARD_NAMES = ["Zoé O'Neil (2), 3e", "a&b;c", "$HOME `id` 100%PATH%!", 'say "hi" \\ ^|<>', "“@x”"];

export const rowsIn = (sheet) => parse(readFileSync(sheet), { bom: true, columns: true });

const bySolver = (rows) => Object.fromEntries(rows.map((row) => [row.solver.replace(/^'/, ""), row]));

export const replayed = ({ replay }) =>
  run("sh", ["-c", replay.replace("npx marbles-noel", `"${process.execPath}" ${MAIN}`)]);

export function folderOf(files) {
  const folder = scratchFolder();
  for (const [name, text] of Object.entries(files)) handIn(folder, name, text);
  return folder;
}

/** Marks a folder with the seed 1, and checks that no process and no copy is left. */
export async function mark(folder, flags, variables = {}) {
  const sheet = join(scratchFolder(), "marks.csv");
  const temporary = scratchFolder();
  const env = { ...process.env, CHAT_API_KEY: "not for pupils", TMPDIR: temporary, ...variables };
  const words = ["bench", "--folder", folder, "--sheet", sheet, "--seed", "1", "--threads", "3", ...flags.split(" ")];
  const ended = await run(process.execPath, [MAIN, ...words], { env });
  expect([survivorsIn(temporary), readdirSync(temporary)]).toEqual([[], []]);
  return { ...ended, sheet, rows: bySolver(rowsIn(sheet)) };
}

/** Does some work while three processes spin for each core. They end by themselves after five minutes. */
export async function whileBusy(work) {
  const spin = "for (const end = Date.now() + 300_000; Date.now() < end; );";
  const spinners = range(0, 3 * availableParallelism()).map(() => spawn(process.execPath, ["-e", spin]));
  try {
    return await work();
  } finally {
    for (const spinner of spinners) spinner.kill("SIGKILL");
  }
}
