import { availableParallelism } from "node:os";
import { newJob, planOf } from "../../contract/benchmarks/input.js";
import { validate } from "../../contract/validate.js";
import { randomSeed } from "../flags.js";
import { formatOf, prepareOutput } from "../output.js";
import type { Launch, SolverOptions } from "../own-solver/entrant.js";
import { commandLine, handInsOf, isPath, named, solverFile } from "../own-solver/hand-ins.js";
import { progressBar } from "../progress.js";
import { note, printJson, UserError } from "../terminal.js";
import { runHere } from "./here.js";
import { runRemotely } from "./remote.js";
import { report } from "./report.js";

interface BenchOptions extends SolverOptions {
  readonly threads?: number;
  readonly url?: string;
  readonly operatorKey?: string;
  readonly out?: string;
  readonly json?: boolean;
  readonly players?: string[];
  readonly solvers?: string[];
  readonly solverCommand?: string[];
  readonly folder?: string;
}

/** The built-in solvers that were asked for, the user's own, and the order of both in the report. */
function lineUp({ solverCommand = [], folder, solvers = [], url }: BenchOptions): {
  order: (string | Launch)[];
  passedOver: string[];
} {
  if (url && (folder || solverCommand.length > 0 || solvers.some(isPath)))
    throw new UserError("your own solver runs on this machine only, so it cannot go with --url");
  const { found, passedOver } = folder ? handInsOf(folder) : { found: [], passedOver: [] };
  const own = named([...solvers.filter(isPath).map(solverFile), ...solverCommand.map(commandLine), ...found]);
  return {
    order: [...solvers.flatMap<string | Launch>((text) => (isPath(text) ? own.splice(0, 1) : text)), ...own],
    passedOver,
  };
}

export async function bench(options: BenchOptions): Promise<void> {
  const { threads = availableParallelism(), url, operatorKey, out, json, ...rest } = options;
  const { solverCommand, folder, protocol, solverTimeout, startupTimeout, stateful, ...fields } = rest;
  if (json && out === "-") throw new UserError("--json and --out - both want standard output. Give one of them");
  const { order, passedOver } = lineUp(options);
  const [builtIn, own] = [
    order.filter((solver) => typeof solver === "string"),
    order.filter((solver) => typeof solver !== "string"),
  ];
  // The request's check wants a built-in solver, even where all are the user's own.
  const solvers = own.length === 0 ? fields.solvers : builtIn.length > 0 ? builtIn : ["best"];
  const checked = planOf(validate(newJob, { game: fields.players && "marbles", ...fields, solvers }), randomSeed());
  const plan =
    checked.game === "noel" && own.length > 0
      ? {
          ...checked,
          solvers: order.map((solver) =>
            typeof solver === "string" ? checked.solvers[builtIn.indexOf(solver)] : solver.name,
          ),
        }
      : checked;
  const write = out === undefined ? undefined : prepareOutput(out);

  const progress = progressBar("Games");
  const running = url
    ? runRemotely(checked, url, operatorKey, progress)
    : runHere(plan, own, { ...options, threads }, progress);
  const job = await running.finally(progress.stop);
  if (job.failures.length > 0) process.exitCode = 1;
  const hasResults = job.view.results.length > 0;

  // The file comes first, since a reader of standard output may leave early.
  if (hasResults) await write?.(job.rows(formatOf(out)));
  if (json)
    printJson({
      ...job.view,
      failures: job.failures.map(({ solver, message }) => ({ solver, message })),
      ...(folder && { passedOver }),
    });
  else if (hasResults || folder) console[out === "-" ? "error" : "log"](report(job, own, protocol, passedOver));
  if (!folder) for (const { message } of job.failures) note(`error: ${message}`);
}
