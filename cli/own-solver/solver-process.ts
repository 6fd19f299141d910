import type { ChildProcessWithoutNullStreams } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { finished } from "node:stream/promises";
import { setTimeout as sleep } from "node:timers/promises";
import { type FailureKind, SolverFailure, type TimedReply } from "../../core/benchmark/own-solver.js";
import type { Turn } from "../../core/noel/answer.js";
import { reasonOf } from "../terminal.js";
import { explainExit, explainSilence, type Line } from "./causes.js";
import { type Protocol, readFailure } from "./protocols.js";
import { QuickWait } from "./quick-wait.js";

const LAST_WORDS_MS = 1000;
const LINES_SHOWN = 6;
const LONGEST_LINE_BYTES = 2 ** 20;

/** In seconds. */
export interface Timeouts {
  readonly solverTimeout: number;
  readonly startupTimeout: number;
}

export const DEFAULT_TIMEOUTS: Timeouts = { solverTimeout: 10, startupTimeout: 60 };

export const startUpSeconds = ({ solverTimeout, startupTimeout }: Timeouts): number =>
  Math.max(startupTimeout, solverTimeout);

/** A host counts processor time, but cannot see all of it, nor interrupt every call. This is the limit by the clock for those. */
const lastResortFor = (seconds: number): number => 30 + 10 * seconds;

interface Unanswered {
  readonly turns: readonly Turn[];
  readonly askedAt: number;
  succeed(reply: TimedReply): void;
  fail(failure: SolverFailure): void;
}

/** One running solver, which writes a code on a line for each question, in order. It times and watches it. */
export class SolverProcess {
  /** The last lines, for a program that plays one game. */
  dialogue: Line[] = [];
  private readonly ended: Promise<void>;
  private readonly silence: NodeJS.Timeout;
  private readonly startUp: NodeJS.Timeout;
  private readonly unanswered: Unanswered[] = [];
  private readonly wait = new QuickWait();
  private failure?: { reason: string; kind: FailureKind };
  private surplus?: string;
  private heardAt?: number;

  constructor(
    readonly child: ChildProcessWithoutNullStreams,
    private readonly name: string,
    private readonly protocol: Protocol,
    timeouts: Timeouts,
    isBusy: () => boolean | undefined,
    onSlowStart: () => void,
  ) {
    const { stdin, stdout, stderr } = child;
    let errors = "";
    stdin.on("error", () => undefined);
    stderr.on("data", (chunk: Buffer) => {
      errors = (errors + chunk).slice(-4000);
    });
    // Not "close", which a child of the solver's could put off for ever. Its last lines get a moment to arrive.
    this.ended = once(child, "exit").then(
      async ([code, signal]) => {
        await Promise.race([
          Promise.allSettled([finished(stdout), finished(stderr)]),
          sleep(LAST_WORDS_MS, undefined, { ref: false }),
        ]);
        this.failAll(explainExit(code, signal, errors, protocol));
      },
      (error: unknown) => this.failAll(`could not be started: ${reasonOf(error)}`, "load"),
    );

    const timeOut = (reason: string): void =>
      this.failAll(`${reason}. ${explainSilence(isBusy(), protocol, this.heardAt !== undefined)}`, "timeout");
    const byTheClock = (seconds: number): number => (protocol.isHosted ? lastResortFor(seconds) : seconds);
    const toStart = byTheClock(startUpSeconds(timeouts));
    const solverTimeout = byTheClock(timeouts.solverTimeout);
    this.startUp = setTimeout(
      () => timeOut(`gave no first guess in ${toStart} s (see --startup-timeout)`),
      1000 * toStart,
    );
    this.silence = setTimeout(() => {
      if (this.unanswered.length === 0) return;
      if (this.heardAt === undefined) onSlowStart();
      else timeOut(`was silent for ${solverTimeout} s (see --solver-timeout)`);
    }, 1000 * solverTimeout);

    let unended = 0;
    stdout.on("data", (chunk: Buffer) => {
      unended = chunk.includes("\n") ? 0 : unended + chunk.length;
      if (unended <= LONGEST_LINE_BYTES) return;
      this.failAll("wrote over 1 MB with no line end. It must write one code to a line");
      stdout.destroy();
    });
    createInterface({ input: stdout, crlfDelay: Infinity }).on("line", (line) => line.trim() && this.hear(line));
  }

  ask(question: string, turns: readonly Turn[]): Promise<TimedReply> {
    return new Promise((succeed, fail) => {
      const { stdin } = this.child;
      if (this.unanswered.length === 0) {
        this.silence.refresh();
        this.wait.begin();
      }
      this.unanswered.push({ turns, askedAt: performance.now(), succeed, fail });
      const failure = this.outOfStep() ?? this.failure?.reason;
      if (failure) return this.failAll(failure);
      // Questions that are asked together go out in one write.
      if (!stdin.writableCorked) {
        stdin.cork();
        process.nextTick(() => stdin.uncork());
      }
      stdin.write(question);
      if (question) this.note("read", question);
    });
  }

  /** Tells it that nothing more will come. Gives whether it then ended by itself in time. */
  finish(lastLine: string, waitMs: number): Promise<boolean> {
    this.child.stdin.end(lastLine);
    this.stopWatching();
    return Promise.race([this.ended.then(() => true), sleep(waitMs, false, { ref: false })]);
  }

  /** A line that nobody asked for means that the replies no longer match the questions. */
  outOfStep(counts = /./): string | undefined {
    if (this.surplus === undefined || !counts.test(this.surplus)) return undefined;
    return `wrote ${JSON.stringify(this.surplus)} unasked. It must write one line for each guess, and anything else to standard error`;
  }

  stopWatching(): void {
    for (const timer of [this.startUp, this.silence]) clearTimeout(timer);
  }

  private note(verb: Line["verb"], text: string): void {
    if (this.protocol.lastLine) this.dialogue = [...this.dialogue, { verb, text: text.trim() }].slice(-LINES_SHOWN);
  }

  private hear(reply: string): void {
    const reported = readFailure(reply);
    if (reported) this.failAll(reported.reason, reported.kind);
    if (this.failure) return;
    this.note("printed", reply);
    const asked = this.unanswered.shift();
    const now = performance.now();
    this.wait.end();
    // The first reply had to wait for the solver to start.
    if (asked) asked.succeed({ reply, ms: this.heardAt && now - Math.max(asked.askedAt, this.heardAt) });
    else this.surplus ??= reply.slice(0, 80);
    this.heardAt = now;
    clearTimeout(this.startUp);
    this.silence.refresh();
  }

  /** The first cause is the one that counts. */
  private failAll(reason: string, kind: FailureKind = "game"): void {
    this.failure ??= { reason, kind };
    for (const { turns, fail } of this.unanswered.splice(0))
      fail(new SolverFailure(this.name, this.failure.reason, turns, this.failure));
  }
}
