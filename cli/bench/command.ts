import { availableParallelism } from "node:os";
import { newJob, planOf } from "../../contract/benchmarks/input.js";
import { validate } from "../../contract/validate.js";
import { isSolverName } from "../../core/noel/solvers/index.js";
import { randomSeed } from "../flags.js";
import { formatOf, prepareOutput } from "../output.js";
import type { Entrant } from "../own-solver/entrant.js";
import { isPath, moduleEntrant } from "../own-solver/module.js";
import { programEntrant } from "../own-solver/program.js";
import { progressBar } from "../progress.js";
import { printJson, UserError } from "../terminal.js";
import { runHere } from "./here.js";
import { runRemotely } from "./remote.js";
import { report } from "./report.js";

interface BenchOptions {
  readonly threads?: number;
  readonly url?: string;
  readonly operatorKey?: string;
  readonly out?: string;
  readonly json?: boolean;
  readonly players?: string[];
  readonly solvers?: string[];
  readonly solverCommand?: string[];
  readonly solverTimeout: number;
  readonly stateful?: boolean;
}

/** Built-in solvers by name, and the user's own, in the order given. */
function lineUp({
  solverCommand = [],
  solvers = solverCommand.length > 0 ? [] : undefined,
  url,
}: BenchOptions): (string | Entrant)[] | undefined {
  if (url && (solverCommand.length > 0 || solvers?.some(isPath)))
    throw new UserError("your own solver runs on this machine only, so it cannot go with --url");
  const all = solvers && [
    ...solvers.map((text) => (isPath(text) ? moduleEntrant(text) : text)),
    ...solverCommand.map(programEntrant),
  ];
  const names = all?.flatMap((solver) => (typeof solver === "string" ? [] : solver.name)) ?? [];
  const taken = names.find((name, i) => isSolverName(name) || names.indexOf(name) < i);
  if (taken !== undefined) throw new UserError(`another solver is already named ${taken}. Rename yours`);
  return all;
}

export async function bench(options: BenchOptions): Promise<void> {
  const {
    threads = availableParallelism(),
    url,
    operatorKey,
    out,
    json,
    solverCommand: _,
    solverTimeout,
    stateful,
    ...fields
  } = options;
  if (json && out === "-") throw new UserError("--json and --out - both want standard output. Give one of them");
  const solvers = lineUp(options);
  const builtIn = solvers?.filter((solver) => typeof solver === "string");
  // The request's check wants a solver, even where all are the user's own.
  const checked = solvers?.length && !builtIn?.length ? ["best"] : builtIn;
  const plan = planOf(
    validate(newJob, { game: fields.players && "marbles", ...fields, solvers: checked }),
    randomSeed(),
  );
  const write = out === undefined ? undefined : prepareOutput(out);

  const progress = progressBar("Games");
  const running = url
    ? runRemotely(plan, url, operatorKey, progress)
    : runHere(plan, { solvers, threads, solverTimeout, stateful }, progress);
  const job = await running.finally(progress.stop);
  // The file comes first, since a reader of standard output may leave early.
  await write?.(job.rows(formatOf(out)));
  if (json) printJson(job.view);
  else
    console[out === "-" ? "error" : "log"](
      report(
        job.view,
        solvers?.filter((solver) => typeof solver !== "string"),
      ),
    );
}
