import type * as z from "zod";
import type { MarblesPlan, NoelPlan, Plan } from "../../core/benchmark/plan.js";
import { DEFAULT_GAMES, DEFAULT_PLAYERS, isCostly, rowCount } from "../../core/benchmark/plan.js";
import { DEFAULT_VARIANT } from "../../core/marbles/strategy.js";
import { codeCount, DEFAULT_SIZE, MAX_BASE, MAX_LENGTH } from "../../core/noel/code.js";
import { SOLVER_NAMES } from "../../core/noel/solvers/index.js";
import { bodyOf, countOrAll, list, option, optional, orElse, refuseFields, seed, whole } from "../fields.js";
import { lastMarble, level, maxTake, pile } from "../marbles/input.js";
import { say } from "../messages.js";
import { checkGameCount, code, codeOf } from "../noel/code-field.js";
import { solver, timing } from "../noel/input.js";
import { invalid } from "../problem.js";
import { sayBenchmarks } from "./messages.js";

const MOST_MARBLES_GAMES = 100_000;
const MOST_ROWS = 600_000;
const MOST_COSTLY_ROWS = 10_000;

const NOEL_FIELDS = ["solvers", "length", "base", "firstGuess", "timing"] as const;
const MARBLES_FIELDS = ["players", "marbles", "maxTake", "lastMarble"] as const;

export const newJob = bodyOf(
  () => ({
    game: orElse("noel", option(["noel", "marbles"])),
    games: optional(countOrAll).describe("By default 1,000, or all that there are."),
    seed: optional(seed),
    solvers: optional(list(solver, 1, SOLVER_NAMES.length)).describe("Noël. By default `original` and `best`."),
    length: optional(whole(1, MAX_LENGTH)).describe("Noël. By default 5."),
    base: optional(whole(2, MAX_BASE)).describe("Noël. By default 10."),
    firstGuess: optional(code).describe("Noël."),
    timing: optional(timing).describe(
      "Noël. With `cold`, games share no searches, so that times compare solvers fairly.",
    ),
    players: optional(list(level, 2, 2)).describe("Marbles. By default `casual` and `perfect`."),
    marbles: optional(pile).describe("Marbles. By default a random pile for each game."),
    maxTake: optional(maxTake).describe("Marbles. By default 3."),
    lastMarble: optional(lastMarble).describe("Marbles. By default `loses`."),
  }),
  { solvers: ["original", "best"], games: 100 },
);
type JobInput = z.output<typeof newJob>;

function noelPlan(input: JobInput, jobSeed: string): NoelPlan {
  const {
    solvers = ["original", "best"],
    length = DEFAULT_SIZE.length,
    base = DEFAULT_SIZE.base,
    timing = "shared",
  } = input;
  const codes = codeCount({ length, base });
  const { games = Math.min(DEFAULT_GAMES, codes) } = input;
  if (new Set(solvers).size < solvers.length) throw invalid("solvers", sayBenchmarks("repeated"));
  if (games !== "all") checkGameCount(games, codes);
  return {
    game: "noel",
    solvers,
    games,
    seed: jobSeed,
    length,
    base,
    firstGuess: codeOf("firstGuess", input.firstGuess, { length, base }),
    timing,
  };
}

function marblesPlan(input: JobInput, jobSeed: string): MarblesPlan {
  const { players = DEFAULT_PLAYERS, games = DEFAULT_GAMES, marbles = 0 } = input;
  const { maxTake = DEFAULT_VARIANT.maxTake, lastMarble = DEFAULT_VARIANT.lastMarble } = input;
  if (games === "all" || games > MOST_MARBLES_GAMES) throw invalid("games", say("whole", 1, MOST_MARBLES_GAMES));
  return {
    game: "marbles",
    players: [players[0], players[1]],
    games,
    seed: jobSeed,
    marbles: marbles > 0 ? marbles : undefined,
    maxTake,
    lastMarble,
  };
}

/** The request with its defaults filled in. */
export function planOf(input: JobInput, defaultSeed: string): Plan {
  refuseFields(input, input.game === "noel" ? MARBLES_FIELDS : NOEL_FIELDS, "game", input.game);
  return (input.game === "noel" ? noelPlan : marblesPlan)(input, input.seed ?? defaultSeed);
}

/** These limits bind a stored job only. The command line, which stores nothing, takes any size. */
export function storablePlanOf(input: JobInput, defaultSeed: string): Plan {
  const plan = planOf(input, defaultSeed);
  const rows = rowCount(plan);
  if (isCostly(plan) && rows > MOST_COSTLY_ROWS)
    throw invalid("games", sayBenchmarks("tooManyCostlyRows", rows, MOST_COSTLY_ROWS));
  if (rows > MOST_ROWS) throw invalid("games", sayBenchmarks("tooManyRows", rows, MOST_ROWS));
  return plan;
}
