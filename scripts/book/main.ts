import { createHash } from "node:crypto";
import { writeFile } from "node:fs/promises";
import { availableParallelism } from "node:os";
import { Command, Option } from "commander";
import { Piscina } from "piscina";
import { progressBar } from "../../cli/progress.js";
import { CodeSieve, partition } from "../../core/noel/candidates.js";
import { type Packed, pack, readCode, DEFAULT_SIZE as size, unpack } from "../../core/noel/code.js";
import { distinctOpenings } from "./openings.js";
import { HEATS, MAX_EFFORT } from "./search.js";
import type { Strategy } from "./strategy.js";
import { assemble, writePages } from "./strategy.js";
import type { BranchTask, OpeningTask } from "./worker.js";

const MOST_GUESSES = 8;
/** How many openings go on after being played out at effort 0, 1 and 2. */
const OPENING_HEATS = [16, 3, 1];

const command = new Command("npm run book --")
  .description("Searches for a 5 × 10 strategy, and writes it as the book of the solver `best`.")
  .addOption(new Option("--effort <n>", "how hard to search").choices(Object.keys(HEATS)).default(String(MAX_EFFORT)))
  .option("--opening <code>", "the first guess; without it, all openings are raced first")
  .option("--out <file>", "where to write the book", "core/noel/book/book.json")
  .parse();
const options = command.opts<{ effort: string; opening?: string; out: string }>();
const effort = Number(options.effort);

const pool = new Piscina({
  filename: new URL("./worker.js", import.meta.url).href,
  maxThreads: availableParallelism(),
  resourceLimits: { maxOldGenerationSizeMb: 4096 },
});

async function runAll<Task, Result>(name: string, label: string, tasks: [Task, weight: number][]): Promise<Result[]> {
  const total = tasks.reduce((sum, [, weight]) => sum + weight, 0);
  const bar = progressBar(label);
  let done = 0;
  bar.update(done, total);
  const results = await Promise.all(
    tasks.map(async ([task, weight]): Promise<Result> => {
      const result = await pool.run(task, { name });
      done += weight;
      bar.update(done, total);
      return result;
    }),
  );
  bar.stop();
  return results;
}

async function raceOpenings(): Promise<Packed> {
  let field = distinctOpenings(size);
  for (const [round, places] of OPENING_HEATS.slice(0, effort + 1).entries()) {
    const tasks = field.map((opening): [OpeningTask, number] => [{ size, opening, effort: round }, 1]);
    const costs = await runAll<OpeningTask, number>("costOfOpening", `Openings at effort ${round}`, tasks);
    const ranked = field.map((opening, i) => ({ opening, cost: costs[i] })).sort((a, b) => a.cost - b.cost);
    const leaders = ranked.slice(0, 16).map(({ opening, cost }) => `${unpack(opening, size.length)} ${cost}`);
    console.log(`Effort ${round}: ${leaders.join(", ")}`);
    field = ranked.slice(0, places).map(({ opening }) => opening);
  }
  return field[0];
}

async function searchFrom(guess: Packed): Promise<Strategy> {
  const codes = new CodeSieve(size).list();
  // Largest first, so that no thread is left with a long task at the end.
  const classes = partition(guess, codes)
    .filter(({ candidates }) => candidates.length > 1)
    .sort((a, b) => b.candidates.length - a.candidates.length);
  const tasks = classes.map(({ answer, candidates }): [BranchTask, number] => [
    { size, clue: { guess, answer }, effort, limit: MOST_GUESSES - 1 },
    candidates.length,
  ]);
  const strategies = await runAll<BranchTask, Strategy>("searchBranch", "Secrets", tasks);
  const branches = classes.map(({ answer }, i) => ({ answer, strategy: strategies[i] }));
  return assemble(guess, codes, branches);
}

function givenOpening(text: string): Packed {
  const read = readCode(text, size);
  return "code" in read ? pack(read.code) : command.error(`error: --opening takes ${size.length} digits`);
}

const opening = options.opening === undefined ? await raceOpenings() : givenOpening(options.opening);
const strategy = await searchFrom(opening);
if (strategy.worst > MOST_GUESSES) {
  command.error(`error: effort ${effort} found no strategy within ${MOST_GUESSES} guesses; try a higher one`);
}
const pages = writePages(strategy, size.length);
const hash = createHash("sha256").update(pages).digest("hex").slice(0, 16);
const book = { ...size, effort, totalGuesses: strategy.cost, worst: strategy.worst, hash, pages };
await writeFile(options.out, `${JSON.stringify(book, null, 2)}\n`);
console.log(
  `${options.out}: ${strategy.cost} guesses in all from ${unpack(opening, size.length)}, ${strategy.worst} at worst`,
);
await pool.close();
