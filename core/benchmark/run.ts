import { DEFAULT_VARIANT, LEVELS, MAX_MARBLES, MAX_TAKE } from "../marbles/strategy.js";
import { codeCount, DEFAULT_SIZE, readCode } from "../noel/code.js";
import { isSolverName, type SolverName, solverNamed } from "../noel/solvers/index.js";
import { range } from "../numbers.js";
import { type OwnGames, type PlayGames, playFairly } from "./fair-play.js";
import { playInOrder } from "./in-order.js";
import type { Assignment } from "./own-games.js";
import { askFunction, type OwnSolver } from "./own-solver.js";
import { DEFAULT_GAMES, DEFAULT_PLAYERS, type MarblesPlan, type NoelPlan, shardCount } from "./plan.js";
import { type Results, ranked } from "./results.js";
import type { Row } from "./rows.js";
import { ShardPlayer } from "./shard.js";
import { playSharingReplies } from "./shared-replies.js";
import type { Comparison, PlayerResult, SolverResult } from "./summary.js";
import { playUnstored } from "./unstored.js";

export interface NoelOptions extends Partial<Omit<NoelPlan, "solvers" | "isUnstored" | "playedInOrder">> {
  /** Built-in solvers by name, and your own as functions. A function goes by its name, unless it is given one. */
  readonly solvers: readonly (SolverName | OwnSolver | { readonly name: string; readonly solve: OwnSolver })[];
  /** A clock in milliseconds, such as `() => performance.now()`. Without one, every time is 0. */
  readonly timer?: () => number;
  /** Even on all secrets, plays each game of your own solvers to its end before the next, and shares no reply. */
  readonly stateful?: boolean;
}

export interface Outcome<Result> {
  readonly results: Result[];
  readonly comparisons: Comparison<string>[];
  /** One for each game and solver, in the order of the games. */
  rows(): Row<string>[];
}

export type MarblesOptions = Partial<MarblesPlan> & Pick<MarblesPlan, "game">;

const isWithin = (value: number, least: number, most: number): boolean =>
  Number.isInteger(value) && value >= least && value <= most;

function marblesPlan(options: MarblesOptions): MarblesPlan {
  const { players = DEFAULT_PLAYERS, games = DEFAULT_GAMES, seed = "", marbles = 0 } = options;
  const { maxTake = DEFAULT_VARIANT.maxTake, lastMarble = DEFAULT_VARIANT.lastMarble } = options;
  const broken = Object.entries({
    [`players must be two levels, from ${LEVELS.join(", ")}`]:
      players.length === 2 && players.every((player) => LEVELS.includes(player)),
    "games must be a whole number from 1": isWithin(games, 1, Infinity),
    [`marbles must be a whole number up to ${MAX_MARBLES}`]: isWithin(marbles, -Infinity, MAX_MARBLES),
    [`maxTake must be a whole number from 2 to ${MAX_TAKE}`]: isWithin(maxTake, 2, MAX_TAKE),
    'lastMarble must be "loses" or "wins"': lastMarble === "loses" || lastMarble === "wins",
  }).find(([, holds]) => !holds);
  if (broken) throw new RangeError(broken[0]);
  return { game: "marbles", players, games, seed, marbles: marbles > 0 ? marbles : undefined, maxTake, lastMarble };
}

function noelPlan({ solvers, ...options }: NoelOptions): NoelPlan<string> {
  const { length = DEFAULT_SIZE.length, base = DEFAULT_SIZE.base, seed = "", timing = "shared", firstGuess } = options;
  const codes = codeCount({ length, base });
  const { games = Math.min(DEFAULT_GAMES, codes) } = options;
  if (games !== "all" && !isWithin(games, 1, codes))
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
  return { game: "noel", solvers: names, games, seed, length, base, firstGuess: first.code, timing };
}

type RankedResult = SolverResult<string> & { readonly rank: number };

/** Runs a benchmark on this thread, and gives its summary. */
export async function run(options: NoelOptions): Promise<Outcome<RankedResult>>;
export async function run(options: MarblesOptions): Promise<Outcome<PlayerResult>>;
export async function run(options: NoelOptions | MarblesOptions): Promise<Outcome<RankedResult | PlayerResult>> {
  const plan = options.game === "marbles" ? marblesPlan(options) : noelPlan(options);
  const { solvers: given = [], timer = () => 0, stateful } = options.game === "marbles" ? {} : options;
  const player = new ShardPlayer(timer);

  async function playOwn(all: Assignment): Promise<Map<string, OwnGames>> {
    const played = new Map<string, OwnGames>();
    for (const [i, solver] of given.entries()) {
      if (typeof solver === "string" || plan.game !== "noel") continue;
      const name = plan.solvers[i];
      const ask = askFunction(name, typeof solver === "function" ? solver : solver.solve, plan, timer);
      const play: PlayGames = (some, how) => (how === "in order" ? playInOrder : playSharingReplies)(some, name, ask);
      const games = await playFairly(all, play, { mayBeShared: plan.games === "all" && !stateful });
      if (games.failures.length > 0) throw games.failures[0].failure;
      played.set(name, games);
    }
    return played;
  }
  const played = await playUnstored(plan, {
    playOwn,
    playShards: async (builtIn) => range(0, shardCount(builtIn)).map((shard) => player.play(builtIn, shard)),
  });
  const { summary, rows } = played.results as Results<string>;
  const { results, comparisons } = summary();
  const solvers = results.filter((result) => "solver" in result);
  const players = results.filter((result) => "player" in result);
  return { results: [...ranked(solvers), ...players], comparisons, rows: () => rows() };
}
