import { cpus } from "node:os";
import { describeEnvironment, describeJob, newJobFor } from "../../contract/benchmarks/job.js";
import type { Finding } from "../../core/benchmark/fairness.js";
import { playFairly } from "../../core/benchmark/fairness.js";
import type { Assignment, Played } from "../../core/benchmark/own-games.js";
import { assignmentOf } from "../../core/benchmark/own-games.js";
import type { NoelPlan } from "../../core/benchmark/plan.js";
import { gameCount, type Plan, rowCount, rowsPerGame, shardCount } from "../../core/benchmark/plan.js";
import { rowsOf } from "../../core/benchmark/rows.js";
import { type Columns, mergeShards, type Shard } from "../../core/benchmark/shard.js";
import { summarise } from "../../core/benchmark/summary.js";
import { range, sumOf } from "../../core/numbers.js";
import { formatRows } from "../../core/rows.js";
import type { Entrant } from "../own-solver/entrant.js";
import type { Progress } from "../progress.js";
import { printable } from "../terminal.js";
import { ShardThreads, threadFile } from "../threads.js";
import type { FinishedJob } from "./report.js";
import playShard from "./thread.js";

const GAMES_WRITTEN_AT_ONCE = 10_000;

async function playShards(plan: Plan, threads: number, onRows: (rows: number) => void): Promise<Shard[]> {
  const work = range(0, shardCount(plan)).map((shard) => ({ plan, shard }));
  const played: Shard[] = [];
  function keep(shard: Shard): void {
    played.push(shard);
    onRows(sumOf(played, ({ games }) => games.length) * rowsPerGame(plan));
  }
  onRows(0);
  if (threads === 1) for (const each of work) keep(playShard(each));
  else {
    const pool = new ShardThreads<(typeof work)[number], Shard>(threads, { filename: threadFile("bench-thread") });
    await pool.share(work, (shard) => shard.then(keep)).finally(() => pool.close());
  }
  return played;
}

interface Settings {
  /** In the order to show them, if the user named any. */
  readonly solvers?: readonly (string | Entrant)[];
  readonly threads: number;
  readonly solverTimeout: number;
  readonly stateful?: boolean;
}

const FINDINGS: Record<Finding, string> = {
  remembers: "remembers between guesses, so its games are played one by one. --stateful does so at once.",
  "fails-when-shared":
    "failed when games shared its replies, but not in a game by itself. It seems to remember between guesses, so its games are played one by one. --stateful does so at once.",
  "uses-chance":
    "uses chance, and games with the same history share one of its choices. Add --stateful if it also remembers between guesses, or to let it choose afresh in each game.",
};

async function playEntrant(
  entrant: Entrant,
  plan: NoelPlan<string>,
  { solverTimeout, stateful }: Settings,
  onGames: (games: number) => void,
): ReturnType<typeof playFairly> {
  const play = (assignment: Assignment): Promise<Played> => entrant.play(assignment, solverTimeout, onGames);
  if (stateful) return { ...(await play(assignmentOf(plan, true))), inOrder: true };
  return playFairly(assignmentOf(plan, false), play, (finding) => {
    if (process.stderr.isTTY) process.stderr.write("\r\x1b[K");
    console.error(`The solver ${printable(entrant.name)} ${FINDINGS[finding]}`);
  });
}

/** Plays the same games as a server would, with no table. */
export async function runHere(asked: Plan, settings: Settings, progress: Progress): Promise<FinishedJob> {
  const { solvers = [], threads } = settings;
  const own = solvers.filter((solver) => typeof solver !== "string");
  const builtIn = asked.game === "noel" ? [...asked.solvers] : [];
  const names = solvers.flatMap((solver) => (typeof solver === "string" ? builtIn.splice(0, 1) : solver.name));
  const plan: Plan<string> = asked.game === "noel" && own.length > 0 ? { ...asked, solvers: names } : asked;
  const table: Columns = {};
  const playedInOrder: string[] = [];
  const showProgress = (ownDone: number) => (rows: number) =>
    progress.update(ownDone * gameCount(plan) + rows, rowCount(plan));

  // The user's own go first, so that a fault in one shows at once.
  for (const [i, entrant] of own.entries()) {
    if (plan.game !== "noel") break;
    const { columns, inOrder } = await playEntrant(entrant, plan, settings, showProgress(i));
    Object.assign(table, columns);
    if (inOrder) playedInOrder.push(entrant.name);
  }
  const unstored: Plan = asked.game === "noel" ? { ...asked, isUnstored: true } : asked;
  const used = Math.min(threads, shardCount(unstored));
  if (own.length === 0 || own.length < solvers.length)
    Object.assign(table, mergeShards(unstored, await playShards(unstored, used, showProgress(own.length))));

  // A stored job knows only the built-in names, which to its description are mere labels.
  const described = {
    ...newJobFor(plan as Plan, describeEnvironment(cpus(), used), 0),
    done: range(0, shardCount(plan as Plan)),
  };
  const outcome = { status: "done" as const, summary: summarise({ ...plan, playedInOrder } as Plan, table) };
  return {
    view: { id: null, ...describeJob({ ...described, outcome }, "en") },
    async *rows(format) {
      for (let first = 1; first <= gameCount(plan); first += GAMES_WRITTEN_AT_ONCE) {
        const last = Math.min(gameCount(plan), first + GAMES_WRITTEN_AT_ONCE - 1);
        yield formatRows(rowsOf(plan, table, first, last), format, first === 1);
      }
    },
  };
}
