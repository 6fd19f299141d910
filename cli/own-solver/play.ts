import { createInterface } from "node:readline";
import { type Assignment, type Played, playOwnSolver } from "../../core/benchmark/own-games.js";
import { type Ask, SolverFailure } from "../../core/benchmark/own-solver.js";
import { note, UserError, whileCleaningUp } from "../terminal.js";
import { explainSilence, withDialogue } from "./causes.js";
import { Family } from "./family.js";
import { launchOf, obstacleTo, protocolOf } from "./launch.js";
import type { Program } from "./program.js";
import type { PROTOCOLS } from "./protocols.js";
import { type Patience, SolverProcess } from "./solver-process.js";

export interface SolverOptions extends Patience {
  readonly protocol: keyof typeof PROTOCOLS;
  readonly stateful?: boolean;
  /** Shows what a hand-in writes to standard error. That of the user's own solvers is always shown. */
  readonly isVerbose?: boolean;
}

/** Questions are sent ahead of their replies, so that neither side waits for the other. */
const AT_ONCE = 256;
const MOST_FAILURES_OF_A_HAND_IN = 10;
const TIME_TO_EXIT_MS = 1000;
const LIKE_A_CODE = /^[\d\s"]*\d[\d\s"]*$/;

/** Starts a program afresh for these games, and leaves nothing of it running. */
export async function playProgram(
  program: Program,
  assignment: Assignment,
  options: SolverOptions,
  onSolved?: () => void,
): Promise<Played> {
  const { name, files } = program;
  const protocol = protocolOf(program, options.protocol);
  const playsOneGame = protocol.lastLine !== undefined;
  if (playsOneGame && assignment.firstGuess !== undefined)
    throw new UserError(
      "--first-guess cannot go with --protocol plain, under which a program makes its own first guess",
    );
  const obstacle = obstacleTo(program, options.protocol);
  if (obstacle) return { columns: {}, traces: [], failures: [new SolverFailure(name, obstacle, [])], isGivenUp: true };

  const [family, write] = [new Family(), protocol.writerFor(assignment)];
  const launch = launchOf(program, options.protocol, assignment);
  let running: SolverProcess | undefined;
  let [timeToExit, hasWarned] = [TIME_TO_EXIT_MS, false];

  function warnOfSlowStart(): void {
    if (hasWarned) return;
    hasWarned = true;
    const cause = explainSilence(family.isBusy(), protocol, false);
    note(
      `Waiting up to ${options.startupTimeout} s for the first guess of ${name}, which may still be starting. ${cause}.`,
    );
  }

  function start(seed = ""): SolverProcess {
    const [command, ...args] = launch.commandLine(seed);
    const child = family.start(command, args, launch.options);
    if (!files) child.stderr.pipe(process.stderr);
    else if (options.isVerbose) createInterface({ input: child.stderr }).on("line", note);
    return new SolverProcess(child, name, protocol, options, () => family.isBusy(), warnOfSlowStart);
  }

  function end(): void {
    running?.stopWatching();
    running?.child.stderr.unpipe();
    if (running) family.end(running.child);
    running = undefined;
  }

  async function finish(): Promise<void> {
    // One that does not end by itself is not waited for again.
    if (running && !(await running.finish(protocol.lastLine ?? "", timeToExit))) timeToExit = 0;
  }

  const ask: Ask = async (turns, seed) => {
    if (playsOneGame && turns.length === 0) await finish().then(end);
    const question = write(turns, seed);
    running ??= start(seed);
    return running.ask(question, turns);
  };

  function onFailure(failure: SolverFailure): SolverFailure {
    const dialogue = running?.dialogue ?? [];
    end();
    return playsOneGame ? new SolverFailure(name, withDialogue(failure.reason, dialogue), failure.turns) : failure;
  }

  function cleanUp(): void {
    end();
    family.endAll();
    launch.remove();
  }

  return whileCleaningUp(cleanUp, async () => {
    const mostFailures = files ? MOST_FAILURES_OF_A_HAND_IN : 1;
    const played = await playOwnSolver(assignment, name, ask, { atOnce: AT_ONCE, mostFailures, onSolved, onFailure });
    await finish();
    const fault = playsOneGame ? undefined : running?.outOfStep(LIKE_A_CODE);
    return fault ? { ...played, failures: [...played.failures, new SolverFailure(name, fault, [])] } : played;
  });
}
