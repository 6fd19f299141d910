import { readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { headOf, type SourceFile } from "../own-solver/program.js";

/** By name, with `/` after each folder's. A folder is listed too, so that one with nothing in it still shows. */
export type Files = Map<string, SourceFile>;

/** What a system, an editor or a tool leaves among a pupil's files. */
export const isLitter = (name: string): boolean =>
  /^(\.|__MACOSX$|__pycache__$|venv$|Thumbs\.db$|desktop\.ini$)/.test(name);

export const isFolder = (name: string): boolean => name.endsWith("/");

export const fileAt = (path: string, location: string): SourceFile => ({
  location,
  read: () => readFileSync(path),
  head: () => headOf(path),
});

function unreadable(location: string, error: unknown): SourceFile {
  const fail = (): never => {
    throw error;
  };
  return { location, read: fail, head: fail };
}

/** A link to a folder is followed only at the top, since one inside a hand-in could lead out of it, or in a circle. */
export function filesUnder(folder: string, within = "", files: Files = new Map()): Files {
  const entries = readdirSync(join(folder, within), { withFileTypes: true });
  for (const entry of entries.filter(({ name }) => !isLitter(name))) {
    const name = within + entry.name;
    const path = join(folder, name);
    try {
      const target = statSync(path, { throwIfNoEntry: false });
      if (target?.isFile()) files.set(name, fileAt(path, name));
      if (!(within === "" ? target : entry)?.isDirectory()) continue;
      files.set(`${name}/`, fileAt(path, name));
      filesUnder(folder, `${name}/`, files);
    } catch (error) {
      files.set(name, unreadable(name, error));
    }
  }
  return files;
}

/** What stands at the top of some files. A folder's name keeps its `/`, and its files are named from there on. */
export function topLevelOf(files: Files): Map<string, Files> {
  const items = new Map<string, Files>();
  for (const name of [...files.keys()].sort()) {
    const end = name.indexOf("/") + 1;
    const top = end > 0 ? name.slice(0, end) : name;
    const inside = items.get(top) ?? new Map();
    items.set(top, inside);
    if (name.length > end) inside.set(name.slice(end), files.get(name));
  }
  return items;
}
