import { type ChildProcess, type ExecFileOptions, execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

// Typed, since bench/ uses it too.

export const ROOT = process.cwd();
export const MAIN = join(ROOT, "dist/cli/main.js");

const folders: string[] = [];
const children = new Set<ChildProcess>();

/** Ends the servers that this process started, and removes its folders. */
export function cleanUp(): void {
  for (const child of children) child.kill("SIGKILL");
  for (const folder of folders.splice(0)) rmSync(folder, { recursive: true, force: true, maxRetries: 5 });
}
process.once("exit", cleanUp);

export function scratchFolder(): string {
  return folders[folders.push(mkdtempSync(join(tmpdir(), "marbles-noel-"))) - 1];
}

export interface Finished {
  readonly code: number | string | undefined;
  readonly stdout: string;
  readonly stderr: string;
}

export const run = (file: string, args: string[], options?: ExecFileOptions): Promise<Finished> =>
  new Promise((resolve) => {
    execFile(file, args, { maxBuffer: 2 ** 26, ...options, encoding: "utf8" }, (error, stdout, stderr) =>
      resolve({ code: error ? (error.code ?? error.signal) : 0, stdout, stderr }),
    );
  });

export const marblesNoel = (...args: string[]): Promise<Finished> => run(process.execPath, [MAIN, ...args]);

export const marblesNoelIn = (cwd: string, ...args: string[]): Promise<Finished> =>
  run(process.execPath, [MAIN, ...args], { cwd });

/** The built command's server, in a process of its own. Started again, it has the same port and data. */
export class ServerProcess {
  origin = "";
  port = "0";
  output = "";
  pid?: number;
  dateShift = 0;
  private shiftFile?: string;
  /** Gives the exit code. */
  stop: (signal?: NodeJS.Signals) => Promise<number | null> = async () => null;

  constructor(
    private readonly flags: string[],
    private readonly main = MAIN,
    readonly data = scratchFolder(),
  ) {}

  /** Moves the date that the server sees. The first call must come before a start. */
  shiftDate(seconds: number): this {
    this.shiftFile ??= join(scratchFolder(), "shift");
    this.dateShift += 1000 * seconds;
    writeFileSync(`${this.shiftFile}.new`, String(this.dateShift));
    renameSync(`${this.shiftFile}.new`, this.shiftFile);
    return this;
  }

  readonly start = async (): Promise<this> => {
    const preload = this.shiftFile ? ["--import", "./test/support/shifted-date.mjs"] : [];
    const args = [...preload, this.main, "serve", "--port", this.port, "--data", this.data, ...this.flags];
    const child = spawn(process.execPath, args, { env: { ...process.env, DATE_SHIFT_FILE: this.shiftFile } });
    children.add(child);
    const exited = once(child, "exit").finally(() => children.delete(child));
    const announced = new Promise<string>((resolve) => {
      for (const stream of [child.stdout, child.stderr]) {
        stream.setEncoding("utf8").on("data", (text: string) => {
          this.output += text;
          for (const [, origin] of text.matchAll(/ is at (\S+)/g)) resolve(origin);
        });
      }
    });
    const origin = await Promise.race([announced, exited.then(() => undefined)]);
    if (!origin) throw new Error(`The server did not start: ${this.output}`);
    this.stop = async (signal = "SIGTERM") => {
      child.kill(signal);
      return (await exited)[0];
    };
    return Object.assign(this, { origin, port: new URL(origin).port, pid: child.pid });
  };

  /** By `kill -9`. */
  restart(): Promise<this> {
    return this.stop("SIGKILL").then(this.start);
  }
}

export const startServer = (flags: string[] = [], { main = MAIN } = {}): Promise<ServerProcess> =>
  new ServerProcess(flags, main).start();
