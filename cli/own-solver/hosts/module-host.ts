import { spawnSync } from "node:child_process";
import { on } from "node:events";
import { readFileSync, realpathSync, writeSync } from "node:fs";
import modules from "node:module";
import { Readable } from "node:stream";
import { pathToFileURL } from "node:url";
import { compileFunction, runInThisContext } from "node:vm";
import { Worker } from "node:worker_threads";
import { uniformFloat64 } from "pure-rand/distribution/uniformFloat64";
import { xoroshiro128plus } from "pure-rand/generator/xoroshiro128plus";
import { candidateLister } from "../../../core/benchmark/candidate-lister.js";
import type { OwnSolver } from "../../../core/benchmark/own-solver.js";
import { askFunction, codeIn, SolverFailure } from "../../../core/benchmark/own-solver.js";
import { chance } from "../../../core/chance.js";
import { candidates } from "../../../core/noel/index.js";
import { failureLine, readHostLine } from "../protocols.js";
import { QuickWait } from "../quick-wait.js";
import { isUsersCode, placeIn } from "./module-place.js";

// Makes a program of a module: it reads a history on each line, and writes the module's guess.

const path = realpathSync(process.argv[2]);
const size = { length: Number(process.env.NOEL_LENGTH), base: Number(process.env.NOEL_BASE) };

// Loading, too, may never settle.
const stdin = process.stdin.unref();
// The dialogue is the host's. What the module prints goes to standard error, and it has nothing to read.
Object.defineProperties(process, { stdout: { value: process.stderr }, stdin: { value: Readable.from([]) } });

/** Shared with the watchdog: a count that is odd while the module is at work, and then 1 once it has loaded. */
const progress = new Int32Array(new SharedArrayBuffer(8));
progress[0] = 1;
new Worker(new URL("./module-watchdog.js", import.meta.url), {
  workerData: progress,
  stdout: true,
  stderr: true,
}).unref();

let generator = xoroshiro128plus(0);
Math.random = () => uniformFloat64(generator);

function seedRandom(seed: string): void {
  generator = xoroshiro128plus(chance(seed, "own").below(2 ** 32, 0));
  // Its first draws would otherwise show the pattern of its seed.
  generator.jump();
}

/** The innermost place in the user's own code, such as " at mine.mjs:3". */
function placeOf(error: unknown): string {
  if (!(error instanceof Error)) return "";
  const frames = (error.stack ?? "").split("\n").filter(isUsersCode);
  // A syntax error's stack does not say where it is, but Node's checker does.
  if (error instanceof SyntaxError)
    frames.push(spawnSync(process.execPath, ["--check", path], { encoding: "utf8" }).stderr);
  return placeIn(frames.join("\n"));
}

function fail(error: unknown): void {
  const reason =
    error instanceof SolverFailure
      ? error.reason + placeOf(error.cause)
      : `crashed with ${String(error)}${placeOf(error)}`;
  process.stderr.write("", () => {
    writeSync(1, failureLine(progress[1] === 1 ? "game" : "load", reason));
    process.exit(1);
  });
}

function isCommonJs(source: string): boolean {
  try {
    return Boolean(compileFunction(source));
  } catch {
    return false;
  }
}

/** A `.js` file is run as what it is written as, whatever a package.json above it says. */
async function load(): Promise<OwnSolver> {
  const url = pathToFileURL(path).href;
  if (/\.js$/i.test(path)) {
    const source = readFileSync(path, "utf8");
    const loaded = { source, format: isCommonJs(source) ? "commonjs" : "module", shortCircuit: true };
    const hook = `(url, context, next) => url === ${JSON.stringify(url)} ? ${JSON.stringify(loaded)} : next(url, context)`;
    // Node 20 has only `register`, and Node 26 warns of it.
    const { registerHooks } = modules as { registerHooks?(hooks: object): void };
    if (registerHooks) registerHooks({ load: runInThisContext(hook) });
    else modules.register(`data:text/javascript,${encodeURIComponent(`export const load = ${hook};`)}`);
  }
  const { default: exported } = await import(url).catch((error: unknown) => {
    throw new SolverFailure("", `could not be loaded: ${String(error)}`, [], { cause: error });
  });
  const solve = exported?.default ?? exported;
  if (typeof solve !== "function") throw new SolverFailure("", "has no function as its default export", []);
  return solve;
}

/** The lines that have arrived together. */
async function* questions(): AsyncGenerator<string[]> {
  const wait = new QuickWait();
  let rest = "";
  stdin.ref();
  for await (const [chunk] of on(stdin.setEncoding("latin1"), "data", { close: ["end"] })) {
    wait.end();
    const lines = (rest + chunk).split("\n");
    rest = lines.pop() ?? "";
    // With nothing else to wait for, a promise that never settles lets the process end, and so is noticed.
    stdin.unref();
    yield lines;
    stdin.ref();
    wait.begin();
  }
}

/** V8 shares an array literal among its copies until one is changed, so each game's list of every code then costs nothing. */
const everyCodeAsLiteral = (): string[] => runInThisContext(JSON.stringify(candidates(size)));

async function answerAll(): Promise<void> {
  seedRandom("");
  const ask = askFunction("", await load(), size, () => 0, candidateLister(size, everyCodeAsLiteral));
  progress[1] = 1;
  for await (const lines of questions())
    for (const line of lines) {
      const { gameSeed, turns } = readHostLine(line);
      if (gameSeed) seedRandom(gameSeed);
      // The first guess shares its time with the loading, so its count is odd already.
      progress[0] |= 1;
      const { reply } = await ask(turns);
      progress[0]++;
      writeSync(1, `${codeIn(reply, "", size, [])}\n`);
    }
  process.stderr.write("", () => process.exit(0));
}

process
  .on("uncaughtException", fail)
  .on("beforeExit", () => fail(new SolverFailure("", "returned a promise that never settles", [])));
answerAll().catch(fail);
