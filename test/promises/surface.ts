import { readdirSync, readFileSync } from "node:fs";
import { shardCount } from "../../core/benchmark/plan.js";
import { rowsOf } from "../../core/benchmark/rows.js";
import { mergeShards, ShardPlayer } from "../../core/benchmark/shard.js";
import * as library from "../../dist/core/index.js";
import { NO_CLOCK } from "../support/arbitraries.js";
import { marblesNoel } from "../support/command.js";

/** Every exported name with its kind, and every flag of every command. */
export async function publicNames() {
  const describe = (exports, prefix) =>
    Object.entries(exports).flatMap(([name, value]) =>
      prefix === "" && typeof value === "object" ? describe(value, `${name}.`) : [`${prefix}${name}: ${typeof value}`],
    );
  const commandsOf = async (...parent) =>
    (await marblesNoel(...parent, "--help")).stdout
      .split("Commands:")[1]
      .match(/(?<=^ {2})(?!help)[a-z][\w-]+/gm)
      .map((name) => [...parent, name].join(" "));
  const commands = [...(await commandsOf()), ...(await commandsOf("play"))];
  const flags = commands.map(async (command) =>
    [...(await marblesNoel(...command.split(" "), "--help")).stdout.matchAll(/(?<=^ {2})--[\w-]+/gm)].map(
      ([flag]) => `${command} ${flag}`,
    ),
  );
  return [...describe(library, ""), ...(await Promise.all(flags)).flat()];
}

// Fixed lists, so that a new solver or a new column leaves the fixtures true. `best` alone may get stronger.
const SOLVERS = ["original", "random", "minimax", "most-parts", "entropy"];
const COLUMNS = ["game", "solver", "secret", "guesses", "searchMs", "first", "winner", "moves", "seed"];

/** What some seeds give. */
export function seededGames() {
  const { arena, marbles, noel } = library;

  function rows(plan) {
    const player = new ShardPlayer(NO_CLOCK.timer);
    const shards = Array.from({ length: shardCount(plan) }, (_, shard) => player.play(plan, shard));
    return rowsOf(plan, mergeShards(plan, shards), 1, plan.games).map((row) =>
      COLUMNS.flatMap((column) => row[column] ?? []).join(" "),
    );
  }

  const variant = { maxTake: 3, lastMarble: "loses" };
  const sizes = [noel.DEFAULT_SIZE, { length: 6, base: 10 }, { length: 2, base: 3 }];
  return ["7", "", "Noël 🎄"].map((seed) => ({
    seed,
    marbles: marbles
      .start({ ...variant, seed, players: [{ computer: "random" }, { computer: "casual" }] })
      .takes.join(" "),
    selfPlays: sizes.flatMap((size) =>
      SOLVERS.map((solver) =>
        noel
          .selfPlay({ ...size, solver, seed }, NO_CLOCK)
          .turns.map(({ guess }) => guess)
          .join(" "),
      ),
    ),
    noelRows: sizes.flatMap((size) =>
      rows({ game: "noel", ...size, seed, games: 3, solvers: ["original", "random"], timing: "shared" }),
    ),
    marblesRows: rows({ game: "marbles", ...variant, seed, games: 4, players: ["random", "casual"] }),
    arenaSecret: arena.secretOf({ ...noel.DEFAULT_SIZE, seed }, 500),
  }));
}

/** Whether a page is user documentation. The design notes name internals, and promise nothing. */
export const isUserDoc = (path) => /^(README|docs\/(?!design)[\w.-]+)\.md$/.test(path);

export const todaysManual = () =>
  ["README.md", ...readdirSync("docs").map((name) => `docs/${name}`)]
    .filter(isUserDoc)
    .map((path) => readFileSync(path, "utf8"))
    .join("\n");

/** A release promises every flag, since `--help` shows them all, and each export that its own manual names. */
export const promisedAmong = (names, manual) =>
  names.filter((name) => name.includes(" --") || new RegExp(`[\`.]${/(\w+):/.exec(name)[1]}\\b`).test(manual));
