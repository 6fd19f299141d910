import { execFileSync, spawnSync } from "node:child_process";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";

import { zipSync } from "fflate";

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

export const zipOf = (files) =>
  zipSync(Object.fromEntries(Object.entries(files).map(([name, text]) => [name, Buffer.from(text)])), { level: 1 });

export const notebookOf = (...cells) =>
  JSON.stringify({
    cells: [
      { cell_type: "markdown", source: ["def guess(): not code"] },
      ...cells.map((code) => ({ cell_type: "code", source: code.split(/(?<=\n)/) })),
    ],
  });

/** The processes that were started as solvers with this temporary folder, and still run. */
export const survivorsIn = (folder) =>
  spawnSync("ps", ["xeww", "-o", "stat=,args="], { encoding: "utf8" })
    .stdout.split("\n")
    .filter((line) => !line.startsWith("Z") && line.includes("MARBLES_NOEL_SOLVER=") && line.includes(folder));
