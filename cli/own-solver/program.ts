import { closeSync, openSync, readSync, statSync } from "node:fs";
import { basename, dirname, join, parse, resolve } from "node:path";
import { isSolverName } from "../../core/noel/solvers/index.js";
import { UserError } from "../terminal.js";

interface Named {
  readonly name: string;
  /** What to call it if another has its name, the best first. */
  readonly otherNames?: readonly string[];
}

/** One of the user's own solvers: a file, which is run where it is, or else a command for a shell. */
export interface OwnProgram extends Named {
  readonly isHandIn: false;
  readonly path?: string;
  readonly command?: string;
}

/** A file on the disk or in a zip. */
export interface SourceFile {
  /** Where it is, from the class's folder on, with `/` between the names of folders and zips. */
  readonly location: string;
  read(): Buffer;
  /** Its first bytes. */
  head(): Buffer;
}

/** What one pupil handed in. It is run from a copy, and plays on after a failed game. */
export interface HandIn extends Named {
  readonly isHandIn: true;
  /** By the names that it knows them under. */
  readonly files: ReadonlyMap<string, SourceFile>;
  /** The files to play, the likeliest first. Starting the hand-in runs the first. */
  readonly entries: readonly string[];
  /** Why it has none. */
  readonly unfit?: { readonly status: "missing" | "failed"; readonly reason: string };
  /** What could not be opened, and why. */
  readonly unread: readonly string[];
}

/** It keeps this shape from the command to its row. */
export type Program = OwnProgram | HandIn;

/** The name of the file that is run, or nothing for a command. */
export const fileOf = (program: Program): string => (program.isHandIn ? program.entries[0] : program.path) ?? "";

export const MODULE = /\.[cm]?[jt]s$/i;
export const NOTEBOOK = /\.ipynb$/i;
/** Notepad adds `.txt` unless it is told not to. */
export const PYTHON = /\.(py|py\.txt|ipynb)$/i;
export const withoutAddedTxt = (name: string): string => name.replace(/(?<=\.py)\.txt$/i, "");
/** Object files, libraries and backups begin as programs do. */
const BY_PRODUCT = /(\.(o|so|dylib|class|bak)|~)$/i;
/** A script's `#!`, and the magic numbers of ELF and Mach-O. */
const FIRST_BYTES = /^(2321|7f454c46|c[ef]faedfe|cafebabe)/;

export const HEAD_BYTES = 256;

export function headOf(path: string): Buffer {
  const head = Buffer.alloc(HEAD_BYTES);
  const file = openSync(path, "r");
  const bytes = readSync(file, head);
  closeSync(file);
  return head.subarray(0, bytes);
}

/** Permission bits say nothing, since a USB key or WSL sets them on every file, and an archive may lose them. */
export const isProgramFile = (name: string, head: () => Buffer): boolean =>
  [MODULE, PYTHON, /\.(exe|sh)$/i].some((ending) => ending.test(name)) ||
  (!BY_PRODUCT.test(name) && FIRST_BYTES.test(head().toString("hex")));

/** No built-in solver's name has a dot or a slash. */
export const isPath = (text: string): boolean => /[/\\]|\.[a-z]+$/i.test(text);

export function programAt(path: string): OwnProgram {
  if (!statSync(path, { throwIfNoEntry: false })?.isFile()) throw new UserError(`there is no file ${path}`);
  if (NOTEBOOK.test(path)) throw new UserError(`${path} is a notebook. Put it in a folder, and give that as --folder`);
  if (!isProgramFile(path, () => headOf(path)))
    throw new UserError(
      `${path} is not a module, a Python file or another program. Compile it, or run it with --solver-command`,
    );
  const { name, base } = parse(path);
  const folder = basename(dirname(resolve(path)));
  const otherNames = [base, join(folder, base), resolve(path)];
  return { isHandIn: false, name: name === "solver" ? folder : name, otherNames, path };
}

export const programFor = (command: string): OwnProgram => ({ isHandIn: false, name: command, command });

/** Gives each program the first of its names that no other has. Those that cannot be told apart are numbered. */
export function withOwnNames<Each extends Named>(programs: readonly Each[]): Each[] {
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
