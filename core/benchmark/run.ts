import { codeCount, DEFAULT_SIZE, readCode } from "../noel/code.js";
import { isSolverName, type SolverName, solverNamed } from "../noel/solvers/index.js";
import { range } from "../numbers.js";
import type { Entrant, Venue } from "./conduct.js";
import { conduct } from "./conduct.js";
import type { Assignment } from "./own-games.js";
import { playOwnSolver } from "./own-games.js";
import { functionAsker, type OwnSolver } from "./own-solver.js";
import { type MarblesPlan, type NoelPlan, shardCount } from "./plan.js";
import type { Results } from "./results.js";
import { ranked } from "./results.js";
import type { Row } from "./rows.js";
import { ShardPlayer } from "./shard.js";
import type { Comparison, PlayerResult, SolverResult } from "./summary.js";

export interface NoelOptions extends Partial<Omit<NoelPlan, "solvers" | "isUnstored" | "playedInOrder">> {
  /** Built-in solvers by name, and your own as functions. A function goes by its name, unless it is given one. */
  readonly solvers: readonly (SolverName | OwnSolver | { readonly name: string; readonly solve: OwnSolver })[];
  /** A clock in milliseconds, such as `() => performance.now()`. Without one, every time is 0. */
  readonly timer?: () => number;
  /** Plays each game to its end before the next, with no check of whether your own solvers' replies could be shared. */
  readonly stateful?: boolean;
}

export interface Outcome<Result> {
  readonly results: Result[];
  readonly comparisons: Comparison<string>[];
  /** One for each game and solver, in the order of the games. */
  rows(): Row<string>[];
}

const DEFAULT_GAMES = 1000;

function planOf({ solvers, ...options }: NoelOptions): NoelPlan<string> {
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
  };
}

function entrantsOf({ solvers, timer = () => 0, stateful }: NoelOptions, plan: NoelPlan<string>): Entrant[] {
  return solvers.flatMap((solver, i) => {
    if (typeof solver === "string") return [];
    const name = plan.solvers[i];
    const asker = functionAsker(name, typeof solver === "function" ? solver : solver.solve, plan, timer);
    return { name, isStateful: stateful, play: (assignment: Assignment) => playOwnSolver(assignment, name, asker) };
  });
}

const onThisThread = (player: ShardPlayer): Venue => ({
  playShards: async (plan) => range(0, shardCount(plan)).map((shard) => player.play(plan, shard)),
  async playEntrants(entrants, play) {
    const played = [];
    for (const entrant of entrants) played.push(await play(entrant));
    return played;
  },
});

type RankedResult = SolverResult<string> & { readonly rank: number };

/** Runs a benchmark on this thread, and gives its summary. */
export async function run(options: NoelOptions): Promise<Outcome<RankedResult>>;
export async function run(options: MarblesPlan): Promise<Outcome<PlayerResult>>;
export async function run(options: NoelOptions | MarblesPlan): Promise<Outcome<RankedResult | PlayerResult>> {
  const plan = options.game === "marbles" ? options : planOf(options);
  const entrants = options.game !== "marbles" && plan.game === "noel" ? entrantsOf(options, plan) : [];
  const timer = ("timer" in options && options.timer) || (() => 0);
  const { summary, rows } = (await conduct(plan, entrants, onThisThread(new ShardPlayer(timer))))
    .results as Results<string>;
  const { results, comparisons } = summary();
  const [solvers, players] = [
    results.filter((result) => "solver" in result),
    results.filter((result) => "player" in result),
  ];
  return { results: [...ranked(solvers), ...players], comparisons, rows: () => rows() };
}
