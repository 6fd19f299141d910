import { handIn, notebookOf, zipOf } from "./hand-ins.js";

// A made-up class, laid out as Moodle's download is.

/** Each strategy in Python, and as the function that gives its true mean. */
const STRATEGIES = {
  lowest: ["candidates[0]", ({ candidates }) => candidates[0]],
  middle: ["candidates[len(candidates) // 2]", ({ candidates }) => candidates[candidates.length >> 1]],
  highest: ["candidates[-1]", ({ candidates }) => candidates.at(-1)],
};
export const solverFor = (strategy) => STRATEGIES[strategy][1];

export const defining = (...lines) => `def guess(turns, candidates):\n${lines.map((line) => `    ${line}\n`).join("")}`;
export const [LOWEST, MIDDLE, HIGHEST] = Object.values(STRATEGIES).map(([pick]) => defining(`return ${pick}`));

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
  "Has a final version": [
    "middle",
    { "solver.py": LOWEST, "solver_v2_final.py": MIDDLE, "broken.py": defining("1 / 0") },
  ],
  "In a notebook": [
    "middle",
    { "tp.ipynb": notebookOf("%matplotlib inline\n!pip list", LOWEST, MIDDLE, "guess([], ['1'])") },
  ],
  "In a zip": ["highest", { "tp.zip": zipOf({ "tp/in.zip": zipOf({ "été.py": HIGHEST }), "../../out.py": MIDDLE }) }],
  "From Notepad": ["middle", { "solver.py.txt": MIDDLE }],
  "Waits for Enter": ["lowest", { "a.py": `${LOWEST}input("Press Enter")` }],
  Exits: ["middle", { "a.py": `${MIDDLE}exit()` }],
  "Thinks for a while": [
    "lowest",
    {
      "a.py": `import time\n${defining("while len(turns) == 1 and time.process_time() < 1.5: pass", "return candidates[0]")}`,
    },
  ],
  "Pickles a dataclass": [
    "highest",
    {
      "a.py": `from __future__ import annotations\nimport dataclasses, pickle\nclass Pick(str): pass\n${defining(
        "@dataclasses.dataclass",
        "class Box:",
        "    code: str",
        "return Box(pickle.loads(pickle.dumps(Pick(candidates[-1])))).code",
      )}`,
    },
  ],
  "Has workers": [
    "middle",
    {
      "solver.v2.py": `import functools, multiprocessing\ndef half(n): return n // 2\n@functools.lru_cache\ndef pool(): return multiprocessing.get_context("spawn").Pool(1)\n${defining(
        "return candidates[pool().apply(half, [len(candidates)])]",
      )}`,
    },
  ],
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
    { "a.py": defining("return candidates[0] if len(turns) < 8 else turns[99]") },
  ],
  Stubborn: ["failed", /^made 100 guesses without finding/, { "a.py": defining('return "000"') }],
  "Asks the user": ["failed", /^calls input\(\) at line 3 of a\.py/, { "a.py": `${LOWEST}input("Ready?")\n${MIDDLE}` }],
  "Counts its games": [
    "failed",
    /^crashed with ZeroDivisionError.* line 5 of a\.py\. That was game 23\. It plays this game well alone/,
    { "a.py": `games = 0\n${defining("global games", "games += not turns", "return candidates[0 // (23 - games)]")}` },
  ],
  "Slips in a cell": [
    "failed",
    /at line 2 of cell 2 of tp\.ipynb$/,
    { "tp.ipynb": notebookOf("x = 1", defining("return y")) },
  ],
  Misnamed: ["failed", /^defines no function guess/, { "a.py": LOWEST.replace("guess", "deviner") }],
  Greedy: ["failed", /^ran out of memory at line 2/, { "a.py": defining("return [0] * 10**9") }],
  "Only a report": ["missing", /nothing to run.*rapport\.txt, tp\.7z/, { "rapport.txt": "echo 000", "tp.7z": "7z" }],
  "Broken zip": ["failed", /nothing to run: tp\.zip cannot be unpacked/, { "tp.zip": "PK" }],
  "Huge zip": [
    "failed",
    /tp\.zip cannot be unpacked: it unpacks to over 50 MB/,
    { "tp.zip": zipOf({ "a.py": Buffer.alloc(51e6) }) },
  ],
  "Deep zip": [
    "failed",
    /it lies inside 3 other zips/,
    { "1.zip": zipOf({ "2.zip": zipOf({ "3.zip": zipOf({ "4.zip": zipOf({ "a.py": LOWEST }) }) }) }) },
  ],
};

export function handInClass(folder, pupils = { ...CORRECT, ...BROKEN }) {
  for (const [i, [pupil, row]] of Object.entries(pupils).entries())
    for (const [name, text] of Object.entries(row.at(-1)))
      handIn(folder, `${pupil}_${480 + i}_assignsubmission_file_/${name}`, text);
  handIn(folder, "__MACOSX/._x.py", "\0");
  handIn(folder, "notes.txt", "echo 000");
}
