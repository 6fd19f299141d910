import { execFileSync, spawnSync } from "node:child_process";
import { existsSync, symlinkSync } from "node:fs";
import { delimiter, join } from "node:path";
import { describe, expect, test } from "vitest";
import { benchmark } from "../../core/index.js";
import { MAIN, marblesNoel, run, scratchFolder } from "../support/command.js";
import { releaseTest } from "../support/depth.js";
import { handIn, hasTools } from "../support/hand-ins.js";
import { folderOf, mark, replayed, whileBusy } from "../support/marking.js";
import { defining, LOWEST, MIDDLE } from "../support/moodle-class.js";

const pythonWithNumpy = ["python3", "/usr/bin/python3"].find(
  (python) => spawnSync(python, ["-c", "import numpy"]).status === 0,
);

/** A folder for the PATH in which this Python has that name. */
function pathWith(name, python = "python3") {
  const folder = scratchFolder();
  symlinkSync(execFileSync(python, ["-c", "import sys; print(sys.executable, end='')"]), join(folder, name));
  return folder;
}

describe.runIf(hasTools)("a mark", () => {
  test("is warned of if the pupil has learnt the secrets, and by default the secrets are fresh", async () => {
    const secrets = (await benchmark.run({ solvers: ["best"], games: 50, seed: "1" }))
      .rows()
      .map(({ secret }) => secret);
    const folder = folderOf({
      "cheat.py": defining(
        `known = [code for code in ${JSON.stringify(secrets)} if code in candidates]`,
        "return (known or candidates)[0]",
      ),
      "honest.py": MIDDLE,
    });
    const { rows, stdout } = await mark(folder, "--protocol function --games 50");
    expect([rows.cheat.warning, rows.honest.warning]).toEqual([expect.stringMatching(/^Too good to be honest/), ""]);
    expect(stdout).toContain("! cheat: Too good");

    const fresh = () => marblesNoel("bench", "--folder", folder, "--protocol", "function", "--games", "5", "--json");
    const [first, second] = (await Promise.all([fresh(), fresh()])).map(({ stdout }) => JSON.parse(stdout).marks[0]);
    expect(first.seed).not.toBe(second.seed);
  });

  const SLOW = {
    "loops.py": defining(
      "for code in candidates[:len(turns)]:",
      "    while code:",
      "        a = 1",
      "        b = str(a)",
      "return '55'",
    ),
    "sleeps.py": `import time\n${defining("time.sleep(600 * len(turns))", "return '55'")}`,
    "loops.mjs":
      "export default ({ turns }) => {\n  let a = 0;\n  while (turns.length) {\n    a++;\n    a %= 9;\n  }\n  return '55';\n};",
    "never loads.py": `${LOWEST}while True: pass`,
  };
  const TIMED = "--protocol function --length 2 --games 9 --solver-timeout 0.6 --startup-timeout 2";

  test("names an endless loop with its line, and ends at the third time-out", async () => {
    const { rows } = await mark(folderOf(SLOW), TIMED);
    const ended = (played, cause) => ({ status: "failed", played, message: expect.stringMatching(cause) });
    expect(rows).toMatchObject({
      "loops.py": ended("3", /^computed for 0.6 s .* endless loop at line 3 of loops\.py$/),
      "loops.mjs": ended("3", /^computed for 0.6 s .* endless loop at loops\.mjs:3$/),
      sleeps: ended("3", /^waited for 0.6 s .* at line 3 of sleeps\.py$/),
      "never loads": ended("1", /--startup-timeout.* endless loop at line 3 of never loads\.py$/),
    });
  });

  releaseTest(
    "is the same on a busy machine, for solvers that think for half their time, and for those that never end",
    async () => {
      const folder = folderOf({
        ...SLOW,
        "thinks.py": `import time\n${defining("end = time.process_time() + 0.3 * (len(turns) == 1)", "while time.process_time() < end: pass", "return candidates[0]")}`,
        "thinks.mjs": `export default ({ turns, candidates }) => {
        const used = () => process.cpuUsage().user + process.cpuUsage().system;
        for (const end = used() + 3e5; turns.length === 1 && used() < end; );
        return candidates[0];
      };`,
      });
      const { rows } = await mark(folder, TIMED);
      expect([rows["thinks.py"].status, rows["thinks.mjs"].status]).toEqual(["ok", "ok"]);
      expect((await whileBusy(() => mark(folder, TIMED))).rows).toEqual(rows);
    },
  );

  test.runIf(pythonWithNumpy || process.env.NEEDS_EVERY_TOOL)(
    "is one mark for one seed, whichever way NumPy draws",
    async () => {
      const folder = folderOf({
        "legacy.py": `import numpy as np\n${defining("return np.random.choice(candidates)")}`,
        "late.py": defining("import numpy", "return candidates[numpy.random.randint(len(candidates))]"),
        "generator.py": `import numpy as np\n${defining("return np.array(list(np.random.default_rng().choice(candidates)), dtype=int)")}`,
      });
      const PATH = pathWith("python3", pythonWithNumpy) + delimiter + process.env.PATH;
      const [first, second] = await Promise.all(
        [1, 2].map(() => mark(folder, "--protocol function --length 3 --games 30", { PATH })),
      );
      expect([first.code, second.rows]).toEqual([0, first.rows]);
      for (const row of Object.values(first.rows)) {
        const { stdout } = await replayed({ replay: `PATH="${PATH}" ${row.replay}` });
        expect(stdout.match(/(?<=^Guess \d+, )\d+/gm)).toEqual(row.turns.match(/\d{3}/g));
      }
    },
  );

  test("comes from py where python is the Store's stub, and with no Python the command stops with one message", async () => {
    const folder = folderOf({ "ana.py": LOWEST, "bo.py": MIDDLE });
    const PATH = pathWith("py");
    for (const stub of ["python", "python3"]) handIn(PATH, stub, "#!/bin/sh\necho Python was not found\nexit 49\n");
    expect((await mark(folder, "--protocol function --length 2 --games 3", { PATH })).code).toBe(0);

    const sheet = join(scratchFolder(), "marks.csv");
    const words = [MAIN, "bench", "--folder", folder, "--protocol", "function", "--sheet", sheet];
    const { code, stderr } = await run(process.execPath, words, { env: { PATH: scratchFolder() } });
    expect([code, stderr, existsSync(sheet)]).toEqual([
      1,
      expect.stringMatching(/^error: Python 3 is needed.*\n$/),
      false,
    ]);
  });
});
