import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { fileOf, type HandIn, NOTEBOOK, withoutAddedTxt } from "../own-solver/program.js";
import { note, reasonOf } from "../terminal.js";
import { pythonIn } from "./notebook.js";

const stillToRemove = new Set<string>();

/** Gives the cause if it fails. */
function tryToRemove(folder: string): string | undefined {
  try {
    rmSync(folder, { recursive: true, force: true });
  } catch (error) {
    return reasonOf(error);
  }
}

function removeTheRest(): void {
  for (const folder of stillToRemove) {
    const cause = tryToRemove(folder);
    if (cause) note(`warning: the copy of a hand-in is left in ${folder}: ${cause}`);
  }
}

/** Windows keeps a folder until the last process in it has gone. That must cost nobody a mark, so it is tried again at exit. */
function removeCopy(folder: string): void {
  if (!tryToRemove(folder)) return;
  if (stillToRemove.size === 0) process.once("exit", removeTheRest);
  stillToRemove.add(folder);
}

/**
 * A hand-in runs from a copy of its own files, so it can neither import a neighbour's nor change what was handed in.
 * `entry` is the path of the file to run.
 */
export function copyOf(handIn: HandIn): { entry: string; remove(): void } {
  const folder = mkdtempSync(join(tmpdir(), "hand-in-"));
  const remove = (): void => removeCopy(folder);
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
      const imported = withoutAddedTxt(name);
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
