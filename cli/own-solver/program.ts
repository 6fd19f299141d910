import { closeSync, openSync, readFileSync, readSync, statSync } from "node:fs";
import { basename, dirname, join, parse, resolve } from "node:path";
import { isSolverName } from "../../core/noel/solvers/index.js";
import { UserError } from "../terminal.js";

/** One of the user's solvers, or one pupil's hand-in. It keeps this shape from the command to its row. */
export interface Program {
  readonly name: string;
  /** What to call it if another has its name, the best first. */
  readonly otherNames?: readonly string[];
  /** The file to run, */
  readonly path?: string;
  /** or else a command for a shell, */
  readonly command?: string;
  /** or else why there is neither. */
  readonly unfit?: { readonly status: "missing" | "failed"; readonly reason: string };
  /** Only for a hand-in: where each of its files is, by the name that it knows it under. */
  readonly files?: ReadonlyMap<string, string>;
}

export const MODULE = /\.[cm]?[jt]s$/i;
export const PYTHON = /\.py$/i;
/** Object files, libraries and backups begin as programs do. */
const BY_PRODUCT = /(\.(o|so|dylib|class|bak)|~)$/i;
/** A script's `#!`, and the magic numbers of ELF and Mach-O. */
const FIRST_BYTES = /^(2321|7f454c46|c[ef]faedfe|cafebabe)/;

export function headOf(path: string): Buffer {
  const [file, head] = [openSync(path, "r"), Buffer.alloc(256)];
  const bytes = readSync(file, head);
  closeSync(file);
  return head.subarray(0, bytes);
}

/** Permission bits say nothing, since a USB key or WSL sets them on every file, and an archive may lose them. */
export const isProgramFile = (path: string): boolean =>
  statSync(path).isFile() &&
  ([MODULE, PYTHON, /\.(exe|sh)$/i].some((ending) => ending.test(path)) ||
    (!BY_PRODUCT.test(path) && FIRST_BYTES.test(headOf(path).toString("hex"))));

export const definesGuess = (path: string): boolean =>
  [MODULE, PYTHON].some((ending) => ending.test(path)) &&
  /^\uFEFF?(def guess\b|export default\b)|\bfunction guess\b/m.test(readFileSync(path, "utf8"));

/** No built-in solver's name has a dot or a slash. */
export const isPath = (text: string): boolean => /[/\\]|\.[a-z]+$/i.test(text);

export function programAt(path: string): Program {
  if (!statSync(path, { throwIfNoEntry: false })?.isFile()) throw new UserError(`there is no file ${path}`);
  if (!isProgramFile(path))
    throw new UserError(
      `${path} is not a module, a Python file or another program. Compile it, or run it with --solver-command`,
    );
  const [{ name, base }, folder] = [parse(path), basename(dirname(resolve(path)))];
  return { name: name === "solver" ? folder : name, otherNames: [base, join(folder, base), resolve(path)], path };
}

/** Gives each the first of its names that is its alone. Those that cannot be told apart are numbered. */
export function withOwnNames(programs: readonly Program[]): Program[] {
  const choices = programs.map(({ name, otherNames = [] }) => [name, ...otherNames].map((each) => each.normalize()));
  const given = new Set<string>();
  return programs.map((program, i) => {
    const isFree = (name: string, choice: number): boolean =>
      !isSolverName(name) && choices.every((other, j) => j === i || !other.slice(0, choice + 1).includes(name));
    const chosen = choices[i].find(isFree) ?? choices[i][0];
    let name = chosen;
    for (let number = 2; given.has(name) || isSolverName(name); number++) name = `${chosen} (${number})`;
    given.add(name);
    return { ...program, name };
  });
}
