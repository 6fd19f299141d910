import { posix } from "node:path";
import {
  type HandIn,
  isProgramFile,
  MODULE,
  NOTEBOOK,
  PYTHON,
  type SourceFile,
  withoutAddedTxt,
} from "../own-solver/program.js";
import type { ProtocolName } from "../own-solver/protocols.js";
import { type Files, isFolder } from "./files.js";
import { pythonIn } from "./notebook.js";

// Which of a hand-in's files are played.

const listed = (names: readonly string[]): string => names.slice(0, 5).join(", ") + (names.length > 5 ? ", …" : "");

/** Without its folder or its ending. */
export const stemOf = (name: string): string => posix.parse(withoutAddedTxt(name)).name;

const isNamed = (wanted: string) => (name: string) => stemOf(name).toLowerCase() === wanted;

export const hasUsualName = (name: string): boolean => isNamed("solver")(name) || isNamed("main")(name);

export const programsAmong = (files: Files): string[] =>
  [...files]
    .filter(([name, file]) => !isFolder(name) && !name.includes("node_modules/") && isProgramFile(name, file.head))
    .map(([name]) => name);

function definesGuess(name: string, file: SourceFile): boolean {
  if (MODULE.test(name))
    return /^\uFEFF?(export default\b|module\.exports\s*=)|\bfunction guess\b/m.test(String(file.read()));
  if (!PYTHON.test(name)) return false;
  try {
    return /^\uFEFF?(def\s+guess\b|guess\s*=)/m.test(NOTEBOOK.test(name) ? pythonIn(file.read()) : String(file.read()));
  } catch {
    // Playing it then says what is wrong with it.
    return true;
  }
}

export const definingGuess = (files: Files): string[] =>
  programsAmong(files).filter((name) => definesGuess(name, files.get(name) as SourceFile));

export function entriesAmong(files: Files, protocol: ProtocolName): Pick<HandIn, "entries" | "unfit"> {
  let names = programsAmong(files);
  if (names.length === 0) {
    const holds = files.size > 0 ? `only ${listed([...files.keys()])}. Unpack or compile what needs it` : "no file";
    return { entries: [], unfit: { status: "missing", reason: `has nothing to run, and holds ${holds}` } };
  }
  const defining = definingGuess(files);
  // A file's name does not say which version is the last, so all are played.
  if (protocol === "function" && defining.length > 0)
    return { entries: defining.sort((a, b) => Number(hasUsualName(b)) - Number(hasUsualName(a))) };

  const depthOf = (name: string): number => name.split("/").length;
  const isTopmost = (name: string): boolean => names.every((other) => depthOf(other) >= depthOf(name));
  for (const sign of [isNamed("solver"), isNamed("main"), (name: string) => defining.includes(name), isTopmost])
    if (names.some(sign)) names = names.filter(sign);
  if (names.length === 1) return { entries: names };
  const reason = `has several programs: ${listed(names)}. Name the one to run solver`;
  return { entries: [], unfit: { status: "failed", reason } };
}
