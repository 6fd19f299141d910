import { createInterface } from "node:readline";
import type { PlayGames } from "../../core/benchmark/fair-play.js";
import { playInOrder } from "../../core/benchmark/in-order.js";
import { type Assignment, type FailedGame, type Played, unplayed } from "../../core/benchmark/own-games.js";
import { type Ask, SolverFailure } from "../../core/benchmark/own-solver.js";
import { playSharingReplies } from "../../core/benchmark/shared-replies.js";
import { note, reasonOf, UserError, whileCleaningUp } from "../terminal.js";
import { explainSilence, withDialogue } from "./causes.js";
import { type Launch, launchOf, obstacleTo, protocolOf } from "./launch.js";
import { ProcessGroup } from "./process-group.js";
import type { Program } from "./program.js";
import type { ProtocolName } from "./protocols.js";
import { SolverProcess, type Timeouts } from "./solver-process.js";

export interface SolverOptions extends Timeouts {
  readonly protocol: ProtocolName;
  readonly stateful?: boolean;
  /** Shows what a hand-in writes to standard error. That of the user's own solvers is always shown. */
  readonly isVerbose?: boolean;
  onSolved?(): void;
}

/** Where replies are shared, questions are sent ahead of them, so that neither side waits for the other. */
const AT_ONCE = 256;
const MOST_TIME_OUTS = 3;
const MOST_FAILURES_WITH_NONE_SOLVED = 10;
const TIME_TO_EXIT_MS = 1000;
const LIKE_A_CODE = /^[\d\s"]*\d[\d\s"]*$/;

/** A hand-in plays on after a failed game, unless more games would only waste the teacher's time. */
function shouldStopHandIn(failed: readonly FailedGame[], solved: number): boolean {
  const count = (kind: SolverFailure["kind"]): number => failed.filter(({ failure }) => failure.kind === kind).length;
  const hasNoHope = solved === 0 && failed.length >= MOST_FAILURES_WITH_NONE_SOLVED;
  return count("load") > 0 || count("timeout") >= MOST_TIME_OUTS || hasNoHope;
}

/** Starts a program afresh for these games, and leaves nothing of it running. */
export async function playProgram(
  program: Program,
  assignment: Assignment,
  how: Parameters<PlayGames>[1],
  options: SolverOptions,
): Promise<Played> {
  const { name } = program;
  const protocol = protocolOf(program, options.protocol);
  const playsOneGame = protocol.lastLine !== undefined;
  if (playsOneGame && assignment.firstGuess !== undefined)
    throw new UserError(
      "--first-guess cannot go with --protocol plain, under which a program makes its own first guess",
    );
  const obstacle = obstacleTo(program, options.protocol);
  if (obstacle) return unplayed(new SolverFailure(name, obstacle, [], { kind: "load" }));
  let launch: Launch;
  try {
    launch = launchOf(program, assignment, options);
  } catch (error) {
    return unplayed(new SolverFailure(name, `cannot be read: ${reasonOf(error)}`, [], { kind: "load" }));
  }

  const group = new ProcessGroup();
  const write = protocol.writerFor(assignment);
  let running: SolverProcess | undefined;
  let timeToExit = TIME_TO_EXIT_MS;
  let hasWarned = false;

  function warnOfSlowStart(): void {
    if (hasWarned) return;
    hasWarned = true;
    const cause = explainSilence(group.isBusy(), protocol, false);
    note(
      `Waiting up to ${options.startupTimeout} s for the first guess of ${name}, which may still be starting. ${cause}.`,
    );
  }

  function start(seed = ""): SolverProcess {
    const [command, ...args] = launch.commandLine(seed);
    const child = group.start(command, args, launch.options);
    if (!program.isHandIn) child.stderr.pipe(process.stderr);
    else if (options.isVerbose) createInterface({ input: child.stderr }).on("line", note);
    return new SolverProcess(child, name, protocol, options, () => group.isBusy(), warnOfSlowStart);
  }

  function end(): void {
    running?.stopWatching();
    running?.child.stderr.unpipe();
    if (running) group.end(running.child);
    running = undefined;
  }

  async function finish(): Promise<void> {
    // One that does not end by itself is not waited for again.
    if (running && !(await running.finish(protocol.lastLine ?? "", timeToExit))) timeToExit = 0;
  }

  const put: Ask = (turns, seed) => {
    running ??= start(seed);
    return running.ask(write(turns, seed), turns);
  };

  async function restart(): Promise<void> {
    await finish();
    end();
  }

  const ask: Ask = (turns, seed) =>
    playsOneGame && turns.length === 0 ? restart().then(() => put(turns, seed)) : put(turns, seed);

  function onFailure(failure: SolverFailure): SolverFailure {
    const dialogue = running?.dialogue ?? [];
    end();
    return playsOneGame ? failure.because(withDialogue(failure.reason, dialogue)) : failure;
  }

  function cleanUp(): void {
    end();
    group.endAll();
    launch.remove();
  }

  return whileCleaningUp(cleanUp, async () => {
    const play = how === "in order" ? playInOrder : playSharingReplies;
    const shouldStop = program.isHandIn ? shouldStopHandIn : undefined;
    const played = await play(assignment, name, ask, {
      atOnce: AT_ONCE,
      shouldStop,
      onSolved: options.onSolved,
      onFailure,
    });
    await finish();
    const fault = playsOneGame ? undefined : running?.outOfStep(LIKE_A_CODE);
    return fault
      ? { ...played, failures: [...played.failures, { failure: new SolverFailure(name, fault, []) }] }
      : played;
  });
}
