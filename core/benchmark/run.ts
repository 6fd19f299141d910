import { codeCount, DEFAULT_SIZE, readCode } from "../noel/code.js";
import { isSolverName, type SolverName, solverNamed } from "../noel/solvers/index.js";
import { range } from "../numbers.js";
import { assignmentOf, playOwnSolver } from "./own-games.js";
import { functionAsker, type OwnSolver } from "./own-solver.js";
import { gameCount, type MarblesPlan, type NoelPlan, type Plan, shardCount } from "./plan.js";
import { type Row, rowsOf } from "./rows.js";
import { type Columns, mergeShards, ShardPlayer } from "./shard.js";
import { type Comparison, type PlayerResult, type SolverResult, summarise } from "./summary.js";

export interface NoelOptions extends Partial<Omit<NoelPlan, "solvers" | "isUnstored" | "playedInOrder">> {
  /** Built-in solvers by name, and your own as functions. A function goes by its name, unless it is given one. */
  readonly solvers: readonly (SolverName | OwnSolver | { readonly name: string; readonly solve: OwnSolver })[];
  /** A clock in milliseconds, such as `() => performance.now()`. Without one, every time is 0. */
  readonly timer?: () => number;
  /** Plays each game to its end before the next, so that your own solvers may remember. */
  readonly stateful?: boolean;
}

export interface Outcome<Result> {
  readonly results: Result[];
  readonly comparisons: Comparison<string>[];
  /** One for each game and solver, in the order of the games. */
  rows(): Row<string>[];
}

const DEFAULT_GAMES = 1000;

function playShards(plan: Plan, timer: () => number): Columns {
  const player = new ShardPlayer(timer);
  return mergeShards(
    plan,
    range(0, shardCount(plan)).map((shard) => player.play(plan, shard)),
  );
}

function planOf({ solvers, timer: _, stateful, ...options }: NoelOptions): NoelPlan<string> {
  const { length = DEFAULT_SIZE.length, base = DEFAULT_SIZE.base, seed = "", timing = "shared", firstGuess } = options;
  const codes = codeCount({ length, base });
  const { games = Math.min(DEFAULT_GAMES, codes) } = options;
  if (games !== "all" && !(Number.isInteger(games) && games >= 1 && games <= codes))
    throw new RangeError(`games must be "all", or a whole number from 1 to ${codes}`);
  const first = firstGuess === undefined ? { code: undefined } : readCode(firstGuess, { length, base });
  if (!("code" in first)) throw new RangeError(`firstGuess must be ${length} digits from 0 to ${base - 1}`);
  const names = solvers.map((solver, i) => {
    if (typeof solver === "string") return solverNamed(solver) && solver;
    if (isSolverName(solver.name))
      throw new RangeError(`${solver.name} is a built-in solver's name. Give yours another`);
    return solver.name || `solver ${i + 1}`;
  });
  if (names.length === 0 || new Set(names).size < names.length)
    throw new RangeError("Give at least one solver, each with a name of its own");
  return {
    game: "noel",
    solvers: names,
    games,
    seed,
    length,
    base,
    firstGuess: first.code,
    timing,
    playedInOrder: stateful ? names : [],
  };
}

async function playNoel(
  plan: NoelPlan<string>,
  { solvers, timer = () => 0, stateful = false }: NoelOptions,
): Promise<Columns> {
  const builtIn = plan.solvers.filter(isSolverName);
  const table = builtIn.length > 0 ? playShards({ ...plan, solvers: builtIn, isUnstored: true }, timer) : {};
  for (const [i, solver] of solvers.entries()) {
    if (typeof solver === "string") continue;
    const asker = functionAsker(plan.solvers[i], typeof solver === "function" ? solver : solver.solve, timer);
    Object.assign(table, (await playOwnSolver(assignmentOf(plan, stateful), plan.solvers[i], asker)).columns);
  }
  return table;
}

/** Runs a benchmark on this thread, and gives its summary. */
export async function run(options: NoelOptions): Promise<Outcome<SolverResult<string>>>;
export async function run(options: MarblesPlan): Promise<Outcome<PlayerResult>>;
export async function run(options: NoelOptions | MarblesPlan): Promise<Outcome<SolverResult<string> | PlayerResult>> {
  const finish = (plan: Plan<string>, table: Columns): Outcome<SolverResult<string> | PlayerResult> => ({
    ...summarise(plan, table),
    rows: () => rowsOf(plan, table, 1, gameCount(plan)),
  });
  if (options.game === "marbles")
    return finish(
      options,
      playShards(options, () => 0),
    );
  const plan = planOf(options);
  return finish(plan, await playNoel(plan, options));
}
