import { createHash } from "node:crypto";
import { writeFile } from "node:fs/promises";
import { Command, Option } from "commander";
import type { BookFile } from "../../core/noel/book/format.js";
import { CodeSieve, partition } from "../../core/noel/candidates.js";
import type { Size } from "../../core/noel/code.js";
import {
  codeCount,
  MAX_BASE,
  MAX_LENGTH,
  type Packed,
  pack,
  readCode,
  DEFAULT_SIZE as size,
  unpack,
} from "../../core/noel/code.js";
import { range } from "../../core/numbers.js";
import { distinctOpenings } from "./openings.js";
import { closePool, runAll } from "./pool.js";
import { printBounds } from "./print-bounds.js";
import { HEATS, MAX_EFFORT } from "./search.js";
import { assemble, type Strategy, writePages } from "./strategy.js";
import type { BranchTask, OpeningTask, WholeTask } from "./worker.js";

const MOST_GUESSES = 8;
const SMALL_CODES = 10_000;
/** Past this many codes, effort 3 keeps the small books to a few minutes. */
const FULL_EFFORT_CODES = 1000;
/** How many openings go on after being played out at effort 0, 1 and 2. */
const OPENING_HEATS = [16, 3, 1];

const command = new Command("npm run book --")
  .description("Searches for the books of the solver `best`: those of the small sizes, or with --large that of 5 × 10.")
  .option("--large", "make the book of 5 × 10, which takes half an hour or more")
  .addOption(
    new Option("--bound", "make no book, and print the fewest guesses that any strategy could need").conflicts([
      "large",
      "effort",
      "opening",
      "out",
    ]),
  )
  .addOption(new Option("--effort <n>", "how hard to search").choices(Object.keys(HEATS)))
  .option("--opening <code>", "with --large, the first guess; without it, all openings are raced first")
  .option("--out <file>", "where to write (default: the file in core/noel/book/)")
  .parse();
const options = command.opts<{ bound?: boolean; large?: boolean; effort?: string; opening?: string; out?: string }>();
const effort = Number(options.effort ?? MAX_EFFORT);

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

function bookOf({ length, base }: Size, strategy: Strategy, searchedAt: number): BookFile {
  const pages = writePages(strategy, length);
  const hash = createHash("sha256").update(pages).digest("hex").slice(0, 16);
  console.log(
    `${length} × ${base}: ${strategy.cost} guesses in all from ${unpack(strategy.guess, length)}, ${strategy.worst} at worst`,
  );
  return { length, base, effort: searchedAt, totalGuesses: strategy.cost, worst: strategy.worst, hash, pages };
}

async function largeBook(): Promise<BookFile> {
  const strategy = await searchFrom(
    options.opening === undefined ? await raceOpenings() : givenOpening(options.opening),
  );
  if (strategy.worst > MOST_GUESSES)
    command.error(`error: effort ${effort} found no strategy within ${MOST_GUESSES} guesses; try a higher one`);
  return bookOf(size, strategy, effort);
}

async function smallBooks(): Promise<BookFile[]> {
  const tasks = range(1, MAX_LENGTH + 1)
    .flatMap((length) => range(2, MAX_BASE + 1).map((base) => ({ length, base })))
    .filter((each) => codeCount(each) <= SMALL_CODES)
    .sort((a, b) => codeCount(b) - codeCount(a))
    .map((each) => ({ size: each, effort: options.effort || codeCount(each) <= FULL_EFFORT_CODES ? effort : 3 }));
  const strategies = await runAll<WholeTask, Strategy>(
    "searchWhole",
    "Codes",
    tasks.map((task) => [task, codeCount(task.size)]),
  );
  return tasks.map((task, i) => bookOf(task.size, strategies[i], task.effort));
}

async function writeBooks(): Promise<void> {
  const isLarge = options.large || options.opening !== undefined;
  const { out = `core/noel/book/${isLarge ? "book" : "small-books"}.json` } = options;
  const books = isLarge ? await largeBook() : await smallBooks();
  await writeFile(out, `${JSON.stringify(books, null, 2)}\n`);
}

await (options.bound ? printBounds() : writeBooks());
await closePool();
