import { cpus } from "node:os";
import pLimit from "p-limit";
import { describeEnvironment, describeJob, newJobFor } from "../../contract/benchmarks/job.js";
import { conduct } from "../../core/benchmark/conduct.js";
import { SolverFailure } from "../../core/benchmark/own-solver.js";
import type { Plan } from "../../core/benchmark/plan.js";
import { gameCount, rowCount, rowsPerGame, shardCount } from "../../core/benchmark/plan.js";
import type { Shard } from "../../core/benchmark/shard.js";
import type { Summary } from "../../core/benchmark/summary.js";
import { range, sumOf, total } from "../../core/numbers.js";
import { formatRows } from "../../core/rows.js";
import type { Launch, SolverOptions } from "../own-solver/entrant.js";
import { entrantOf } from "../own-solver/entrant.js";
import type { Progress } from "../progress.js";
import { note } from "../terminal.js";
import { ShardThreads, threadFile } from "../threads.js";
import type { Failure, FinishedJob } from "./report.js";
import playShard from "./thread.js";

const ROWS_WRITTEN_AT_ONCE = 20_000;

async function playShards(plan: Plan, threads: number, onRows: (rows: number) => void): Promise<Shard[]> {
  const work = range(0, shardCount(plan)).map((shard) => ({ plan, shard }));
  const played: Shard[] = [];
  function keep(shard: Shard): void {
    played.push(shard);
    onRows(sumOf(played, ({ games }) => games.length) * rowsPerGame(plan));
  }
  if (threads === 1 || work.length === 1) for (const each of work) keep(playShard(each));
  else {
    const pool = new ShardThreads<(typeof work)[number], Shard>(Math.min(threads, work.length), {
      filename: threadFile("bench-thread"),
    });
    await pool.share(work, (shard) => shard.then(keep)).finally(() => pool.close());
  }
  return played;
}

/** Plays the same games as a server would, with no table. A solver that fails stops no other. */
export async function runHere(
  asked: Plan<string>,
  launches: readonly Launch[],
  options: SolverOptions & { readonly threads: number },
  progress: Progress,
): Promise<FinishedJob> {
  const { threads } = options;
  const failures: Failure[] = [];
  const rowsDone = new Map<string | undefined, number>();
  function advance(solver: string | undefined, rows: number): void {
    rowsDone.set(solver, Math.max(rows, rowsDone.get(solver) ?? 0));
    progress.update(total([...rowsDone.values()]), rowCount(asked));
  }
  function noteFailure(solver: string, error: unknown): [] {
    if (!(error instanceof SolverFailure)) throw error;
    failures.push({ solver, message: error.message, reason: error.reason });
    return [];
  }

  advance(undefined, 0);
  const entrants = launches.map((launch) =>
    entrantOf(launch, options, (games) => games % 16 === 0 && advance(launch.name, games)),
  );
  const { plan, results } = await conduct(asked, entrants, {
    playShards: (builtIn) => playShards(builtIn, threads, (rows) => advance(undefined, rows)),
    async playEntrants(all, play) {
      const played = await pLimit(threads).map(all, (entrant) =>
        play(entrant)
          .then(
            (games) => [games],
            (error: unknown) => noteFailure(entrant.name, error),
          )
          .finally(() => advance(entrant.name, gameCount(asked))),
      );
      return played.flat();
    },
    onInOrder(name) {
      if (!launches.find((launch) => launch.name === name)?.isQuiet)
        note(
          `The solver ${name} seems to remember between guesses or to use chance, so its games are played one by one. --stateful does so at once.`,
        );
    },
  });

  // A stored job knows only the built-in names, which to its description are mere labels.
  const job = {
    ...newJobFor(plan as Plan, describeEnvironment(cpus(), threads), 0),
    done: range(0, shardCount(plan as Plan)),
  };
  const summary = (results?.summary() ?? { results: [], comparisons: [] }) as Summary;
  return {
    view: { id: null, ...describeJob({ ...job, outcome: { status: "done", summary } }, "en") },
    failures: launches.flatMap(({ name }) => failures.filter(({ solver }) => solver === name)),
    async *rows(format) {
      // Excel takes a CSV for UTF-8 only with a byte-order mark, which some other readers take for text. So only accents bring one.
      if (format === "csv" && launches.some(({ name }) => /[^ -~]/.test(name))) yield "\ufeff";
      const atOnce = Math.ceil(ROWS_WRITTEN_AT_ONCE / rowsPerGame(plan));
      for (let first = 1; results && first <= gameCount(plan); first += atOnce)
        yield formatRows(results.rows(first, Math.min(gameCount(plan), first + atOnce - 1)), format, first === 1);
    },
  };
}
