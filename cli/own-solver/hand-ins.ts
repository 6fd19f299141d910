import { readdirSync, statSync } from "node:fs";
import { join, parse, sep } from "node:path";
import { reasonOf, UserError } from "../terminal.js";
import { definesGuess, isProgramFile, type Program } from "./program.js";

/** What a system, an editor or a tool leaves among a pupil's files. */
const isLitter = (name: string): boolean => /^(\.|__MACOSX$|__pycache__$|venv$)/.test(name);

/** Moodle puts this before each pupil's folder, or before each file: a name, a number, and the kind of submission. */
const MOODLE_PREFIX = /^((.+)_\d+)_assignsubmission_[a-z]+_?/;

/** Links to folders are not followed, since one could lead out of the hand-in, or round in a circle. */
const filesUnder = (folder: string, within = ""): [name: string, path: string][] =>
  readdirSync(join(folder, within), { withFileTypes: true }).flatMap((entry): [string, string][] => {
    const [name, path] = [join(within, entry.name), join(folder, within, entry.name)];
    if (isLitter(entry.name)) return [];
    if (entry.isDirectory()) return filesUnder(folder, name);
    return statSync(path, { throwIfNoEntry: false })?.isFile() ? [[name, path]] : [];
  });

const listed = (names: string[]): string => names.slice(0, 5).join(", ") + (names.length > 5 ? ", …" : "");

/** The file to run, or else why there is none. */
function programAmong(files: ReadonlyMap<string, string>, protocol: string): Pick<Program, "path" | "unfit"> {
  const pathOf = (name: string): string => files.get(name) ?? name;
  let names = [...files.keys()].filter((name) => !name.includes("node_modules") && isProgramFile(pathOf(name)));
  if (names.length === 0) {
    const holds = files.size > 0 ? `only ${listed([...files.keys()])}. Unpack or compile what needs it` : "no file";
    return { unfit: { status: "missing", reason: `has nothing to run, and holds ${holds}` } };
  }
  const isNamed = (wanted: string) => (name: string) => parse(name).name.toLowerCase() === wanted;
  const hasGuess = (name: string): boolean => definesGuess(pathOf(name));
  const isTopmost = (name: string): boolean =>
    names.every((other) => other.split(sep).length >= name.split(sep).length);
  const signs = [isNamed("solver"), isNamed("main"), hasGuess, isTopmost];
  for (const sign of protocol === "function" ? [hasGuess, ...signs] : signs)
    if (names.some(sign)) names = names.filter(sign);
  if (names.length === 1) return { path: pathOf(names[0]) };
  return { unfit: { status: "failed", reason: `has several programs: ${listed(names)}. Name the one to run solver` } };
}

/** One for each sub-folder, each loose program, and each pupil of a Moodle download. */
export function handInsOf(folder: string, protocol: string): { handIns: Program[]; passedOver: string[] } {
  if (!statSync(folder, { throwIfNoEntry: false })?.isDirectory()) throw new UserError(`there is no folder ${folder}`);
  const found = new Map<string, Program & { files: Map<string, string> }>();
  const passedOver: string[] = [];
  for (const entry of readdirSync(folder).sort()) {
    const path = join(folder, entry);
    const [prefix = "", owner = entry, pupil] = MOODLE_PREFIX.exec(entry) ?? [];
    const handIn = found.get(owner) ?? { name: pupil ?? entry, otherNames: [owner], files: new Map() };
    try {
      const isFolder = statSync(path).isDirectory();
      if (isLitter(entry) || entry === "node_modules" || !(isFolder || pupil || isProgramFile(path))) {
        passedOver.push(entry);
        continue;
      }
      for (const [name, source] of isFolder ? filesUnder(path) : [[entry.slice(prefix.length) || entry, path]])
        handIn.files.set(name, source);
      const name = isFolder || pupil ? handIn.name : parse(entry).name;
      found.set(owner, { ...handIn, name, unfit: undefined, path: undefined, ...programAmong(handIn.files, protocol) });
    } catch (error) {
      found.set(owner, { ...handIn, unfit: { status: "failed", reason: `cannot be read: ${reasonOf(error)}` } });
    }
  }
  if (found.size === 0) throw new UserError(`${folder} holds no module, Python file or other program`);
  return { handIns: [...found.values()], passedOver };
}
