import { statSync } from "node:fs";
import { parse, resolve } from "node:path";
import { createInterface } from "node:readline";
import type { Readable } from "node:stream";
import { fileURLToPath } from "node:url";
import type { Assignment, Played } from "../../core/benchmark/own-games.js";
import { SolverFailure } from "../../core/benchmark/own-solver.js";
import type { Turn } from "../../core/noel/answer.js";
import { printable, UserError, whileCleaningUp } from "../terminal.js";
import { threadFile } from "../threads.js";
import type { Entrant } from "./entrant.js";
import { endingOf, START_UP_SECONDS, silenceFor } from "./entrant.js";
import { spawnFamily } from "./family.js";
import type { Heartbeat } from "./shared-progress.js";
import { HEARTBEAT_FD } from "./shared-progress.js";

export interface ModuleJob {
  readonly assignment: Assignment;
  readonly name: string;
  readonly path: string;
}

export type ModuleMessage = Played | Pick<SolverFailure, "reason" | "turns">;

/** No built-in solver's name has a dot or a slash. */
export const isPath = (text: string): boolean => /[/\\]|\.[a-z]+$/i.test(text);

const INTERPRETERS: Record<string, string> = {
  ".py": "python3 ",
  ".rb": "ruby ",
  ".sh": "sh ",
  ".java": "java ",
  ".php": "php ",
};

/** A question is heard of only at the next heartbeat. */
const HEARTBEAT_SLACK_SECONDS = 0.25;

/** A module runs in a process of its own, so that it can be stopped even in an endless loop or a blocking call. */
export function moduleEntrant(path: string): Entrant {
  const { name, ext } = parse(path);
  if (!/^(\.[cm]?[jt]s)?$/i.test(ext))
    throw new UserError(
      `${printable(path)} is not a JavaScript module. Run any other program with --solver-command "${INTERPRETERS[ext.toLowerCase()] ?? ""}${printable(path)}"`,
    );
  if (!statSync(path, { throwIfNoEntry: false })?.isFile()) throw new UserError(`there is no file ${printable(path)}`);
  return {
    name,
    flags: ["--solver", path],
    play(assignment, timeoutSeconds, onGames) {
      const { child, end } = spawnFamily(
        process.execPath,
        [...process.execArgv, fileURLToPath(threadFile("module-process"))],
        {
          // Standard output is for results, so the module's goes to standard error.
          stdio: ["ignore", 2, 2, "ipc", "pipe"],
          serialization: "advanced",
        },
      );
      let silence: NodeJS.Timeout | undefined;
      const played = new Promise<Played>((succeed, fail) => {
        let last: Heartbeat = { questions: 0, games: 0, turns: [] };
        const failWith = (reason: string, turns: readonly Turn[] = last.turns): void =>
          fail(new SolverFailure(name, reason, turns));
        function expectQuestion(hasStarted: boolean): void {
          clearTimeout(silence);
          const seconds = timeoutSeconds + (hasStarted ? HEARTBEAT_SLACK_SECONDS : START_UP_SECONDS);
          silence = setTimeout(() => failWith(silenceFor(timeoutSeconds, hasStarted)), 1000 * seconds).unref();
        }
        expectQuestion(false);
        const heartbeats = createInterface({ input: child.stdio[HEARTBEAT_FD] as Readable }).on("line", (line) => {
          const beat: Heartbeat = JSON.parse(line);
          if (beat.questions !== last.questions) expectQuestion(true);
          last = beat;
          onGames?.(beat.games);
        });
        heartbeats.on("error", () => undefined);
        child
          .on("message", (message: ModuleMessage) =>
            "columns" in message ? succeed(message) : failWith(message.reason, message.turns),
          )
          .on("error", (error) => failWith(`could not be started: ${String(error)}`))
          .on("close", (code, signal) => failWith(endingOf(code, signal)))
          .send({ assignment, name, path: resolve(path) } satisfies ModuleJob);
      });
      return whileCleaningUp(end, () => played).finally(() => clearTimeout(silence));
    },
  };
}
