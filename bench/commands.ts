import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import type { BenchmarkView } from "../contract/benchmarks/schemas.js";
import type { NoelView } from "../contract/noel/schemas.js";
import type { OwnSolver } from "../core/benchmark/own-solver.js";
import { run as runBenchmark } from "../core/benchmark/run.js";
import { MAIN, marblesNoel, run, scratchFolder, startServer } from "../test/support/command.js";
import { call } from "./http.js";
import { inTurns, median, Report, timeAsync } from "./measure.js";

const PYTHON = "python3 examples/lowest.py";
const REPORT_MEMORY = 'data:text/javascript,process.on("exit",()=>console.error(process.resourceUsage().maxRSS))';

/** Raises each digit in turn for as long as the last rise did not overshoot. It needs no candidates. */
const DIGIT_BY_DIGIT = `export default (question) => {
  READ;
  const [before, last] = [question.turns.at(-2), question.turns.at(-1)];
  if (!last) return (place = 0, "00000");
  const digits = [...last.guess].map(Number);
  if (last.tooLarge > 0) digits[place++]--;
  else if (digits[place] === 9 || last.tooSmall < before?.tooSmall) digits[++place]++;
  else digits[place]++;
  return digits.join("");
};
let place;`;

/** From launch to exit, on all secrets and one thread. */
async function timeBench(total: number, ...flags: string[]): Promise<{ ms: number; peakMb: number }> {
  const started = performance.now();
  const { stdout, stderr } = await run(process.execPath, [
    "--import",
    REPORT_MEMORY,
    MAIN,
    "bench",
    ...flags,
    "--games",
    "all",
    "--threads",
    "1",
    "--json",
  ]);
  const ms = performance.now() - started;
  const job: BenchmarkView = JSON.parse(stdout);
  assert.equal(job.game === "noel" && job.results[0].totalGuesses, total);
  return { ms, peakMb: Number(stderr) / 1024 };
}

async function ownSolvers(report: Report): Promise<void> {
  const lines: string[] = [];
  const noting: OwnSolver = (question) => {
    lines.push(JSON.stringify(question));
    return question.candidates[0];
  };
  await runBenchmark({ games: "all", solvers: [noting] });
  const questions = join(scratchFolder(), "questions");
  writeFileSync(questions, `${lines.join("\n")}\n`);
  async function barePipe(): Promise<void> {
    const child = spawn(`cat "${questions}" | ${PYTHON}`, { shell: true });
    const [replies] = await Promise.all([text(child.stdout), once(child, "exit")]);
    assert.equal(replies.length, 6 * lines.length);
  }
  const lowest =
    (...flags: string[]) =>
    async () =>
      (await timeBench(1_068_950, ...flags)).ms;
  const [module, builtIn, python, pipe] = await inTurns(
    5,
    lowest("--solvers", "./examples/lowest.mjs"),
    lowest("--solvers", "original", "--first-guess", "00000"),
    lowest("--solver-command", PYTHON),
    () => timeAsync(barePipe),
  );
  report.compare("The example module on all secrets, against original from 00000", module, builtIn, { atMost: 1 });
  report.compare("The example Python program, against the same lines through a bare pipe", python, pipe, {
    atMost: 2,
    aim: 1.3,
  });
}

async function randomSolver(report: Report): Promise<void> {
  const timeOf = (solver: string, total: number) => async () =>
    (await timeBench(total, "--solvers", solver, "--seed", "1")).ms;
  const [random, original] = await inTurns(3, timeOf("random", 709_865), timeOf("original", 927_624));
  report.compare("random on all secrets, against original", random, original, { atMost: 2, aim: 1 });
}

/** The same guesses, from a module that asks for the candidates and from one that does not. */
async function unreadCandidates(report: Report): Promise<void> {
  const timeOf = (reads: string) => {
    const file = join(scratchFolder(), "solver.mjs");
    writeFileSync(file, DIGIT_BY_DIGIT.replace("READ", reads));
    return () =>
      timeAsync(async () =>
        assert.equal((await marblesNoel("bench", "--solvers", file, "--stateful", "--games", "300")).code, 0),
      );
  };
  const [unread, read] = await inTurns(3, timeOf(""), timeOf("question.candidates"));
  report.compare("With --stateful, a module that never reads candidates, against one that does", unread, read, {
    atMost: 1,
  });
}

async function sixDigits(report: Report): Promise<void> {
  const atFive = async (): Promise<number[]> =>
    inTurns(3, async () => (await timeBench(640_978, "--solvers", "entropy")).ms);
  const before = await atFive();
  const six = await timeBench(7_036_045, "--solvers", "entropy", "--length", "6");
  const five = (before[0] + (await atFive())[0]) / 2;
  report.compare("entropy on all 6-digit secrets, against all 5-digit ones", six.ms, five, { atMost: 45, aim: 20 });
  report.limit("  its peak memory", six.peakMb, "MB", { atMost: 512 });
}

async function firstSelfPlay(report: Report): Promise<void> {
  const [book, openings]: number[][] = [[], []];
  for (let round = 0; round < 7; round++) {
    const server = await startServer();
    const selfPlay = async (body: object): Promise<NoelView["turns"]> =>
      (await call<NoelView>(`${server.origin}/v1/noel/self-play`, body)).turns;
    book.push(Math.max(...(await selfPlay({})).flatMap(({ source, searchMs }) => (source === "book" ? searchMs : []))));
    openings.push((await selfPlay({ solver: "entropy", timing: "cold" }))[0].searchMs);
    await server.stop();
  }
  report.compare(
    "The slowest book guess of a new server's first self-play, against a cold entropy opening",
    median(book),
    median(openings),
    { atMost: 0.1 },
  );
}

export async function benchCommands(): Promise<void> {
  const report = new Report("The command");
  for (const measure of [ownSolvers, randomSolver, unreadCandidates, firstSelfPlay, sixDigits]) await measure(report);
  report.print();
}
