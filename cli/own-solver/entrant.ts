import type { Entrant } from "../../core/benchmark/conduct.js";
import type { Assignment, Played } from "../../core/benchmark/own-games.js";
import { playOwnSolver } from "../../core/benchmark/own-games.js";
import type { TimedReply } from "../../core/benchmark/own-solver.js";
import { SolverFailure } from "../../core/benchmark/own-solver.js";
import type { Turn } from "../../core/noel/answer.js";
import type { Size } from "../../core/noel/code.js";
import { note, UserError, whileCleaningUp } from "../terminal.js";
import { Family } from "./family.js";
import type { Protocol } from "./protocols.js";
import { MODULE_PROTOCOL, PROTOCOLS } from "./protocols.js";
import type { Patience, Supervision } from "./solver-process.js";
import { SolverProcess } from "./solver-process.js";

/** How to start one of the user's solvers. */
export interface Launch {
  readonly name: string;
  /** How `self-play` is told to use it. */
  readonly flags: readonly string[];
  readonly command: string;
  /** With none, a shell runs the command. */
  readonly args?: readonly string[];
  readonly cwd?: string;
  readonly isModule?: boolean;
  /** What it writes to standard error is not shown, unless it explains a failure. */
  readonly isQuiet?: boolean;
}

export interface SolverOptions extends Patience {
  readonly protocol: keyof typeof PROTOCOLS;
  readonly stateful?: boolean;
}

/** Questions are sent ahead of their replies, so that neither side waits for the other. */
const AT_ONCE = 256;
const TIME_TO_EXIT_MS = 1000;
const LIKE_A_CODE = /^[\d\s"]*\d[\d\s"]*$/;

/** A module's host says what went wrong on its last line. A program's is looked for in what it wrote. */
function explainExit({ isModule }: Launch, ending: string, errors: string): string {
  const lines = errors
    .split("\n")
    .map((line) => line.trim())
    .filter(Boolean);
  const last = lines.at(-1) ?? "";
  if (isModule && /^(crashed with|could not be|has no function|replied|returned a) /.test(last)) return last;
  const said = lines.findLast((line) => /error|exception/i.test(line)) ?? last;
  const pythonLine = [...errors.matchAll(/^ {2}File ".*", line (\d+)/gm)].at(-1)?.[1];
  return said
    ? `${ending}, after ${JSON.stringify(said.slice(0, 200))}${pythonLine ? ` at line ${pythonLine}` : ""}`
    : ending;
}

function explainSilence(isBusy: boolean | undefined, { mismatch }: Protocol): string {
  const computing = "it is slow, or in an endless loop";
  const waiting = mismatch
    ? `it has not ended its line or flushed its output, or ${mismatch}`
    : "something that it awaits does not come";
  if (isBusy === undefined) return `Perhaps ${computing}, or ${waiting}`;
  return isBusy ? `It is computing, so most likely ${computing}` : `It is idle, so most likely ${waiting}`;
}

function environmentFor({ length, base }: Size): NodeJS.ProcessEnv {
  const { MARBLES_NOEL_OPERATOR_KEY: _key, ...inherited } = process.env;
  return {
    ...inherited,
    NOEL_LENGTH: String(length),
    NOEL_BASE: String(base),
    PYTHONUNBUFFERED: "1",
    PYTHONDONTWRITEBYTECODE: "1",
  };
}

/** Each `play` starts the solver afresh, and leaves nothing of it running. `onGame` is told of each game that ends. */
export function entrantOf(launch: Launch, options: SolverOptions, onGame?: (games: number) => void): Entrant {
  const { name, command, args, cwd } = launch;
  const protocol: Protocol = launch.isModule ? MODULE_PROTOCOL : PROTOCOLS[options.protocol];
  const playsOneGame = protocol.lastLine !== undefined;
  let hasWarned = false;

  function play(assignment: Assignment): Promise<Played> {
    if (playsOneGame && assignment.firstGuess !== undefined)
      throw new UserError(
        "--first-guess cannot go with --protocol plain, under which a program makes its own first guess",
      );
    const [family, write, env] = [new Family(), protocol.writerFor(assignment), environmentFor(assignment)];
    const supervision: Supervision = {
      ...options,
      name,
      explainSilence: () => explainSilence(family.isBusy(), protocol),
      explainExit: (ending, errors) => explainExit(launch, ending, errors),
      onSlowStart() {
        if (!hasWarned)
          note(
            `Waiting up to ${options.startupTimeout} s for the first guess of ${name}. Unless it is still starting, ${supervision.explainSilence().replace(/^./, (first) => first.toLowerCase())}.`,
          );
        hasWarned = true;
      },
    };
    let [running, games, timeToExit]: [SolverProcess | undefined, number, number] = [undefined, 0, TIME_TO_EXIT_MS];

    async function stop(): Promise<void> {
      if (!running) return;
      // One that does not end by itself is not waited for again.
      if (!(await running.finish(protocol.lastLine ?? "", timeToExit))) timeToExit = 0;
      family.end(running.child);
    }

    function start(): SolverProcess {
      const child = family.start(command, args ?? [], { shell: !args, cwd, env });
      if (!launch.isQuiet) child.stderr.pipe(process.stderr);
      return new SolverProcess(child, supervision);
    }

    async function ask(turns: readonly Turn[]): Promise<TimedReply> {
      if (playsOneGame && turns.length === 0) running = await stop().then(() => undefined);
      const question = write(turns);
      running ??= start();
      return running.ask(question, turns);
    }

    function cleanUp(): void {
      running?.stopWatching();
      running?.child.stderr.unpipe();
      family.endAll();
    }

    return whileCleaningUp(cleanUp, async () => {
      const played = await playOwnSolver(assignment, name, { ask, atOnce: AT_ONCE }, () => onGame?.(++games));
      await stop();
      const fault = playsOneGame ? undefined : running?.outOfStep(LIKE_A_CODE);
      if (fault) throw new SolverFailure(name, fault, []);
      return played;
    });
  }
  return { name, isStateful: options.stateful || playsOneGame, play };
}
