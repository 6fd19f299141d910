import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, describe, expect, test } from "vitest";
import { benchmark } from "../../core/index.js";
import { MAIN, marblesNoel, run, scratchFolder } from "../support/command.js";
import { releaseTest } from "../support/depth.js";
import { C_STARTER, handIn, hasTools, PYTHON_STARTER, survivorsIn } from "../support/hand-ins.js";
import { folderOf, mark, replayed, rowsIn, whileBusy } from "../support/marking.js";
import { BROKEN, CORRECT, handInClass, solverFor } from "../support/moodle-class.js";

describe.runIf(hasTools)("a class from Moodle, unzipped into a folder of its own", () => {
  const folder = scratchFolder();
  const flags = "--protocol function --length 3 --games 40 --solver-timeout 3 --solvers best";
  let marked = { rows: {} };
  beforeAll(async () => {
    handInClass(join(folder, "TP 3"));
    marked = await mark(folder, flags);
  });

  test("gives each correct hand-in its true mean", async () => {
    const solvers = Object.entries(CORRECT).map(([name, [strategy]]) => ({ name, solve: solverFor(strategy) }));
    const { results } = await benchmark.run({ solvers, length: 3, games: 40, seed: "1" });
    for (const { solver, rank, mean, max, hardest } of results)
      expect(marked.rows[solver]).toMatchObject({
        ...{ status: "ok", rank: String(rank), games: "40", played: "40", solved: "40", warning: "", seed: "1" },
        ...{ mean: String(mean), worst: String(max), secret: hardest[0] },
      });
    expect(marked.rows.best).toMatchObject({
      status: "ok",
      rank: "",
      turns: expect.stringMatching(/^(\d{3} \(\d, \d\)(, )?)+$/),
    });
    expect([marked.code, Object.keys(marked.rows).sort()]).toEqual([
      1,
      Object.keys({ ...CORRECT, ...BROKEN, best: 0 }).sort(),
    ]);
  });

  test("marks the best of several files, and names the others", () => {
    expect(marked.rows["Has a final version"]).toMatchObject({
      file: "solver_v2_final.py",
      otherFiles: `solver.py: mean ${marked.rows["Ana Bell"].mean}; broken.py: crashed with ZeroDivisionError: division by zero at line 2 of broken.py`,
    });
    expect(marked.rows["In a zip"]).toMatchObject({ file: "tp.zip/tp/in.zip/été.py", otherFiles: "" });
  });

  test("ends a hand-in only if it cannot be loaded, or has failed ten games and solved none", () =>
    expect(["Typo", "Stubborn", "Counts its games"].map((pupil) => marked.rows[pupil].played)).toEqual([
      "1",
      "10",
      "40",
    ]));

  test.each(["In a zip", "In a notebook", "Has a final version"])(
    "gives %j a replay of the game in its row",
    async (pupil) => {
      const row = marked.rows[pupil];
      expect((await replayed(row)).stdout.match(/(?<=^Guess \d+, )\d+/gm)).toEqual(row.turns.match(/\d{3}/g));
    },
  );

  releaseTest("gets the same sheet with every core kept busy", async () =>
    expect((await whileBusy(() => mark(folder, flags))).rows).toEqual(marked.rows),
  );

  test("gives each broken one its true cause, and no rank", () => {
    for (const [pupil, [status, cause]] of Object.entries(BROKEN))
      expect(marked.rows[pupil]).toMatchObject({
        status,
        rank: "",
        mean: "",
        worst: "",
        games: "40",
        message: expect.stringMatching(cause),
      });
  });

  test("gives credit for the games that were solved, and a command that shows the failure", async () => {
    const solvers = [{ name: "lowest", solve: solverFor("lowest") }];
    const games = (await benchmark.run({ solvers, length: 3, games: 40, seed: "1" })).rows();
    const failed = games.filter(({ guesses }) => guesses > 8);
    const row = marked.rows["Fails late"];
    expect([failed.length > 10, row.turns.split("),").length]).toEqual([true, 8]);
    expect(row).toMatchObject({ played: "40", solved: String(40 - failed.length), secret: failed[0].secret });
    expect(await replayed(row)).toMatchObject({ code: 1, stderr: expect.stringContaining(row.message) });
  });

  test("is shown as names, ranks, means and causes", () => {
    expect(marked.stdout).toMatch(
      /Mean[\s\S]*Ana Bell[\s\S]*✗ Fails late solved \d+ of 40, but crashed[\s\S]*notes.txt/,
    );
    expect(marked.stdout + marked.stderr).not.toMatch(/Search ms|█|kernel|Joyeux/);
    expect(marked.stdout.split("\n").length).toBeLessThan(Object.keys(marked.rows).length + 12);
  });

  test("has a CSV that a spreadsheet reads as UTF-8, with no formula", () =>
    expect(readFileSync(marked.sheet, "utf8")).toMatch(
      /^\ufeffsolver,status,rank,games,solved,mean,worst,message,secret,replay,file,otherFiles,played,turns,warning,seed\n[\s\S]*^'=1\+1,ok/m,
    ));
});

describe.runIf(hasTools)("loose files", () => {
  const picks = (pick) => `import random\nrandom.seed()\ndef guess(turns, candidates):\n    return ${pick}`;
  const folder = folderOf({
    "random.py": "def choice(codes):\n    return codes[0]\ndef guess(turns, candidates):\n    return candidates[0]",
    "dice.py": picks("random.choice(list(set(candidates)))"),
    "own dice.py": picks("random.Random().choice(candidates)"),
    "coin.mjs": "export default ({ candidates: c }) => c[Math.floor(Math.random() * c.length)];",
    "copies.py": "from dice import guess",
    "Zo\u00e9.py": picks("candidates[0]"),
    "Zoe\u0301.py": picks("candidates[len(candidates) // 2]"),
    "Bo_7_assignsubmission_file_main.py": "from helper import guess",
    "Bo_7_assignsubmission_file_helper.py": picks("candidates[0]"),
    "Bo_8_assignsubmission_file_a.py": picks("candidates[-1]"),
  });
  const flags = "--protocol function --length 3 --games 40 --json";
  let marked = { rows: {} };
  beforeAll(async () => {
    marked = await mark(folder, flags);
  });

  test("each get a row and a score of their own", () => {
    const { rows, stdout } = marked;
    expect(Object.keys(rows)).toEqual([
      "Bo_7",
      "Bo_8",
      "Zoé",
      "Zoé (2)",
      "coin",
      "copies",
      "dice",
      "own dice",
      "random.py",
    ]);
    expect([rows.Bo_7.mean, rows["Zoé (2)"].mean]).toEqual([rows["random.py"].mean, rows["random.py"].mean]);
    for (const name of ["Zoé", "dice"]) expect(Number(rows[name].mean)).toBeLessThan(rows["random.py"].mean - 1);
    expect(JSON.parse(stdout).failures).toEqual([
      {
        solver: "copies",
        message: expect.stringContaining("No module named 'dice'"),
        solved: 0,
        secret: rows.copies.secret,
      },
    ]);
  });

  test("that use chance get the same mark again, and their replay is the same game", async () => {
    expect((await mark(folder, flags)).rows).toEqual(marked.rows);
    for (const row of [marked.rows.dice, marked.rows.coin])
      expect((await replayed(row)).stdout.match(/^Guess \d+/gm)).toHaveLength(Number(row.worst));
  });
});

test.runIf(hasTools)("under --protocol plain, a failure names the pupil's slip and shows the last lines", async () => {
  const python = (from, to) => PYTHON_STARTER.replace(from, to);
  const counts = "tuple(map(int, input().split()))";
  const working = {
    "python.py": PYTHON_STARTER,
    "spaced.py": python("print(guess)", 'print(*guess, end="\\r\\n\\r\\n")'),
    "c/src/game.c": C_STARTER.replace("  return 0;\n}\n", '  puts("Found!");\n  for (;;);\n}\n'),
    "shell/main.sh": "sleep 600 &\nexec python3 lib/play.py\n",
    "shell/lib/play.py": PYTHON_STARTER,
  };
  const slips = {
    "prompt.py": [python("input()", 'input("Answer? ")'), /input\(\) the prompt 'Answer\? ' at line \d+/],
    "chatty.py": [python("print(guess)", 'print("My guess:", guess)'), /replied "My guess: 00".*is no guess/],
    "stray.py": [python("print(guess)", 'print(guess + "\\n42\\n", end="")'), /Last lines: printed "00", printed "42"/],
    "one number.py": [python(counts, "int(input()), int(input())"), /both counts come on one line.*read "\d \d"/],
    "two lines.py": [python(counts, "input(), input()"), /It is idle.*two counts from two lines/],
    "stops.py": [python("while True", "for _ in range(1)"), /exited with code 0 before it had read 0 0/],
    "function.py": ["def guess(turns, candidates):\n    return 0", /needs --protocol function/],
    "reads first.py": ["input()", /no first guess.*It is idle.*--protocol json/],
    "windows.sh": ["#!/bin/sh\r\necho 00\r\n", /first line ends in CRLF/],
    "killed.sh": ["kill -9 $$", /ran out of memory/],
    "no flush/a.c": [C_STARTER.replace("fflush(stdout);", ""), /no first guess.*It is idle.*flushed/],
    "segfault/a.c": [C_STARTER.replace("guess[turns] = code;", "*(volatile int *)0 = 1;"), /ended by SIGSEGV/],
  };
  const folder = folderOf({
    ...working,
    ...Object.fromEntries(Object.entries(slips).map(([name, [text]]) => [name, text])),
  });
  const { rows, stderr } = await mark(
    folder,
    "--protocol plain --length 2 --games 2 --solver-timeout 3 --startup-timeout 6",
  );
  const rowOf = (file) => rows[file.replace(/\/.*|\.\w+$/, "")];
  for (const file of Object.keys(working)) expect(rowOf(file)).toMatchObject({ status: "ok", rank: "1" });
  for (const [file, [, cause]] of Object.entries(slips)) expect(rowOf(file).message).toMatch(cause);
  expect(stderr).toMatch(/Waiting up to 6 s for the first guess of no flush.*flushed/);
});

test("Ctrl-C writes the rows of those who have been marked, and leaves nothing running", async () => {
  const sheet = join(scratchFolder(), "marks.csv");
  const started = join(scratchFolder(), "started");
  const temporary = scratchFolder();
  const folder = folderOf({
    "a.mjs": "export default ({ candidates }) => candidates[0];",
    "b.cjs": `require("fs").writeFileSync(${JSON.stringify(started)}, ""); for (;;);`,
  });
  const words = ["bench", "--folder", folder, "--sheet", sheet, "--length", "2", "--threads", "1"];
  const child = spawn(process.execPath, [MAIN, ...words], {
    stdio: "ignore",
    env: { ...process.env, TMPDIR: temporary },
  });
  await expect.poll(() => existsSync(started)).toBe(true);
  expect(survivorsIn(temporary)).toHaveLength(1);
  child.kill("SIGINT");
  expect((await once(child, "exit"))[0]).toBe(130);
  expect(rowsIn(sheet)).toMatchObject([{ solver: "a", status: "ok", solved: "100" }]);
  await expect.poll(() => survivorsIn(temporary)).toEqual([]);
});

test.runIf(hasTools)(
  "a workbook holds codes and names as text, and means as numbers, and an earlier one is kept",
  async () => {
    const sheet = join(scratchFolder(), "marks.XLSX");
    const folder = folderOf({
      "007.mjs": "export default () => '000';",
      "=1+1.mjs": "export default (q) => q.candidates[0];",
    });
    const earlier = ["marks.XLSX", "marks-1.XLSX"].map((name) => handIn(join(sheet, ".."), name, `Remarks in ${name}`));
    await marblesNoel("bench", "--folder", folder, "--sheet", sheet, "--length", "3", "--games", "5");
    const kept = [earlier[1], sheet.replace(".XLSX", "-2.XLSX")].map((path) => readFileSync(path, "utf8"));
    expect(kept).toEqual(["Remarks in marks-1.XLSX", "Remarks in marks.XLSX"]);
    const unzip = "import sys, zipfile; print(zipfile.ZipFile(sys.argv[1]).read(sys.argv[2]).decode())";
    const [strings, cells] = await Promise.all(
      ["xl/sharedStrings.xml", "xl/worksheets/sheet1.xml"].map(
        async (part) => (await run("python3", ["-c", unzip, sheet, part])).stdout,
      ),
    );
    expect(strings).toMatch(/>007<[\s\S]*>\d{3}<[\s\S]*>=1\+1</);
    expect(cells).toMatch(/<c r="F3"><v>[\d.]+<\/v>/);
    expect(cells).not.toContain("<f>");
  },
);
