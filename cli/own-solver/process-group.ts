import {
  type ChildProcessWithoutNullStreams,
  type SpawnOptionsWithoutStdio,
  spawn,
  spawnSync,
} from "node:child_process";
import { randomUUID } from "node:crypto";

const MARK = "MARBLES_NOEL_SOLVER";
const IS_WINDOWS = process.platform === "win32";

function kill(pid: number): void {
  try {
    process.kill(pid, "SIGKILL");
  } catch {
    // It has already gone.
  }
}

/** Windows soon gives an ended process's id to another, so only one that still runs is named. */
function endTree(child: ChildProcessWithoutNullStreams): void {
  if (!child.pid || child.exitCode !== null || child.signalCode !== null) return;
  spawnSync("taskkill", ["/T", "/F", "/PID", String(child.pid)]);
  child.kill("SIGKILL");
}

/**
 * A solver's processes and all that they start. Each leads a group of the system's, and one that leaves its group or loses its
 * parent is still known by a mark in the environment that it inherits.
 */
export class ProcessGroup {
  private readonly mark = randomUUID();
  private readonly children = new Set<ChildProcessWithoutNullStreams>();

  start(command: string, args: readonly string[], options: SpawnOptionsWithoutStdio): ChildProcessWithoutNullStreams {
    const child = spawn(command, args, {
      ...options,
      detached: !IS_WINDOWS,
      env: { ...options.env, [MARK]: this.mark },
    });
    this.children.add(child);
    return child;
  }

  end(child: ChildProcessWithoutNullStreams): void {
    if (!this.children.delete(child)) return;
    if (IS_WINDOWS) endTree(child);
    else if (child.pid) kill(-child.pid);
    for (const stream of child.stdio) stream?.destroy();
  }

  readonly endAll = (): void => {
    for (const child of this.children) this.end(child);
    for (const { pid } of this.members()) kill(pid);
  };

  /** Whether any of the processes is using the processor. Undefined on a system that does not say. */
  isBusy(): boolean | undefined {
    const members = this.members();
    return members.length > 0 ? members.some(({ state }) => state.startsWith("R")) : undefined;
  }

  private members(): { pid: number; state: string }[] {
    const { stdout } = spawnSync("ps", ["xeww", "-o", "pid=,stat=,args="], { encoding: "utf8", maxBuffer: 2 ** 28 });
    return (stdout?.split("\n") ?? [])
      .filter((line) => line.includes(`${MARK}=${this.mark}`))
      .map((line) => {
        const [pid, state] = line.trim().split(/\s+/);
        return { pid: Number(pid), state };
      });
  }
}
