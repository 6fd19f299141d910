import { spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { setTimeout as sleep } from "node:timers/promises";
import { type Asker, playOwnSolver, SolverFailure, type TimedReply } from "../../../core/benchmark/own-solver.js";
import type { Turn } from "../../../core/noel/answer.js";
import { whileCleaningUp } from "../../terminal.js";
import { type Entrant, silenceFor } from "./entrant.js";

/** Questions are sent ahead of their replies, so that neither side waits for the other. */
const AT_ONCE = 256;
const TIME_TO_EXIT_MS = 1000;

interface Unanswered {
  readonly turns: readonly Turn[];
  readonly askedAt: number;
  succeed(reply: TimedReply): void;
  fail(failure: SolverFailure): void;
}

/** A program that reads a question to a line and writes a code to a line, in the same order. */
class Program implements Asker {
  readonly atOnce = AT_ONCE;
  private readonly child;
  private readonly closed: Promise<unknown>;
  private readonly silence: NodeJS.Timeout;
  private readonly unanswered: Unanswered[] = [];
  private failure?: string;
  private surplus?: string;
  private heardAt = 0;

  constructor(
    private readonly command: string,
    timeoutSeconds: number,
  ) {
    // In a process group of its own, so that whatever the shell starts can be ended with it.
    this.child = spawn(command, {
      shell: true,
      detached: process.platform !== "win32",
      stdio: ["pipe", "pipe", "inherit"],
    });
    this.child.stdin.on("error", () => undefined);
    this.closed = once(this.child, "close").then(
      ([code, signal]) => this.failAll(signal ? `was ended by ${signal}` : `exited with code ${code}`),
      (error: unknown) => this.failAll(`could not be started: ${String(error)}`),
    );
    const advice = ". It must flush its output after each line";
    this.silence = setTimeout(() => this.failAll(silenceFor(timeoutSeconds) + advice), 1000 * timeoutSeconds);
    createInterface({ input: this.child.stdout, crlfDelay: Infinity }).on("line", (line) => this.hear(line));
  }

  readonly ask: Asker["ask"] = (question) =>
    new Promise((succeed, fail) => {
      const { stdin } = this.child;
      if (this.unanswered.length === 0) this.silence.refresh();
      this.unanswered.push({ turns: question.turns, askedAt: performance.now(), succeed, fail });
      if (this.failure) return this.failAll(this.failure);
      if (!stdin.writableCorked) {
        stdin.cork();
        process.nextTick(() => stdin.uncork());
      }
      stdin.write(`${JSON.stringify(question)}\n`);
    });

  /** A line too many means that the replies were out of step with the questions. */
  async finish(): Promise<void> {
    this.child.stdin.end();
    await Promise.race([this.closed, sleep(TIME_TO_EXIT_MS, undefined, { ref: false })]);
    if (this.surplus === undefined) return;
    const reason = `wrote ${JSON.stringify(this.surplus.slice(0, 80))} unasked. It must write one line for each question, and anything else to standard error`;
    throw new SolverFailure(this.command, reason, []);
  }

  readonly kill = (): void => {
    clearTimeout(this.silence);
    try {
      if (this.child.pid) process.kill(process.platform === "win32" ? this.child.pid : -this.child.pid, "SIGKILL");
    } catch {
      // It has already gone.
    }
  };

  private hear(reply: string): void {
    const asked = this.unanswered.shift();
    const now = performance.now();
    if (asked) asked.succeed({ reply, ms: now - Math.max(asked.askedAt, this.heardAt) });
    else if (/^[\d\s"]*\d[\d\s"]*$/.test(reply.slice(0, 40))) this.surplus ??= reply;
    this.heardAt = now;
    this.silence.refresh();
  }

  private failAll(reason: string): void {
    this.failure ??= reason;
    for (const { turns, fail } of this.unanswered.splice(0)) fail(new SolverFailure(this.command, this.failure, turns));
  }
}

export const programEntrant = (command: string): Entrant => ({
  name: command,
  play(plan, timeoutSeconds, onGames) {
    const program = new Program(command, timeoutSeconds);
    let games = 0;
    return whileCleaningUp(program.kill, async () => {
      const columns = await playOwnSolver(plan, command, program, () => ++games % 64 === 0 && onGames(games));
      await program.finish();
      return columns;
    });
  },
});
