import { once } from "node:events";
import { createInterface } from "node:readline";
import type { Readable, Writable } from "node:stream";
import { finished } from "node:stream/promises";
import { setTimeout as sleep } from "node:timers/promises";
import { playOwnSolver } from "../../core/benchmark/own-games.js";
import type { Asker, TimedReply } from "../../core/benchmark/own-solver.js";
import { SolverFailure } from "../../core/benchmark/own-solver.js";
import type { Turn } from "../../core/noel/answer.js";
import { printable, whileCleaningUp } from "../terminal.js";
import type { Entrant } from "./entrant.js";
import { endingOf, START_UP_SECONDS, silenceFor } from "./entrant.js";
import { spawnFamily } from "./family.js";

/** Questions are sent ahead of their replies, so that neither side waits for the other. */
const AT_ONCE = 256;
const TIME_TO_EXIT_MS = 1000;
const LONGEST_LINE_BYTES = 2 ** 20;
const ADVICE = "It must end each reply with a line end, and flush its output";

interface Unanswered {
  readonly turns: readonly Turn[];
  readonly askedAt: number;
  succeed(reply: TimedReply): void;
  fail(failure: SolverFailure): void;
}

/** A program that reads a question to a line and writes a code to a line, in the same order. */
class Program implements Asker {
  readonly atOnce = AT_ONCE;
  readonly end: () => void;
  private readonly input: Writable;
  private readonly closed: Promise<unknown>;
  private readonly silence: NodeJS.Timeout;
  private readonly startUp: NodeJS.Timeout;
  private readonly unanswered: Unanswered[] = [];
  private failure?: string;
  private surplus?: string;
  private heardAt?: number;

  constructor(
    private readonly command: string,
    timeoutSeconds: number,
  ) {
    const { child, end } = spawnFamily(command, [], { shell: true, stdio: ["pipe", "pipe", "inherit"] });
    const output = child.stdout as Readable;
    this.input = (child.stdin as Writable).on("error", () => undefined);
    // Not "close", which a child of the program's could put off for ever. Its last replies get a moment to arrive.
    this.closed = once(child, "exit").then(
      async ([code, signal]) => {
        await Promise.race([
          finished(output).catch(() => undefined),
          sleep(TIME_TO_EXIT_MS, undefined, { ref: false }),
        ]);
        this.failAll(endingOf(code, signal));
      },
      (error: unknown) => this.failAll(`could not be started: ${String(error)}`),
    );
    const giveUp = (hasStarted: boolean): void => this.failAll(`${silenceFor(timeoutSeconds, hasStarted)}. ${ADVICE}`);
    this.startUp = setTimeout(() => giveUp(false), 1000 * (START_UP_SECONDS + timeoutSeconds));
    this.silence = setTimeout(() => {
      if (this.heardAt !== undefined) giveUp(true);
      else console.error(`Waiting up to ${START_UP_SECONDS} s more for ${printable(command)} to start. ${ADVICE}.`);
    }, 1000 * timeoutSeconds);
    this.end = (): void => {
      for (const timer of [this.startUp, this.silence]) clearTimeout(timer);
      end();
    };
    let unended = 0;
    output.on("data", (chunk: Buffer) => {
      unended = chunk.includes("\n") ? 0 : unended + chunk.length;
      if (unended <= LONGEST_LINE_BYTES) return;
      this.failAll("wrote over 1 MB with no line end. It must write one code to a line");
      output.destroy();
    });
    createInterface({ input: output, crlfDelay: Infinity }).on("line", (line) => this.hear(line));
  }

  readonly ask: Asker["ask"] = ({ length, base, turns, list }) =>
    new Promise((succeed, fail) => {
      const stdin = this.input;
      const line = `${JSON.stringify({ length, base, turns, candidates: list() })}\n`;
      if (this.unanswered.length === 0) this.silence.refresh();
      this.unanswered.push({ turns, askedAt: performance.now(), succeed, fail });
      if (this.failure) return this.failAll(this.failure);
      if (!stdin.writableCorked) {
        stdin.cork();
        process.nextTick(() => stdin.uncork());
      }
      stdin.write(line);
    });

  /** A line too many means that the replies were out of step with the questions. */
  async finish(): Promise<void> {
    this.input.end();
    await Promise.race([this.closed, sleep(TIME_TO_EXIT_MS, undefined, { ref: false })]);
    if (this.surplus === undefined) return;
    const reason = `wrote ${JSON.stringify(this.surplus.slice(0, 80))} unasked. It must write one line for each question, and anything else to standard error`;
    throw new SolverFailure(this.command, reason, []);
  }

  private hear(reply: string): void {
    const asked = this.unanswered.shift();
    const now = performance.now();
    // The first reply had to wait for the program to start.
    if (asked) asked.succeed({ reply, ms: this.heardAt && now - Math.max(asked.askedAt, this.heardAt) });
    else if (/^[\d\s"]*\d[\d\s"]*$/.test(reply.slice(0, 40))) this.surplus ??= reply;
    this.heardAt = now;
    clearTimeout(this.startUp);
    this.silence.refresh();
  }

  private failAll(reason: string): void {
    this.failure ??= reason;
    for (const { turns, fail } of this.unanswered.splice(0)) fail(new SolverFailure(this.command, this.failure, turns));
  }
}

export const programEntrant = (command: string): Entrant => ({
  name: command,
  flags: ["--solver-command", command],
  play(assignment, timeoutSeconds, onGames) {
    const program = new Program(command, timeoutSeconds);
    let games = 0;
    return whileCleaningUp(program.end, async () => {
      const played = await playOwnSolver(assignment, command, program, () => ++games % 64 === 0 && onGames?.(games));
      await program.finish();
      return played;
    });
  },
});
