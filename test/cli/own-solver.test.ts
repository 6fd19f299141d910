import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { cpSync, existsSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { pathToFileURL } from "node:url";
import { describe, expect, test } from "vitest";
import { ndjson } from "../support/client.js";
import { MAIN, marblesNoel, ROOT, run, scratchFolder } from "../support/command.js";
import { IS_RELEASE, releaseTest, someOf } from "../support/depth.js";
import { C_STARTER, handIn, hasTools } from "../support/hand-ins.js";

const hasPython = spawnSync("python3", ["--version"]).status === 0;

function saved(name, text) {
  const path = join(scratchFolder(), name);
  writeFileSync(path, text);
  return path;
}

/** A program whose `reply` is the body of a function of `turns` and `candidates`. It leaves a child of its own running. */
function program(reply) {
  const pids = join(scratchFolder(), "pids");
  const file = saved(
    "solver.cjs",
    `const helper = require("child_process").spawn(process.execPath, ["-e", "setTimeout(() => {}, 60000)"], { stdio: "ignore" });
    require("fs").writeFileSync(${JSON.stringify(pids)}, process.pid + " " + helper.pid);
    require("readline").createInterface({ input: process.stdin }).on("line", async (line) => {
      console.log(await (({ turns, candidates }) => { ${reply} })(JSON.parse(line)));
    });`,
  );
  const isAlive = (pid) =>
    /^[^Z]/.test(spawnSync("ps", ["-o", "stat=", "-p", pid], { encoding: "utf8" }).stdout.trim());
  return {
    flags: ["--solver-command", `"${process.execPath}" ${file}`],
    hasStarted: () => existsSync(pids),
    survivors: () => readFileSync(pids, "utf8").split(" ").filter(isAlive),
  };
}

const module = (reply) => ({
  flags: ["--solvers", saved("mine.mjs", `export default ({ turns, candidates }) => { ${reply} };`)],
  survivors: () => [],
});

describe.each([
  ["module", ["--solvers", "./examples/lowest.mjs"], "lowest", true],
  ["Python program", ["--solver-command", "python3 examples/lowest.py"], "python3 examples/lowest.py", hasPython],
])("the example %s", (_, flags, name, canRun) => {
  test.runIf(canRun && IS_RELEASE)(
    "totals 1,068,950 on all secrets, and is asked once for each of the 100,000 histories",
    async () => {
      const { results } = JSON.parse((await marblesNoel("bench", ...flags, "--games", "all", "--json")).stdout);
      expect(results.at(-1)).toMatchObject({
        solver: name,
        totalGuesses: 1_068_950,
        max: 15,
        sources: { search: 100_000 },
      });
    },
  );
});

describe.each([
  ["module", module, /mine/],
  ["program", program, /solver\.cjs/],
])("a %s", (_, make, name) => {
  const bench = (solver, ...flags) =>
    marblesNoel("bench", ...solver.flags, "--length", "3", "--games", "all", ...flags);

  test.runIf(IS_RELEASE || make === module)(
    "is asked no history twice once a few games have been checked, and its standard error passes through",
    async () => {
      const solver = make('process.stderr.write(JSON.stringify(turns) + "\\n"); return candidates[0];');
      const { stdout, stderr } = await bench(solver, "--out", "-");
      const asked = stderr.split("\n").filter((line) => line.startsWith("["));
      expect(new Set(asked.slice(asked.indexOf("[]", asked.length - 1001)).slice(0, 1000)).size).toBe(1000);
      expect(asked.length).toBeLessThan(1500);
      expect(ndjson(stdout).filter(({ solver }) => name.test(solver))).toHaveLength(1000);
      await expect.poll(solver.survivors).toEqual([]);
    },
  );

  // Hand-ins show the same failures of a program.
  test
    .runIf(IS_RELEASE || make === module)
    .each([
      ["replies with no code", 'return "12x";', /replied "12x", which is not 3 digits/],
      ["crashes", 'throw new Error("boom");', /crashed with Error: boom|exited with code 1, after "Error: boom"/],
      ["exits", "process.exit(0);", /exited with code 0/],
      ["never settles", "return new Promise(() => {});", /silent for 2 s.*It is idle|promise that never settles/],
      ...(IS_RELEASE ? [["loops for ever", "for (;;);", /for 2 s.*endless loop/]] : []),
      [
        "is stuck in a blocking call",
        'process.getBuiltinModule("child_process").execSync("sleep 600");',
        /(silent|waited) for 2 s/,
      ],
    ])("that %s fails, with its name and the history", async (_, fault, cause) => {
    const solver = make(`if (turns.length === 0) return "555"; ${fault}`);
    const { code, stdout, stderr } = await bench(solver, "--solver-timeout", "2");
    expect([code, stdout]).toEqual([1, ""]);
    const line = stderr.trim().split("\n").at(-1);
    for (const part of [name, cause, /History.*: 555 \(\d, \d\)\.$/]) expect(line).toMatch(part);
    await expect.poll(solver.survivors).toEqual([]);
  });

  test("that never finds the secret is stopped after 100 guesses", async () => {
    const solver = make('return "555";');
    const { code, stderr } = await bench(solver);
    expect([code, stderr.match(/555 \(/g).length]).toEqual([1, 100]);
    expect(stderr).toMatch(/made 100 guesses without finding \d{3}/);
    await expect.poll(solver.survivors).toEqual([]);
  });
});

test("Ctrl-C ends the program too", async () => {
  const solver = program("return new Promise(() => {});");
  const child = spawn(process.execPath, [MAIN, "bench", ...solver.flags]);
  await expect.poll(solver.hasStarted).toBe(true);
  child.kill("SIGINT");
  expect((await once(child, "exit"))[0]).toBe(130);
  await expect.poll(solver.survivors).toEqual([]);
});

test.each([
  [["--solvers", "./examples/lowest.mjs", "--url", "http://127.0.0.1:9"], /this machine only/],
  [["--solvers", "./nowhere.mjs"], /no file/],
  [["--solvers", saved("best.mjs", "")], /solver best\.mjs has no function/],
  [["--folder", dirname(saved("notes.txt", ""))], /holds no module/],
  [
    ["--solvers", "./examples/lowest.py", "--protocol", "plain", "--first-guess", "12345"],
    /cannot go with --protocol plain/,
  ],
  [["--solvers", saved("empty.mjs", "")], /empty has no function as its default export/],
  [
    ["--solvers", saved("broken.mjs", "export default (")],
    /broken could not be loaded: SyntaxError.* at broken\.mjs:1/,
  ],
  [
    ["--solvers", saved("mine.mjs", "export default () => {\n  const pool = undefined;\n  return pool[0];\n};")],
    /crashed with TypeError.* at mine\.mjs:3\./,
  ],
  [["--solvers", saved("mine.c", "")], /Compile it, or run it with --solver-command/],
  [
    ["--solver-command", `"${process.execPath}" -e "setInterval(() => process.stdout.write('1'.repeat(1e5)))"`],
    /over 1 MB with no line end/,
  ],
  [["--players", "casual,perfect", "--sheet", "marks.csv"], /--sheet is for Noël/],
  [["--out", "a.csv", "--sheet", "./a.csv"], /a file each/],
  [["--solver-command", "true", "--protocol", "function"], /no Python file or JavaScript module/],
  [module("return 0;").flags, /loses its leading zeros/],
])("bench %j is refused with its cause", async (flags, cause) =>
  expect(await marblesNoel("bench", ...flags)).toMatchObject({ code: 1, stderr: expect.stringMatching(cause) }),
);

test("a module that logs in a loop is stopped", async () => {
  const { flags } = module('for (;;) console.log("still here");');
  const child = spawn(process.execPath, [MAIN, "bench", ...flags, "--solver-timeout", "1", "--startup-timeout", "1"]);
  let tail = "";
  child.stderr.on("data", (chunk) => {
    tail = (tail + chunk).slice(-500);
  });
  expect((await once(child, "close"))[0]).toBe(1);
  expect(tail).toMatch(/mine (computed|waited) for 1 s with no guess \(see --startup-timeout\)/);
});

describe("a solver that remembers", () => {
  const counter = `let n;
    export default ({ turns, candidates }) => {
      if (turns.length === 0) n = 0;
      n = Number(candidates.find((code) => Number(code) >= n) ?? candidates[0]);
      return String(n).padStart(3, "0");
    };`;
  const pool = `import { noel } from ${JSON.stringify(pathToFileURL(join(ROOT, "dist/core/index.js")))};
    let pool;
    export default (question) => {
      const last = question.turns.at(-1);
      const fits = (code) => { const { tooSmall, tooLarge } = noel.answer(last.guess, code); return tooSmall === last.tooSmall && tooLarge === last.tooLarge; };
      pool = last ? pool.filter(fits) : question.candidates;
      return pool[0];
    };`;

  releaseTest(
    "on all secrets, a counter gets the score of the lesson's solver, and is told why its games are played one by one",
    async () => {
      const { stdout, stderr } = await marblesNoel(
        "bench",
        "--solvers",
        `${saved("counter.mjs", counter)},./examples/lowest.mjs`,
        "--length",
        "3",
        "--games",
        "all",
        "--json",
      );
      const [counted, lowest] = JSON.parse(stdout).results;
      expect(counted.histogram).toEqual(lowest.histogram);
      expect(stderr).toMatch(/counter .*remember.* between guesses/);
    },
  );

  test.each([[[]], [["--stateful"]]])("a pool gets its true score with the flags %j", async (flags) => {
    const solvers = `${saved("pool.mjs", pool)},./examples/lowest.mjs`;
    const { stdout, stderr } = await marblesNoel(
      "bench",
      "--solvers",
      solvers,
      "--length",
      "3",
      "--games",
      "all",
      "--json",
      ...flags,
    );
    const [mine, lowest] = JSON.parse(stdout).results;
    expect(mine.histogram).toEqual(lowest.histogram);
    expect([/pool .*remember/.test(stderr), /lowest .*remember/.test(stderr)]).toEqual([flags.length === 0, false]);
  });
});

test("a solver that uses chance is played game by game, and so has an interval on all secrets", async () => {
  const { flags } = module("return candidates[Math.floor(Math.random() * candidates.length)];");
  const { stdout, stderr } = await marblesNoel("bench", ...flags, "--length", "3", "--games", "all", "--json");
  const [{ ci95, sources }] = JSON.parse(stdout).results;
  expect([ci95[1] > ci95[0], sources.cache, stderr]).toEqual([
    true,
    0,
    expect.stringMatching(/use chance.*one by one/),
  ]);
});

test.each(["module", "commonjs"])(
  "under a package.json of type %s, both kinds of .js file run, and what they print is no guess",
  async (type) => {
    const folder = dirname(saved("package.json", JSON.stringify({ type })));
    for (const [name, opening] of Object.entries({ new: "export default", old: 'require("fs"); module.exports =' }))
      writeFileSync(
        join(folder, `${name}.js`),
        `${opening} (question) => (console.log("11"), question.candidates[0]);`,
      );
    const { results, failures } = JSON.parse(
      (await marblesNoel("bench", "--folder", folder, "--length", "2", "--json")).stdout,
    );
    expect([failures, results]).toMatchObject([
      [],
      [
        { solver: "new", rank: 1 },
        { solver: "old", rank: 1 },
      ],
    ]);
  },
);

test("files of one name, and a name with a comma, can be listed together", async () => {
  const folder = scratchFolder();
  const paths = ["ana/solver.mjs", "Dupont, Zoé.mjs", "bo/solver.mjs"].map((name) => join(folder, name));
  for (const path of paths) cpSync("examples/lowest.mjs", path);
  const { stdout } = await marblesNoel("bench", "--solvers", `${paths},best`, "--length", "2", "--json");
  expect(JSON.parse(stdout).results.map(({ solver }) => solver)).toEqual(["ana", "Dupont, Zoé", "bo", "best"]);
});

releaseTest("blank lines after each guess are ignored", async () => {
  const { stdout, stderr } = await marblesNoel(
    "bench",
    ...program('return candidates[0] + "\\n \\n";').flags,
    "--games",
    "all",
    "--length",
    "2",
    "--json",
  );
  expect([JSON.parse(stdout).results[0].sources.search, stderr]).toEqual([100, ""]);
});

test("a program's start-up is charged to no game, and outlasts --solver-timeout", async () => {
  const slow = `sleep 2; ${program("return candidates[0];").flags[1]}`;
  const { stdout } = await marblesNoel(
    "bench",
    "--solver-command",
    slow,
    "--length",
    "2",
    "--games",
    "5",
    "--stateful",
    "--timing",
    "cold",
    "--solver-timeout",
    "1.5",
    "--out",
    "-",
  );
  expect(ndjson(stdout).map(({ searchMs }) => searchMs < 2000)).toEqual(Array(5).fill(true));
});

test.each(someOf([module, program]))(
  "the table ends with a command that replays the hardest secret, explained",
  async (make) => {
    const { stdout } = await marblesNoel(
      "bench",
      ...make("return candidates[0];").flags,
      "--length",
      "3",
      "--games",
      "30",
    );
    const [, guesses, words] = /needed (\d+) guesses:\nnpx marbles-noel (self-play .*)\n$/.exec(stdout);
    const replay = await run("sh", ["-c", `"${process.execPath}" ${MAIN} ${words}`]);
    expect(replay.stdout.match(/^Guess \d+/gm)).toHaveLength(Number(guesses));
    expect(replay.stdout).toMatch(/The most informative guess, \d{3}, offered/);
  },
);

test.runIf(hasTools)(
  "the C starter plays one game under self-play, as the lesson's solver does from 00000",
  async () => {
    const guessesOf = async (...given) =>
      JSON.parse((await marblesNoel("self-play", "--secret", "90210", "--json", ...given)).stdout).turns.map(
        ({ guess }) => guess,
      );
    expect(await guessesOf("--solver", handIn(scratchFolder(), "solver.c", C_STARTER), "--protocol", "plain")).toEqual(
      await guessesOf("--solver", "original", "--first-guess", "00000"),
    );
  },
);
