import type { SpawnOptionsWithoutStdio } from "node:child_process";
import { chmodSync, cpSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import type { Size } from "../../core/noel/code.js";
import { headOf, MODULE, type Program, PYTHON } from "./program.js";
import { MODULE_PROTOCOL, PROTOCOLS, type Protocol } from "./protocols.js";

/** All that a hand-in gets of the user's environment: what programs and their interpreters need in order to start. */
const NEEDED_TO_RUN =
  /^(PATH|PATHEXT|HOME|USERPROFILE|(LOCAL)?APPDATA|TMPDIR|TE?MP|SYSTEMROOT|WINDIR|COMSPEC|LANG|LC_[A-Z]+|(DY)?LD_LIBRARY_PATH|JAVA_HOME|DOTNET_ROOT|PYENV_(ROOT|VERSION))$/i;

/** The build puts the hosts beside the command's own files. */
const host = (name: string): string => fileURLToPath(new URL(`./${name}`, import.meta.url));

export const protocolOf = ({ path = "" }: Program, asked: keyof typeof PROTOCOLS): Protocol =>
  MODULE.test(path) ? MODULE_PROTOCOL : PROTOCOLS[asked];

function environmentOf({ files }: Program, { length, base }: Size): NodeJS.ProcessEnv {
  const passed = Object.entries(process.env).filter(([name]) =>
    files ? NEEDED_TO_RUN.test(name) : name !== "MARBLES_NOEL_OPERATOR_KEY",
  );
  return {
    ...Object.fromEntries(passed),
    NOEL_LENGTH: String(length),
    NOEL_BASE: String(base),
    PYTHONUNBUFFERED: "1",
    PYTHONDONTWRITEBYTECODE: "1",
    PYTHONUTF8: "1",
    // The order of a set of strings would otherwise change from run to run.
    PYTHONHASHSEED: "0",
  };
}

/** Why it cannot be started under this protocol, if that can be seen beforehand. */
export function obstacleTo({ path, unfit }: Program, protocol: keyof typeof PROTOCOLS): string | undefined {
  if (unfit || MODULE.test(path ?? "") || PYTHON.test(path ?? "")) return unfit?.reason;
  if (protocol === "function") return "is no Python file or JavaScript module, which --protocol function needs";
  if (path && /^#![^\n]*\r\n/.test(headOf(path).toString("latin1")))
    return "cannot be started, since its first line ends in CRLF, as on Windows. Save it with LF line endings";
  return undefined;
}

/**
 * How to start a program. A hand-in runs from a copy of its own files, so it can neither import a neighbour's nor
 * change what was handed in. `remove` deletes the copy.
 */
export function launchOf(
  program: Program,
  protocol: keyof typeof PROTOCOLS,
  size: Size,
): { commandLine(seed: string): string[]; options: SpawnOptionsWithoutStdio; remove(): void } {
  const copy = program.files && mkdtempSync(join(tmpdir(), "hand-in-"));
  let file = resolve(program.path ?? "");
  for (const [name, source] of program.files ?? []) {
    const target = join(copy ?? "", name);
    cpSync(source, target, { dereference: true });
    chmodSync(target, 0o700);
    if (source === program.path) file = target;
  }

  function commandLine(seed: string): string[] {
    if (program.command) return [program.command];
    if (MODULE.test(file)) return [process.execPath, host("module-host.js"), file];
    const python = process.platform === "win32" ? "python" : "python3";
    if (PYTHON.test(file)) return [python, host("python-host.py"), file, protocol, seed, copy ? "hand-in" : "own"];
    return /\.sh$/i.test(file) && !headOf(file).includes("#!") ? ["sh", file] : [file];
  }
  return {
    commandLine,
    options: { shell: Boolean(program.command), cwd: copy && dirname(file), env: environmentOf(program, size) },
    remove: (): void => void (copy && rmSync(copy, { recursive: true, force: true, maxRetries: 3 })),
  };
}
