import { cpus } from "node:os";
import pLimit from "p-limit";
import { describeEnvironment, describeJob, newJobFor } from "../../contract/benchmarks/job.js";
import { conduct, type OwnGames, playFairly } from "../../core/benchmark/conduct.js";
import type { Assignment } from "../../core/benchmark/own-games.js";
import { gameCount, type Plan, rowCount, rowsPerGame, shardCount } from "../../core/benchmark/plan.js";
import type { Shard } from "../../core/benchmark/shard.js";
import type { Summary } from "../../core/benchmark/summary.js";
import { range, sumOf, total } from "../../core/numbers.js";
import { formatRows } from "../../core/rows.js";
import { protocolOf } from "../own-solver/launch.js";
import { playProgram, type SolverOptions } from "../own-solver/play.js";
import type { Program } from "../own-solver/program.js";
import type { Progress } from "../progress.js";
import { note } from "../terminal.js";
import { ShardThreads, threadFile } from "../threads.js";
import type { FinishedJob } from "./report.js";
import { markFor } from "./sheet.js";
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

/** Plays the same games as a server would, with no table. Each program's games go into `played` as it finishes. */
export async function runHere(
  asked: Plan<string>,
  programs: readonly Program[],
  played: Map<string, OwnGames>,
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
    const { name, files } = program;
    function playSome(some: Assignment): ReturnType<typeof playProgram> {
      let solved = 0;
      return playProgram(program, some, options, () => ++solved % 16 === 0 && advance(name, solved));
    }
    // A mark must not rest on a check that a sample passed, so a hand-in shares replies only on all secrets.
    const isStateful =
      options.stateful || Boolean(protocolOf(program, options.protocol).lastLine || (files && asked.games !== "all"));
    const inOrder = `The solver ${name} seems to remember between guesses or to use chance, so its games are played one by one. --stateful does so at once.`;
    played.set(name, await playFairly(all, playSome, { isStateful, onInOrder: () => files || note(inOrder) }));
    advance(name, gameCount(asked));
  }

  advance(undefined, 0);
  const { plan, results } = await conduct(asked, {
    playShards: (builtIn) => playShards(builtIn, threads, (rows) => advance(undefined, rows)),
    async playOwn(all) {
      await pLimit(threads).map(programs, (program) => play(program, all));
      return played;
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
      if (format === "csv") yield markFor(programs.map(({ name }) => name).join());
      const atOnce = Math.ceil(ROWS_WRITTEN_AT_ONCE / rowsPerGame(plan));
      for (let first = 1; results && first <= gameCount(plan); first += atOnce)
        yield formatRows(results.rows(first, Math.min(gameCount(plan), first + atOnce - 1)), format, first === 1);
    },
  };
}
