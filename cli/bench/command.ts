import { availableParallelism } from "node:os";
import { resolve } from "node:path";
import { newJob, planOf } from "../../contract/benchmarks/input.js";
import { validate } from "../../contract/validate.js";
import type { OwnGames } from "../../core/benchmark/conduct.js";
import { randomSeed } from "../flags.js";
import { formatOf, prepareOutput } from "../output.js";
import { handInsOf } from "../own-solver/hand-ins.js";
import type { SolverOptions } from "../own-solver/play.js";
import { isPath, type Program, programAt, withOwnNames } from "../own-solver/program.js";
import { progressBar } from "../progress.js";
import { note, printJson, UserError } from "../terminal.js";
import { runHere } from "./here.js";
import { runRemotely } from "./remote.js";
import { classReport, report } from "./report.js";
import { type Mark, marksOf, sheetOf } from "./sheet.js";

interface BenchOptions extends SolverOptions {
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

/** The built-in solvers that were asked for, the user's own, and the order of both in the report. */
function lineUp({ solverCommand = [], folder, solvers = [], url, protocol }: BenchOptions): {
  order: (string | Program)[];
  passedOver: string[];
} {
  if (url && (folder || solverCommand.length > 0 || solvers.some(isPath)))
    throw new UserError("your own solver runs on this machine only, so it cannot go with --url");
  const { handIns, passedOver } = folder ? handInsOf(folder, protocol) : { handIns: [], passedOver: [] };
  const commands = solverCommand.map((command) => ({ name: command, command }));
  const own = withOwnNames([...solvers.filter(isPath).map(programAt), ...commands, ...handIns]);
  return {
    order: [...solvers.flatMap<string | Program>((text) => (isPath(text) ? own.splice(0, 1) : text)), ...own],
    passedOver,
  };
}

/** Gives what writes the sheet. Until then, Ctrl-C writes the rows that there are so far. */
function prepareSheet(name: string, marksSoFar?: () => Mark[]): (marks: Mark[]) => Promise<void> {
  const write = prepareOutput(name);
  let writing: Promise<void> | undefined;
  function writeOnce(marks: Mark[]): Promise<void> {
    writing ??= sheetOf(marks, name).then((sheet) => write([sheet]));
    return writing;
  }
  if (!marksSoFar) return writeOnce;
  process.on("SIGINT", async () => {
    const marks = writing ? [] : marksSoFar();
    // With nobody marked, an earlier sheet is worth more than an empty one.
    if (marks.length > 0) note(`Stopped. ${name} gets the ${marks.length} marked so far, ranked among themselves.`);
    await (marks.length > 0 ? writeOnce(marks) : writing)?.catch((error: Error) => note(`error: ${error.message}`));
    process.exit(130);
  });
  return writeOnce;
}

export async function bench(options: BenchOptions): Promise<void> {
  const { threads = availableParallelism(), url, operatorKey, out, sheet, json, ...rest } = options;
  const { solverCommand, folder, protocol, solverTimeout, startupTimeout, stateful, ...fields } = rest;
  const toOutput = Object.entries({ "--json": json, "--out -": out === "-", "--sheet -": sheet === "-" }).flatMap(
    ([flag, isGiven]) => (isGiven ? flag : []),
  );
  if (toOutput.length > 1)
    throw new UserError(`${toOutput[0]} and ${toOutput[1]} both want standard output. Give one of them`);
  if (out && sheet && resolve(out) === resolve(sheet)) throw new UserError("--out and --sheet need a file each");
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
  if (sheet && plan.game !== "noel") throw new UserError("--sheet is for Noël solvers. For marbles, use --out");
  const played = new Map<string, OwnGames>();
  const marking = plan.game === "noel" ? { plan, programs: own, played, protocol, folder } : undefined;
  const write = out === undefined ? undefined : prepareOutput(out);
  // On a server, Ctrl-C is for cancelling the job, and nobody is marked before its end.
  const writeSheet = sheet && marking && prepareSheet(sheet, url ? undefined : () => marksOf(marking));

  const progress = progressBar("Games");
  const running = url
    ? runRemotely(checked, url, operatorKey, progress)
    : runHere(plan, own, played, { ...options, threads }, progress);
  const { view, rows } = await running.finally(progress.stop);
  const marks = marking && (sheet || own.length > 0) ? marksOf(marking, view.results) : [];
  const failures = marks.flatMap(({ solver, solved, secret = null }) => {
    const message = played.get(solver)?.failures[0]?.message;
    return message ? { solver, message, ...(folder && { solved, secret }) } : [];
  });
  if (failures.length > 0) process.exitCode = 1;
  const hasResults = view.results.length > 0;

  // The files come first, since a reader of standard output may leave early.
  if (writeSheet) await writeSheet(marks);
  if (hasResults) await write?.(rows(formatOf(out)));
  const print = toOutput.length > 0 ? console.error : console.log;
  if (json) printJson({ ...view, failures, ...(folder && { passedOver }) });
  else if (folder) print(classReport(view, marks, passedOver));
  else if (hasResults) print(report(view, marks));
  if (!folder) for (const { message } of failures) note(`error: ${message}`);
}
