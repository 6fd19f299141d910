import { execFileSync, spawnSync } from "node:child_process";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";

export const hasTools =
  Boolean(process.env.NEEDS_EVERY_TOOL) ||
  ["cc", "python3"].every((tool) => spawnSync(tool, ["--version"]).status === 0);

export const C_STARTER = readFileSync("examples/plain.c", "utf8");
export const PYTHON_STARTER = readFileSync("examples/plain.py", "utf8");

/** Every file is executable, as on a USB key. */
export function handIn(folder, name, text) {
  const path = join(folder, name);
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, text, { mode: 0o755 });
  if (name.endsWith(".c")) execFileSync("cc", ["-o", path.slice(0, -2), path]);
  if (name.endsWith(".pas")) execFileSync("fpc", [path]);
  return path.replace(/\.(c|pas)$/, "");
}

/** The processes that were started as solvers with this temporary folder, and still run. */
export const survivorsIn = (folder) =>
  spawnSync("ps", ["xeww", "-o", "stat=,args="], { encoding: "utf8" })
    .stdout.split("\n")
    .filter((line) => !line.startsWith("Z") && line.includes("MARBLES_NOEL_SOLVER=") && line.includes(folder));
