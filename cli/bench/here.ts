import { cpus } from "node:os";
import pLimit from "p-limit";
import { describeEnvironment, describeJob, newJobFor } from "../../contract/benchmarks/job.js";
import type { Assignment } from "../../core/benchmark/own-games.js";
import { gameCount, type Plan, rowCount, rowsPerGame, shardCount } from "../../core/benchmark/plan.js";
import type { Shard } from "../../core/benchmark/shard.js";
import type { Summary } from "../../core/benchmark/summary.js";
import { playUnstored } from "../../core/benchmark/unstored.js";
import { range, sumOf, total } from "../../core/numbers.js";
import { formatRows } from "../../core/rows.js";
import { byteOrderMarkFor } from "../output.js";
import type { SolverOptions } from "../own-solver/play.js";
import type { Program } from "../own-solver/program.js";
import type { Progress } from "../progress.js";
import { BENCH_THREAD, ShardThreads } from "../threads.js";
import { type BestAttempt, bestAttempt } from "./attempt.js";
import type { FinishedJob } from "./report.js";
import playShard from "./thread.js";

const GAMES_TO_A_REDRAW = 16;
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
    const pool = new ShardThreads<(typeof work)[number], Shard>(Math.min(threads, work.length), BENCH_THREAD);
    await pool.share(work, (shard) => shard.then(keep)).finally(() => pool.close());
  }
  return played;
}

/** Plays the same games as a server would, with no table. Each program's attempt goes into `attempts` as it finishes. */
export async function runHere(
  asked: Plan<string>,
  programs: readonly Program[],
  attempts: Map<string, BestAttempt>,
  options: SolverOptions & { readonly threads: number },
  progress: Progress,
): Promise<FinishedJob> {
  const { threads } = options;
  const rowsDone = new Map<string | undefined, number>();
  function advance(solver: string | undefined, rows: number): void {
    rowsDone.set(solver, Math.max(rows, rowsDone.get(solver) ?? 0));
    progress.update(total([...rowsDone.values()]), rowCount(asked));
  }
  async function play(program: Program, all: Assignment): Promise<void> {
    const { name } = program;
    let solved = 0;
    function onSolved(): void {
      if (++solved % GAMES_TO_A_REDRAW === 0) advance(name, Math.min(solved, gameCount(asked)));
    }
    attempts.set(name, await bestAttempt(program, all, { ...options, onSolved, isEverySecret: asked.games === "all" }));
    advance(name, gameCount(asked));
  }

  advance(undefined, 0);
  const { plan, results } = await playUnstored(asked, {
    playShards: (builtIn) => playShards(builtIn, threads, (rows) => advance(undefined, rows)),
    async playOwn(all) {
      await pLimit(threads).map(programs, (program) => play(program, all));
      return new Map([...attempts].map(([name, { games }]) => [name, games]));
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
    async *rows(format) {
      if (format === "csv") yield byteOrderMarkFor(programs.map(({ name }) => name).join());
      const atOnce = Math.ceil(ROWS_WRITTEN_AT_ONCE / rowsPerGame(plan));
      for (let first = 1; results && first <= gameCount(plan); first += atOnce)
        yield formatRows(results.rows(first, Math.min(gameCount(plan), first + atOnce - 1)), format, first === 1);
    },
  };
}
