import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { fileOf, type HandIn, NOTEBOOK } from "../own-solver/program.js";
import { pythonIn } from "./notebook.js";

/**
 * A hand-in runs from a copy of its own files, so it can neither import a neighbour's nor change what was handed in.
 * `entry` is the path of the file to run.
 */
export function copyOf(handIn: HandIn): { entry: string; remove(): void } {
  const folder = mkdtempSync(join(tmpdir(), "hand-in-"));
  const remove = (): void => rmSync(folder, { recursive: true, force: true, maxRetries: 10 });
  function write(name: string, contents: Buffer | string): string {
    const path = join(folder, name);
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, contents, { mode: 0o700 });
    return path;
  }

  try {
    let entry = "";
    for (const [name, file] of handIn.files) {
      const isEntry = name === fileOf(handIn);
      // Python imports only what ends in `.py`.
      const imported = name.replace(/(?<=\.py)\.txt$/i, "");
      const path =
        isEntry && NOTEBOOK.test(name)
          ? write(`${name}.py`, pythonIn(file.read()))
          : write(handIn.files.has(imported) ? name : imported, file.read());
      if (isEntry) entry = path;
    }
    return { entry, remove };
  } catch (error) {
    remove();
    throw error;
  }
}
