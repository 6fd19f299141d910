import { readdirSync, statSync } from "node:fs";
import { basename, dirname, join, parse, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { isSolverName } from "../../core/noel/solvers/index.js";
import { errorCode, reasonOf, UserError } from "../terminal.js";
import { threadFile } from "../threads.js";
import type { Launch } from "./entrant.js";

/** No built-in solver's name has a dot or a slash. */
export const isPath = (text: string): boolean => /[/\\]|\.[a-z]+$/i.test(text);

const MODULE = /\.[cm]?[jt]s$/i;
const PYTHON = /\.py$/i;

function isRunnable(path: string): boolean {
  const stats = statSync(path, { throwIfNoEntry: false });
  return Boolean(
    stats?.isFile() && (MODULE.test(path) || PYTHON.test(path) || /\.exe$/i.test(path) || stats.mode & 0o111),
  );
}

/** `names` are what it could be called, the best first. */
export type Found = Omit<Launch, "name"> & { readonly names: readonly string[] };

export const commandLine = (command: string): Found => ({
  names: [command],
  flags: ["--solver-command", command],
  command,
});

export function solverFile(path: string): Found {
  const [file, { name, base }] = [resolve(path), parse(path)];
  if (!statSync(path, { throwIfNoEntry: false })?.isFile()) throw new UserError(`there is no file ${path}`);
  if (!isRunnable(path))
    throw new UserError(
      `${path} is not a module, a Python program or an executable file. Compile it, or run it with --solver-command`,
    );
  const names = [name === "solver" ? basename(dirname(file)) : name, base, join(basename(dirname(file)), base), file];
  const found = { names, flags: ["--solver", isPath(path) ? path : `./${path}`] };
  if (MODULE.test(path))
    return {
      ...found,
      command: process.execPath,
      args: [fileURLToPath(threadFile("module-host")), file],
      isModule: true,
    };
  return PYTHON.test(path)
    ? { ...found, command: process.platform === "win32" ? "python" : "python3", args: [file] }
    : { ...found, command: file, args: [] };
}

/** The one file that a sub-folder hands in, or else why there is none. */
function handInWithin(folder: string): { path: string } | { why: string } {
  const runnable = readdirSync(folder).filter((name) => !name.startsWith(".") && isRunnable(join(folder, name)));
  const chosen =
    runnable.length === 1 ? runnable : runnable.filter((name) => parse(name).name.toLowerCase() === "solver");
  if (chosen.length === 1) return { path: join(folder, chosen[0]) };
  return {
    why: runnable.length === 0 ? "nothing in it can be run" : "it has several programs, and not just one named solver",
  };
}

export function handInsOf(folder: string): { found: Found[]; passedOver: string[] } {
  const [found, passedOver]: [Found[], string[]] = [[], []];
  const add = (path: string, names: string[]): number =>
    found.push({ ...solverFile(path), names, cwd: dirname(path), isQuiet: true });
  if (!statSync(folder, { throwIfNoEntry: false })?.isDirectory()) throw new UserError(`there is no folder ${folder}`);
  for (const entry of readdirSync(folder).sort()) {
    const path = join(folder, entry);
    try {
      if (entry.startsWith(".")) passedOver.push(entry);
      else if (statSync(path).isDirectory()) {
        const within = handInWithin(path);
        if ("path" in within) add(within.path, [entry, `${entry}/`]);
        else passedOver.push(`${entry}/ (${within.why})`);
      } else if (isRunnable(path)) add(path, [parse(entry).name, entry, `./${entry}`]);
      else passedOver.push(entry);
    } catch (error) {
      passedOver.push(`${entry} (${errorCode(error) ?? reasonOf(error)})`);
    }
  }
  if (found.length === 0) throw new UserError(`${folder} holds no module, Python program or executable file`);
  return { found, passedOver };
}

/** Gives each solver the first of its names that no other solver could have too. */
export function named(solvers: readonly Found[]): Launch[] {
  return solvers.map(({ names, ...launch }, i) => {
    const isFree = (name: string, choice: number): boolean =>
      !isSolverName(name) && solvers.every((other, j) => j === i || !other.names.slice(0, choice + 1).includes(name));
    const name = names.find(isFree);
    if (name === undefined) throw new UserError(`another solver is already named ${names[0]}`);
    return { ...launch, name: name.normalize() };
  });
}
