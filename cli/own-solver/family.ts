import type { ChildProcess, SpawnOptions } from "node:child_process";
import { spawn, spawnSync } from "node:child_process";
import { randomUUID } from "node:crypto";

const MARK = "MARBLES_NOEL_SOLVER";

function kill(pid: number): void {
  try {
    process.kill(pid, "SIGKILL");
  } catch {
    // It has already gone.
  }
}

/**
 * A process and all that it starts. They share a process group, and one that leaves the group or loses its parent is
 * still known by a mark in the environment that it inherits.
 */
export function spawnFamily(
  command: string,
  args: string[],
  options: SpawnOptions,
): { child: ChildProcess; end(): void } {
  const mark = randomUUID();
  const isWindows = process.platform === "win32";
  const child = spawn(command, args, { ...options, detached: !isWindows, env: { ...process.env, [MARK]: mark } });
  function end(): void {
    if (!child.pid) return;
    if (isWindows) spawnSync("taskkill", ["/T", "/F", "/PID", String(child.pid)]);
    else {
      kill(-child.pid);
      const { stdout } = spawnSync("ps", ["xeww", "-o", "pid=,args="], { encoding: "utf8", maxBuffer: 2 ** 28 });
      for (const line of stdout?.split("\n") ?? [])
        if (line.includes(`${MARK}=${mark}`)) kill(Number.parseInt(line, 10));
    }
    for (const stream of child.stdio) stream?.destroy();
  }
  return { child, end };
}
