import { posix } from "node:path";
import type { NoelPlan } from "../../core/benchmark/plan.js";
import { gameSeed } from "../../core/chance.js";
import { DEFAULT_SIZE } from "../../core/noel/code.js";
import type { SolverOptions } from "../own-solver/play.js";
import { fileOf, type HandIn, type Program } from "../own-solver/program.js";
import { DEFAULT_TIMEOUTS } from "../own-solver/solver-process.js";

// The command that plays one game of a benchmark again. It is the same for sh, cmd and PowerShell.

/** What one of those shells reads even between double quotes, and what cmd reads when npx hands a word on. */
const SPECIAL = /["$`\\%!&|<>^“”„\p{Cc}\u2028\u2029\u202a-\u202e\u2066-\u2069]/u;

const withSlashes = (path: string): string => (process.platform === "win32" ? path.replaceAll("\\", "/") : path);

/** A pupil's file may have any name, so each special character is spelt out, as `~24~` for `$`. */
export const spelt = (path: string): string =>
  withSlashes(path).replace(new RegExp(SPECIAL, "gu"), (special) => `~${special.charCodeAt(0).toString(16)}~`);

/** What `self-play --solver` knows a hand-in's file by. */
export const pathOf = (folder: string, handIn: HandIn, entry = fileOf(handIn)): string =>
  spelt(posix.join(withSlashes(folder), handIn.files.get(entry)?.location ?? ""));

function quoted(word: string): string {
  // PowerShell would read 04711 as a number.
  if (/^([a-z./][\w./:+-]*|[1-9]\d*)$/i.test(word)) return word;
  // Only the user's own words can still be special. They are quoted for this machine's shell.
  if (!SPECIAL.test(word) || process.platform === "win32") return `"${word.replaceAll('"', '""')}"`;
  return `'${word.replaceAll("'", "'\\''")}'`;
}

export interface ReplaySettings extends Pick<SolverOptions, "protocol" | "solverTimeout" | "startupTimeout"> {
  readonly folder?: string;
}

function flagsFor(program: Program, settings: ReplaySettings): Record<string, string | number | false | undefined> {
  const { folder = "", protocol, solverTimeout, startupTimeout } = settings;
  const where = program.isHandIn
    ? { folder: withSlashes(folder), solver: pathOf(folder, program) }
    : { solver: program.path && withSlashes(program.path), "solver-command": program.command };
  return {
    ...where,
    protocol: protocol !== "json" && protocol,
    "solver-timeout": solverTimeout !== DEFAULT_TIMEOUTS.solverTimeout && solverTimeout,
    "startup-timeout": startupTimeout !== DEFAULT_TIMEOUTS.startupTimeout && startupTimeout,
  };
}

/** `solver` is a program, or a built-in solver's name. Rows count from 0. */
export function replayCommand(
  plan: NoelPlan<string>,
  solver: Program | string,
  { row, secret }: { row: number; secret: string },
  settings: ReplaySettings,
): string {
  const flags = {
    ...(typeof solver === "string" ? { solver } : flagsFor(solver, settings)),
    secret,
    length: plan.length !== DEFAULT_SIZE.length && plan.length,
    base: plan.base !== DEFAULT_SIZE.base && plan.base,
    "first-guess": plan.firstGuess,
    seed: gameSeed(plan.seed, row + 1),
  };
  const words = Object.entries(flags)
    .filter(([, value]) => value)
    .map(([flag, value]) => `--${flag} ${quoted(String(value))}`);
  return `npx marbles-noel self-play ${words.join(" ")} --explain`;
}
