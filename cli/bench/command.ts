import { availableParallelism } from "node:os";
import type { Plan } from "../../core/benchmark/plan.js";
import { formatOf, prepareOutput } from "../output.js";
import { checkInterpreters } from "../own-solver/launch.js";
import { progressBar } from "../progress.js";
import { note, printJson, UserError } from "../terminal.js";
import type { BestAttempt } from "./attempt.js";
import { runHere } from "./here.js";
import { type Mark, Marker } from "./marks.js";
import { type BenchOptions, checkOutputs, lineUp } from "./options.js";
import { runRemotely } from "./remote.js";
import { classReport, type FinishedJob, report } from "./report.js";
import { SheetFile } from "./sheet.js";

interface Failure extends Partial<Pick<Mark, "solved">> {
  readonly solver: string;
  readonly message: string;
  readonly secret?: string | null;
}

function failuresOf(marks: readonly Mark[], attempts: ReadonlyMap<string, BestAttempt>, isClass: boolean): Failure[] {
  return marks.flatMap(({ solver, solved, secret = null }) => {
    const [failed] = attempts.get(solver)?.games.failures ?? [];
    return failed ? [{ solver, message: failed.failure.message, ...(isClass && { solved, secret }) }] : [];
  });
}

/** The results with the ranks of the mark sheet, in which a built-in solver has none. */
function withRanksOf(marks: readonly Mark[], { results }: FinishedJob["view"]): object[] {
  const ranks = new Map(marks.map(({ solver, rank }) => [solver, rank]));
  return results.map((result) => ("solver" in result ? { ...result, rank: ranks.get(result.solver) ?? null } : result));
}

export async function bench(options: BenchOptions): Promise<void> {
  const { threads = availableParallelism(), url, operatorKey, out, json, folder } = options;
  const isOutputTaken = checkOutputs(options);
  const { plan, programs, passedOver } = await lineUp(options);
  if (options.sheet && plan.game !== "noel") throw new UserError("--sheet is for Noël solvers. For marbles, use --out");
  checkInterpreters(programs);

  const writeRows = out === undefined ? undefined : prepareOutput(out);
  const sheet = options.sheet === undefined ? undefined : new SheetFile(options.sheet);
  const marker = plan.game === "noel" && (sheet || programs.length > 0) ? new Marker(plan, options) : undefined;
  const attempts = new Map<string, BestAttempt>();
  // On a server, Ctrl-C is for cancelling the job, and nobody is marked before its end.
  if (marker && !url) sheet?.writeOnInterrupt(() => marker.marksOf(attempts));

  const progress = progressBar("Games");
  // With --url there are no programs, so the plan names only built-in solvers.
  const running = url
    ? runRemotely(plan as Plan, url, operatorKey, progress)
    : runHere(plan, programs, attempts, { ...options, threads }, progress);
  const { view, rows } = await running.finally(progress.stop);
  const marks = marker?.marksOf(attempts, view.results) ?? [];
  const failures = failuresOf(marks, attempts, folder !== undefined);
  if (failures.length > 0) process.exitCode = 1;
  const hasResults = view.results.length > 0;

  // The files come first, since a reader of standard output may leave early.
  await sheet?.write(marks);
  if (hasResults) await writeRows?.(rows(formatOf(out)));
  const print = isOutputTaken ? console.error : console.log;
  if (folder) {
    if (json) printJson({ ...view, results: withRanksOf(marks, view), failures, passedOver, marks });
    else print(classReport(view, marks, passedOver));
    return;
  }
  if (json) printJson({ ...view, failures });
  else if (hasResults) print(report(view, marks));
  for (const { message } of failures) note(`error: ${message}`);
}
