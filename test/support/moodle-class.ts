import { handIn } from "./hand-ins.js";

// A made-up class of 30, laid out as Moodle's download is.

/** Each strategy in Python, and as the function that gives its true mean. */
const STRATEGIES = {
  lowest: ["candidates[0]", ({ candidates }) => candidates[0]],
  middle: ["candidates[len(candidates) // 2]", ({ candidates }) => candidates[candidates.length >> 1]],
  highest: ["candidates[-1]", ({ candidates }) => candidates.at(-1)],
};
export const solverFor = (strategy) => STRATEGIES[strategy][1];

const defining = (...lines) => `def guess(turns, candidates):\n${lines.map((line) => `    ${line}\n`).join("")}`;
const [LOWEST, MIDDLE, HIGHEST] = Object.values(STRATEGIES).map(([pick]) => defining(`return ${pick}`));

/** Each pupil's strategy, and files. */
export const CORRECT = {
  "Ana Bell": ["lowest", { "solver.py": LOWEST, "notes.txt": "exit 1" }],
  "007": ["middle", { "tp3.py": MIDDLE }],
  "=1+1": ["highest", { "Mon programme.PY": HIGHEST }],
  "Dupont, Zoé": ["middle", { "noël.py": `\ufeffprint("Joyeux Noël ☃")\r\n${MIDDLE.replaceAll("\n", "\r\n")}` }],
  "Prints numbers": ["lowest", { "a.py": defining('print(candidates[-1], end="")', "return candidates[0]") }],
  "Prints below Python": [
    "lowest",
    { "a.py": `import os\n${defining('os.write(1, b"999\\n")', "return candidates[0]")}` },
  ],
  "Has a helper": [
    "middle",
    {
      "jeu.py": `from outils import half\n${defining("return half(candidates)")}`,
      "outils.py": "half = lambda c: c[len(c) // 2]",
    },
  ],
  "Has a driver": [
    "highest",
    { "main.py": "from strategy import guess\nprint(guess([], input()))", "strategy.py": HIGHEST },
  ],
  "Has a draft": ["middle", { "solver.py": MIDDLE, "solver_old.py": LOWEST }],
  Nested: ["middle", { "TP 3/src/jeu/solver.py": MIDDLE, "TP 3/rapport.pdf": "%PDF" }],
  "From a Mac": ["lowest", { "tp/tp.py": LOWEST, "__MACOSX/tp/._tp.py": "\0\x05", "tp/.DS_Store": "\0" }],
  "Returns a number": ["lowest", { "a.py": defining("return int(candidates[0])") }],
  "Returns digits": ["highest", { "a.py": defining("return [int(digit) for digit in candidates[-1]]") }],
  "Empties the list": ["highest", { "a.py": defining("last = candidates.pop()", "candidates.clear()", "return last") }],
  "Reads a file": [
    "middle",
    { "a.py": defining('return candidates[len(candidates) // int(open("n.txt").read())]'), "n.txt": "2" },
  ],
  "Tries it out": ["lowest", { "a.py": `${LOWEST}if __name__ == "__main__":\n    print(guess([], input("Codes? ")))` }],
  "Named random": ["highest", { "random.py": `import random\n${defining("return random.choice(candidates[-1:])")}` }],
  Remembers: [
    "lowest",
    {
      "a.py": defining(
        "global pool",
        "if not turns:",
        "    pool = candidates",
        "for code, small, large in turns[-1:]:",
        "    pool = [c for c in pool if sum(map(str.__lt__, code, c)) == small and sum(map(str.__gt__, code, c)) == large]",
        "return pool[0]",
      ),
    },
  ],
  "Looks for keys": [
    "lowest",
    { "a.py": `import os\n${defining('return os.environ.get("CHAT_API_KEY", candidates[0])')}` },
  ],
  JavaScript: [
    "middle",
    {
      "a.mjs":
        'import process from "node:process";\nexport default ({ candidates: c }) => (process.stdout.write("1\\n"), c[c.length >> 1]);',
    },
  ],
};

/** Each pupil's status, cause, and files. */
export const BROKEN = {
  Typo: [
    "failed",
    /^could not be loaded: SyntaxError.* at line 1 of a\.py$/,
    { "a.py": "def guess(turns, candidates)\n" },
  ],
  "Forgot return": ["failed", /^returned None.*return may be missing/, { "a.py": defining("candidates[0]") }],
  "Fails late": [
    "failed",
    /^crashed with IndexError.* at line 2 of a\.py$/,
    { "a.py": defining("return candidates[0] if len(turns) < 10 else turns[99]") },
  ],
  Stubborn: ["failed", /^made 100 guesses without finding/, { "a.py": defining('return "000"') }],
  Loops: ["failed", /silent for.*endless loop/, { "a.py": defining("while turns: pass", "return 0") }],
  "Asks the user": ["failed", /^calls input\(\) at line 3 of a\.py/, { "a.py": `${LOWEST}input("Ready?")` }],
  Misnamed: ["failed", /^defines no function guess/, { "a.py": LOWEST.replace("guess", "deviner") }],
  Greedy: ["failed", /^ran out of memory at line 2/, { "a.py": defining("return [0] * 10**9") }],
  Undecided: ["failed", /several programs: a\.py, b\.py/, { "a.py": LOWEST, "b.py": MIDDLE }],
  "Only a report": ["missing", /nothing to run.*rapport\.txt, tp\.zip/, { "rapport.txt": "echo 000", "tp.zip": "PK" }],
};

export function handInClass(folder) {
  for (const [i, [pupil, row]] of Object.entries({ ...CORRECT, ...BROKEN }).entries())
    for (const [name, text] of Object.entries(row.at(-1)))
      handIn(folder, `${pupil}_${480 + i}_assignsubmission_file_/${name}`, text);
  handIn(folder, "__MACOSX/._x.py", "\0");
  handIn(folder, "notes.txt", "echo 000");
}
