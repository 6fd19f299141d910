import { resolve } from "node:path";
import { newJob, planOf } from "../../contract/benchmarks/input.js";
import { validate } from "../../contract/validate.js";
import type { Plan } from "../../core/benchmark/plan.js";
import { randomSeed } from "../flags.js";
import { handInsOf } from "../hand-ins/folder.js";
import type { SolverOptions } from "../own-solver/play.js";
import { isPath, type Program, programAt, programFor, withOwnNames } from "../own-solver/program.js";
import { UserError } from "../terminal.js";

/** The flags that are also fields of a job, and that its schema checks. */
const JOB_FLAGS = [
  ...["game", "games", "seed", "length", "base", "firstGuess", "timing"],
  ...["marbles", "maxTake", "lastMarble"],
] as const;

export interface BenchOptions extends SolverOptions, Partial<Record<(typeof JOB_FLAGS)[number], unknown>> {
  readonly threads?: number;
  readonly url?: string;
  readonly operatorKey?: string;
  readonly out?: string;
  readonly sheet?: string;
  readonly json?: boolean;
  readonly players?: string[];
  readonly solvers?: string[];
  readonly solverCommand?: string[];
  readonly folder?: string;
}

/** Throws if two outputs would go to one place. Gives whether one of them takes standard output. */
export function checkOutputs({ json, out, sheet }: BenchOptions): boolean {
  const flags = [json && "--json", out === "-" && "--out -", sheet === "-" && "--sheet -"].filter(Boolean);
  if (flags.length > 1) throw new UserError(`${flags[0]} and ${flags[1]} both want standard output. Give one of them`);
  if (out && sheet && resolve(out) === resolve(sheet)) throw new UserError("--out and --sheet need a file each");
  return flags.length > 0;
}

export interface LineUp {
  readonly plan: Plan<string>;
  /** The solvers of the plan that are not built in. */
  readonly programs: Program[];
  /** The folder's loose files that are no program. */
  readonly passedOver: string[];
}

/** What is to be played, and by whom. The solvers stand in the order of `--solvers`, then commands, then hand-ins. */
export async function lineUp(options: BenchOptions): Promise<LineUp> {
  const { solvers = [], solverCommand = [], players, folder, url, protocol } = options;
  const paths = solvers.filter(isPath);
  const builtIn = solvers.filter((solver) => !isPath(solver));
  const hasPrograms = folder !== undefined || solverCommand.length > 0 || paths.length > 0;
  if (url && hasPrograms) throw new UserError("your own solver runs on this machine only, so it cannot go with --url");

  const fields = Object.fromEntries(JOB_FLAGS.map((flag) => [flag, options[flag]]));
  const game = options.game ?? (players && "marbles");
  // A job knows only built-in solvers. Where there are none, its default ones are checked, and left out below.
  const named = hasPrograms && builtIn.length === 0 ? undefined : options.solvers && builtIn;
  const plan = planOf(validate(newJob, withoutGaps({ ...fields, game, players, solvers: named })), randomSeed());
  if (!hasPrograms) return { plan, programs: [], passedOver: [] };
  if (plan.game !== "noel") throw new UserError("your own solver plays Noël, so it cannot go with a game of marbles");

  const { handIns, passedOver } = folder ? await handInsOf(folder, protocol) : { handIns: [], passedOver: [] };
  const programs = withOwnNames([...paths.map(programAt), ...solverCommand.map(programFor), ...handIns]);
  const unplaced = programs.map(({ name }) => name);
  const listed = solvers.flatMap((solver) =>
    isPath(solver) ? unplaced.splice(0, 1) : plan.solvers[builtIn.indexOf(solver)],
  );
  return { plan: { ...plan, solvers: [...listed, ...unplaced] }, programs, passedOver };
}

/** A field that is there at all, even as undefined, counts as given to the other game. */
const withoutGaps = (fields: object): object =>
  Object.fromEntries(Object.entries(fields).filter(([, value]) => value !== undefined));
