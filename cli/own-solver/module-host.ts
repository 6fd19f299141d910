import { spawnSync } from "node:child_process";
import { readFileSync, readSync, realpathSync, writeSync } from "node:fs";
import modules from "node:module";
import { unescape as unescapeUrl } from "node:querystring";
import { Readable } from "node:stream";
import { pathToFileURL } from "node:url";
import { compileFunction, runInThisContext } from "node:vm";
import { uniformFloat64 } from "pure-rand/distribution/uniformFloat64";
import { xoroshiro128plus } from "pure-rand/generator/xoroshiro128plus";
import type { OwnSolver } from "../../core/benchmark/own-solver.js";
import { askFunction, candidateLister, codeIn, SolverFailure } from "../../core/benchmark/own-solver.js";
import { chance } from "../../core/chance.js";
import { candidates } from "../../core/noel/index.js";
import { FAILURE_MARK, readHostLine } from "./protocols.js";

// Makes a program of a module: it reads a history on each line, and writes the module's guess.

const path = realpathSync(process.argv[2]);
const size = { length: Number(process.env.NOEL_LENGTH), base: Number(process.env.NOEL_BASE) };

// The dialogue is the host's. What the module prints goes to standard error, and it has nothing to read.
Object.defineProperties(process, { stdout: { value: process.stderr }, stdin: { value: Readable.from([]) } });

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
  const ours = new URL(".", import.meta.url).href;
  const frames = (error.stack ?? "")
    .split("\n")
    .filter((line) => !line.includes(ours) && !/node_modules|\bnode:/.test(line));
  // A syntax error's stack does not say where it is, but Node's checker does.
  if (error instanceof SyntaxError)
    frames.push(spawnSync(process.execPath, ["--check", path], { encoding: "utf8" }).stderr);
  const place = /[/\\]([^/\\\n]+\.[cm]?[jt]s:\d+)/.exec(frames.join("\n"))?.[1];
  return place ? ` at ${unescapeUrl(place)}` : "";
}

function fail(error: unknown): void {
  const reason =
    error instanceof SolverFailure
      ? error.reason + placeOf(error.cause)
      : `crashed with ${String(error)}${placeOf(error)}`;
  process.stderr.write("", () => {
    writeSync(1, `${FAILURE_MARK}${reason.replace(/\s+/g, " ")}\n`);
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
    throw new SolverFailure("", `could not be loaded: ${String(error)}`, [], error);
  });
  const solve = exported?.default ?? exported;
  if (typeof solve !== "function") throw new SolverFailure("", "has no function as its default export", []);
  return solve;
}

/** Read in place, since a turn of the event loop for each question would take longer than most solvers do. */
function* questions(): Generator<string> {
  const buffer = Buffer.alloc(2 ** 16);
  let rest = "";
  for (let bytes = readSync(0, buffer); bytes > 0; bytes = readSync(0, buffer)) {
    const lines = (rest + buffer.toString("latin1", 0, bytes)).split("\n");
    rest = lines.pop() ?? "";
    yield* lines;
  }
}

/** V8 shares an array literal among its copies until one is changed, so each game's list of every code then costs nothing. */
const everyCodeAsLiteral = (): string[] => runInThisContext(JSON.stringify(candidates(size)));

async function answerAll(): Promise<void> {
  seedRandom("");
  const ask = askFunction("", await load(), size, () => 0, candidateLister(size, everyCodeAsLiteral));
  for (const line of questions()) {
    const { gameSeed, turns } = readHostLine(line);
    if (gameSeed) seedRandom(gameSeed);
    writeSync(1, `${codeIn((await ask(turns)).reply, "", size, [])}\n`);
  }
  process.stderr.write("", () => process.exit(0));
}

process
  .on("uncaughtException", fail)
  .on("beforeExit", () => fail(new SolverFailure("", "returned a promise that never settles", [])));
answerAll().catch(fail);
