#!/usr/bin/env node
import { availableParallelism } from "node:os";
import { Command, Option } from "commander";
import { newRun } from "../contract/arena/input.js";
import { newJob } from "../contract/benchmarks/input.js";
import { newSelfPlay, newSession } from "../contract/noel/input.js";
import { Problem } from "../contract/problem.js";
import { SolverFailure } from "../core/benchmark/own-solver.js";
import { SOLVER_NAMES } from "../core/noel/solvers/index.js";
import manifest from "../package.json" with { type: "json" };
import {
  endpointFlag,
  flagFor,
  flagsFor,
  hostFlag,
  languageFlag,
  listFlag,
  originFlag,
  repeated,
  secondsFlag,
  textFlag,
  urlFlag,
  wholeFlag,
} from "./flags.js";
import { DEFAULT_TIMEOUTS } from "./own-solver/solver-process.js";
import { describeApiError } from "./remote.js";
import { errorCode, printable, UserError } from "./terminal.js";

const program = new Command("marbles-noel")
  .description("Marbles & Noël: two games, their solvers, and a server for both.")
  .version(manifest.version)
  .configureOutput({ outputError: (text, write) => write(`${printable(text.trim().replaceAll("\n", " "))}\n`) });

/** Clients differ on how to send other characters in a header. The message must not quote the key, as commander's would. */
function keyFlag(text: string): string {
  if (/^[ -~]*$/.test(text.trim())) return textFlag(text);
  return program.error("error: the operator's key must be ASCII: letters, digits and punctuation, with no accents");
}

const operatorKey = (description: string): Option =>
  new Option("--operator-key <key>", description).env("MARBLES_NOEL_OPERATOR_KEY").argParser(keyFlag);

const commandWith = (parent: Command, name: string, flags: Option[]): Command =>
  flags.reduce((command, flag) => command.addOption(flag), parent.command(name));

program
  .command("serve")
  .description("run the whole product on this machine")
  .option("--port <port>", "0 takes any free port", wholeFlag(0, 65535), 3000)
  .option("--host <address>", "the address to listen on", textFlag, "127.0.0.1")
  .option("--data <dir>", "the folder that holds the games", textFlag, ".data")
  .option(
    "--dynamodb-endpoint <url>",
    "use this DynamoDB instead, and create the table there if it is missing",
    urlFlag,
  )

  .addOption(operatorKey("the key that starts benchmarks, deletes, and has no allowance"))
  .option("--public-url <url>", "the origin that links name, and that /mcp accepts", originFlag)
  .option(
    "--allow-host <name>",
    "another Host that /mcp and new benchmarks accept; may be repeated",
    repeated(hostFlag),
  )
  .option("--trust-proxy", "take the caller to be the last address in X-Forwarded-For")
  .option("--caller-allowance <n>", "points an hour for one caller (default: no limit)", wholeFlag(0, 1e12))
  .option("--total-allowance <n>", "points an hour for all callers together (default: no limit)", wholeFlag(0, 1e12))
  .option(
    "--push-origin <url>",
    "take this origin as a push service too; may be repeated",
    repeated((url) => new URL(endpointFlag(url)).origin),
  )
  .option("--threads <n>", "threads for benchmarks", wholeFlag(1, 256), availableParallelism())
  .addOption(
    new Option("--log-level <level>", "info logs every request")
      .choices(["info", "warn", "error", "silent"])
      .default("warn"),
  )
  .action(async (options) => (await import("./serve/command.js")).serve(options));

const ownSolverFlags = (): Option[] => [
  new Option("--protocol <protocol>", "how your own programs are spoken to; function calls a Python file's guess()")
    .choices(["json", "plain", "function"])
    .default("json"),
  new Option(
    "--solver-timeout <seconds>",
    "how long your own solver may take over a guess; for a function, in processor time",
  )
    .argParser(secondsFlag)
    .default(DEFAULT_TIMEOUTS.solverTimeout),
  new Option("--startup-timeout <seconds>", "how long it may take to start and make its first guess")
    .argParser(secondsFlag)
    .default(DEFAULT_TIMEOUTS.startupTimeout),
];

commandWith(program, "self-play", [
  ...flagsFor(newSelfPlay, "secret", "firstGuess", "seed", "length", "base"),
  ...ownSolverFlags(),
])
  .description("have a solver find one secret, and show its grid with times")
  .option("--solver <solver>", `${SOLVER_NAMES.join(", ")}, or your own by its path (default: best)`, textFlag)
  .addOption(
    new Option("--solver-command <command>", "a program of your own as the solver")
      .argParser(textFlag)
      .conflicts("solver"),
  )
  .option("--folder <dir>", "run the solver as a hand-in of this folder, just as bench did", textFlag)

  .option("--explain", "show how each guess splits the codes left, and what else was on offer")
  .option("--json", "print the session as JSON")
  .action(async (options) => (await import("./self-play/command.js")).selfPlay(options));

commandWith(program, "bench", [
  ...flagsFor(newJob, "games", "seed", "length", "base", "firstGuess", "timing", "marbles", "maxTake", "lastMarble"),
  ...ownSolverFlags(),
])
  .description("play many games, here or on a server, and compare solvers or levels")
  .option("--game <game>", "noel or marbles (default: marbles if --players is given, else noel)")
  .option("--solvers <a,b>", "Noël solvers by name, or your own by their paths (default: original,best)", listFlag)
  .option("--folder <dir>", "add each solver that was handed in to this folder or zip", textFlag)
  .option("--solver-command <command>", "a program of your own as a solver; may be repeated", repeated(textFlag))
  .option("--stateful", "with --games all too, play each game to its end before the next, and share no reply")
  .option("--players <a,b>", "two marbles levels: random, casual, perfect (default: casual,perfect)", listFlag)
  .addOption(new Option("--threads <n>", "(default: all cores)").argParser(wholeFlag(1, 256)).conflicts("url"))
  .option("--url <url>", "run it on this server", urlFlag)
  .addOption(operatorKey("the server's key, with --url"))
  .option(
    "--out <file>",
    "write a row for each game: CSV if the name ends in .csv, else NDJSON; - is standard output",
    textFlag,
  )
  .option("--sheet <file>", "write a row for each solver: a workbook if the name ends in .xlsx, else CSV", textFlag)
  .option("--json", "print the result as JSON, and nothing else")
  .action(async (options) => (await import("./bench/command.js")).bench(options));

const language = (): Option =>
  new Option("--lang <language>", "en or fr (default: the locale's)").argParser(languageFlag);

const play = program
  .command("play")
  .description("play a game in the terminal")
  .addOption(language())
  .configureHelp({ showGlobalOptions: true });

play
  .command("marbles")
  .description("two people at one keyboard, or you against the computer")
  .option("--computer <level>", "random, casual or perfect")
  .option("--seed <seed>", "fixes a random pile and the computer's moves")
  .action(async (options) => (await import("./play/marbles.js")).playMarbles({ ...play.opts(), ...options }));

commandWith(play, "noel", flagsFor(newSession, "mode", "solver", "firstGuess", "secret", "length", "base", "seed"))
  .alias("noël")
  .description("the computer guesses your code, or you guess its")
  .action(async (options) => (await import("./play/noel.js")).playNoel({ ...play.opts(), ...options }));

commandWith(program, "arena", flagsFor(newRun, "task", "length", "base", "maxGuesses"))
  .description("score a model behind a chat-completions endpoint, against three solvers on the same secrets")
  .requiredOption("--url <url>", "the endpoint, or its base, such as http://127.0.0.1:8080/v1")
  .requiredOption("--model <name>", "as the endpoint names it", textFlag)
  .addOption(new Option("--key <key>", "the endpoint's key").env("CHAT_API_KEY").argParser((text) => text.trim()))
  .option(
    "--header <name:value>",
    "a header for each request, such as the key in api-key; may be repeated",
    repeated(String),
  )
  .option("--stream", "ask for each reply as server-sent events")
  .option("--same-model", "resume a run at another --url, which serves the same model")
  .option("--games <n>", "1 to 500; a larger number grows the run in --out (default: 20)")
  .option("--seed <seed>", "give each model the same one to compare them (default: random)")
  .option("--concurrency <n>", "games played at once", wholeFlag(1, 100), 4)
  .option(
    "--param <name=value>",
    "a field for the request, such as max_tokens=16000; may be repeated",
    repeated(String),
  )
  .option("--system <file>", "a system message", textFlag)
  .option(
    "--prompt <file>",
    "each turn's template, with {{rules}}, {{history}}, {{guessesLeft}} and {{length}}",
    textFlag,
  )
  .option("--conversation", "make each game one chat, with the model's earlier replies in it")
  .option("--label <name>", "the run's name in tables (default: the model's)", textFlag)
  .option("--skip-failed", "close as unsolved the games whose prompt is still refused")
  .option("--timeout <seconds>", "for one reply", secondsFlag, 600)
  .option("--server <url>", "keep the run on this server, where it can be watched", urlFlag)
  .option("--run <id>", "go on with this run on the server", textFlag)
  .option("--token <token>", "that run's token", textFlag)
  .option(
    "--out <file>",
    "the run file, from which the same command resumes (default: a new one in arena-runs/)",
    textFlag,
  )
  .option("--verbose", "print a line for each game in place of the bar")
  .option("--json", "print the report as JSON, and nothing else")
  .action(async (options) => (await import("./arena/command.js")).arena(options));

program
  .command("compare")
  .description("show one finished arena run, or compare several that had the same seed")
  .argument("<run...>", "a run file, or a run's link")
  .addOption(new Option("--format <format>").choices(["table", "markdown", "csv", "json", "html"]).default("table"))
  .option("--turns <file>", "write a row for each guess: CSV if the name ends in .csv, else NDJSON", textFlag)
  .option("--games <file>", "write a row for each game, in the same formats", textFlag)
  .action(async (runs, options) => (await import("./compare/command.js")).compare(runs, options));

commandWith(program, "puzzles", flagsFor(newRun, "games", "length", "base"))
  .description("print the deduction task's puzzles as JSON lines, with their prompts and secrets")
  .requiredOption("--seed <seed>", "the same one gives the same puzzles as in arena --task deduce", textFlag)
  .action(async (options) => (await import("./arena/puzzles.js")).puzzles(options));

program
  .command("check")
  .description("try a deployment from outside: the page, a move, a self-play, MCP and a small job")
  .requiredOption("--url <url>", "the server", urlFlag)
  .addOption(operatorKey("lets it run the job, and delete what it made"))
  .action(async (options) => (await import("./check/command.js")).check(options));

function lineFor(error: unknown): string {
  if (error instanceof UserError || error instanceof SolverFailure) return error.message;
  const fromServer = describeApiError(error);
  if (fromServer) return fromServer;
  if (!(error instanceof Problem)) throw error;
  const { errors, detail } = error.body("en");
  return errors?.map(({ field, message }) => `${flagFor(field)}: ${message}`).join(" ") ?? detail;
}

// A reader such as `head` may leave early.
process.stdout.on("error", (error) => process.exit(errorCode(error) === "EPIPE" ? 0 : 1));

// Ignoring this signal makes a write past a file-size limit fail with a message. Otherwise signal-exit would end the
// process.
process.on("SIGXFSZ", () => undefined);

await program.parseAsync().catch(async (error: unknown) => {
  // Exiting drops what is still queued for a pipe, and the error would be last in that queue.
  await new Promise((flushed) => process.stderr.write("", flushed));
  program.error(`error: ${lineFor(error)}`);
});
