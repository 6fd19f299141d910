import type { SpawnOptionsWithoutStdio } from "node:child_process";
import { dirname, posix, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import type { Size } from "../../core/noel/code.js";
import { copyOf } from "../hand-ins/copy.js";
import { fileOf, headOf, MODULE, type Program, PYTHON } from "./program.js";
import { MODULE_PROTOCOL, PROTOCOLS, type Protocol, type ProtocolName } from "./protocols.js";
import { pythonPath } from "./python.js";
import { startUpSeconds, type Timeouts } from "./solver-process.js";

/** All that a hand-in gets of the user's environment: what programs and their interpreters need in order to start. */
const NEEDED_TO_RUN =
  /^(PATH|PATHEXT|HOME|USERPROFILE|(LOCAL)?APPDATA|TMPDIR|TE?MP|SYSTEMROOT|WINDIR|COMSPEC|LANG|LC_[A-Z]+|(DY)?LD_LIBRARY_PATH|JAVA_HOME|DOTNET_ROOT|PYENV_(ROOT|VERSION))$/i;

/** The build puts the hosts beside the command's own files. */
const host = (name: string): string => fileURLToPath(new URL(`./${name}`, import.meta.url));

export const protocolOf = (program: Program, asked: ProtocolName): Protocol =>
  MODULE.test(fileOf(program)) ? MODULE_PROTOCOL : PROTOCOLS[asked];

function environmentOf(program: Program, { length, base }: Size, timeouts: Timeouts): NodeJS.ProcessEnv {
  const passed = Object.entries(process.env).filter(([name]) =>
    program.isHandIn ? NEEDED_TO_RUN.test(name) : name !== "MARBLES_NOEL_OPERATOR_KEY",
  );
  return {
    ...Object.fromEntries(passed),
    NOEL_LENGTH: String(length),
    NOEL_BASE: String(base),
    NOEL_SOLVER_TIMEOUT: String(timeouts.solverTimeout),
    NOEL_STARTUP_TIMEOUT: String(startUpSeconds(timeouts)),
    PYTHONUNBUFFERED: "1",
    PYTHONDONTWRITEBYTECODE: "1",
    PYTHONUTF8: "1",
    // The order of a set of strings would otherwise change from run to run.
    PYTHONHASHSEED: "0",
    // NumPy would otherwise take memory and processor time for each core of the teacher's machine.
    ...(program.isHandIn && { OPENBLAS_NUM_THREADS: "1", OMP_NUM_THREADS: "1" }),
  };
}

/** Why it cannot be started under this protocol, if that can be seen beforehand. */
export function obstacleTo(program: Program, protocol: ProtocolName): string | undefined {
  if (program.isHandIn && program.unfit) return program.unfit.reason;
  const file = fileOf(program);
  if (MODULE.test(file) || PYTHON.test(file)) return undefined;
  if (protocol === "function") return "is no Python file or JavaScript module, which --protocol function needs";
  const head = program.isHandIn ? program.files.get(file)?.head() : file && headOf(file);
  if (head && /^#![^\n]*\r\n/.test(head.toString("latin1")))
    return "cannot be started, since its first line ends in CRLF, as on Windows. Save it with LF line endings";
  return undefined;
}

/** Throws if any of them needs Python and there is none, which is no fault of theirs. */
export function checkInterpreters(programs: readonly Program[]): void {
  const files = programs.flatMap((program) => (program.isHandIn ? program.entries : fileOf(program)));
  if (files.some((file) => PYTHON.test(file))) pythonPath();
}

export interface Launch {
  commandLine(seed: string): string[];
  readonly options: SpawnOptionsWithoutStdio;
  /** Deletes a hand-in's copy. */
  remove(): void;
}

export function launchOf(program: Program, size: Size, settings: Timeouts & { protocol: ProtocolName }): Launch {
  const env = environmentOf(program, size, settings);
  if (!program.isHandIn && program.command) {
    const { command } = program;
    return { commandLine: () => [command], options: { shell: true, env }, remove: () => undefined };
  }
  const copy = program.isHandIn ? copyOf(program) : undefined;
  const file = copy?.entry ?? resolve(fileOf(program));

  function commandLine(seed: string): string[] {
    if (MODULE.test(file)) return [process.execPath, host("module-host.js"), file];
    if (!PYTHON.test(file)) return /\.sh$/i.test(file) && !headOf(file).includes("#!") ? ["sh", file] : [file];
    const shownName = posix.basename(fileOf(program).replaceAll("\\", "/"));
    const owner = program.isHandIn ? "hand-in" : "own";
    return [pythonPath(), host("python-host.py"), file, shownName, settings.protocol, seed, owner];
  }
  return { commandLine, options: { cwd: copy && dirname(file), env }, remove: () => copy?.remove() };
}
