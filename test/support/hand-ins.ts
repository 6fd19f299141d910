import { execFileSync, spawnSync } from "node:child_process";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";

export const hasTools =
  Boolean(process.env.NEEDS_EVERY_TOOL) ||
  ["cc", "python3"].every((tool) => spawnSync(tool, ["--version"]).status === 0);

export const C_STARTER = readFileSync("examples/plain.c", "utf8");

export function handIn(folder, name, text) {
  const path = join(folder, name);
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, text, { mode: name.endsWith(".sh") ? 0o755 : 0o644 });
  if (name.endsWith(".c")) execFileSync("cc", ["-o", path.slice(0, -2), path]);
  if (name.endsWith(".pas")) execFileSync("fpc", [path]);
  return path.replace(/\.(c|pas)$/, "");
}

/** On the plain protocol, and with no flush. */
export const python = (pick) => `import itertools, os, random
pool = ["".join(d) for d in itertools.product("0123456789"[:int(os.environ["NOEL_BASE"])], repeat=int(os.environ["NOEL_LENGTH"]))]
while True:
    guess = ${pick}
    print(guess)
    answer = tuple(map(int, input().split()))
    if answer == (0, 0):
        break
    pool = [c for c in pool if (sum(g < s for g, s in zip(guess, c)), sum(g > s for g, s in zip(guess, c))) == answer]
`;

const module = (pick) => `export default ({ candidates: c }) => ${pick};`;

export const WORKING = {
  "Dupont, Zoé.mjs": module("c[0]"),
  "=1+1.mjs": module("c.at(-1)"),
  "best.mjs": module("c[c.length >> 1]"),
  "dice.mjs": module("c[Math.floor(Math.random() * c.length)]"),
  "async.mjs": module("Promise.resolve(c[c.length >> 2])"),
  "common.js": "module.exports = (q) => q.candidates[0];",
  "modern.js": module("c[c.length >> 3]"),
  "counter.mjs": "let n; export default ({ turns, candidates: c }) => c[(n = turns.length ? n + 1 : 0) % c.length];",
  "ana/solver.py": python("pool[0]"),
  "bo/solver.py": python("pool[len(pool) // 2]"),
  "last.py": python("pool[-1]"),
  "random pick.py": python("random.choice(pool)"),
  "spaced.py": python('" ".join(pool[0])').replace(
    "zip(guess, c)), sum(g > s for g, s in zip(guess",
    "zip(guess[::2], c)), sum(g > s for g, s in zip(guess[::2]",
  ),
  "blank lines.py": python("pool[0]").replace("print(guess)", 'print(guess, end="\\r\\n\\r\\n")'),
  "cy/main.py": python("pool[len(pool) // 3]"),
  "starter/solver.c": C_STARTER,
  "chatty/game.c": C_STARTER.replace("fflush(stdout);", 'fflush(stdout); fputs("thinking\\n", stderr);'),
  "boasts/solver.c": C_STARTER.replace("  return 0;\n}\n", '  puts("Found!");\n  return 0;\n}\n'),
  "lingers/solver.c": C_STARTER.replace("  return 0;\n}\n", "  for (;;);\n}\n"),
  "shell.sh": '#!/bin/sh\nsleep 600 &\nexec "$(dirname "$0")/starter/solver"\n',
};

/** Each with what its row must say. */
export const BROKEN = {
  "throws.mjs": [module("c.nothing.length"), /crashed with TypeError.* at throws\.mjs:1/],
  "typo.js": ["export default (", /could not be loaded: SyntaxError/],
  "stubborn.mjs": [module('"000"'), /made 100 guesses/],
  "divides.py": [python("pool[1 // 0]"), /ZeroDivisionError.* at line 4/],
  "prompts.py": [python("pool[0]").replace("print(guess)", 'print("My guess:", guess)'), /replied "My guess: 000"/],
  "reads first.py": ["input()", /no first guess.*It is idle.*--protocol json/],
  "no flush/solver.c": [C_STARTER.replace("fflush(stdout);", ""), /no first guess.*It is idle.*flushed/],
  "loops/solver.c": [C_STARTER.replace("code++;", ";"), /silent for.*endless loop/],
  "segfault/solver.c": [C_STARTER.replace("guess[turns] = code;", "*(volatile int *)0 = 1;"), /ended by SIGSEGV/],
  "quits.sh": ["#!/bin/sh\necho 000\n", /exited with code 0/],
};

/** The processes that were started from a folder and still run. */
export const survivorsIn = (folder) =>
  spawnSync("ps", ["xeww", "-o", "stat=,args="], { encoding: "utf8" })
    .stdout.split("\n")
    .filter((line) => !line.startsWith("Z") && line.includes("MARBLES_NOEL_SOLVER=") && line.includes(folder));
