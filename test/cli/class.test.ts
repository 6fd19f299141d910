import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, describe, expect, test } from "vitest";
import { MAIN, marblesNoel, scratchFolder } from "../support/command.js";
import { BROKEN, handIn, hasTools, survivorsIn, WORKING } from "../support/hand-ins.js";

describe.runIf(hasTools)("a class of 30", () => {
  const folder = scratchFolder();
  const flags = [
    "bench",
    "--folder",
    folder,
    ..."--protocol plain --length 3 --games 12 --seed 1 --solver-timeout 4 --startup-timeout 8 --threads 4".split(" "),
  ];
  const nameOf = (file) => file.replace(/\/.*|\.\w+$/, "");
  beforeAll(() => {
    for (const [name, text] of Object.entries({ ...WORKING, ...BROKEN, "notes.txt": "", "bo/helper.py": "" }))
      handIn(folder, name, [text].flat()[0]);
  });

  test("is marked by one command: 20 results, 10 rows that say what went wrong, and nothing left running", async () => {
    const out = join(scratchFolder(), "marks.csv");
    const { code, stdout } = await marblesNoel(...flags, "--json", "--out", out);
    const { results, failures, passedOver } = JSON.parse(stdout);
    expect(Object.fromEntries(failures.map(({ solver, message }) => [solver, message]))).toEqual(
      Object.fromEntries(
        Object.entries(BROKEN).map(([file, [, cause]]) => [nameOf(file), expect.stringMatching(cause)]),
      ),
    );
    expect([code, results.length, passedOver, survivorsIn(folder)]).toEqual([1, 20, ["notes.txt"], []]);
    const lowest = [
      "Dupont, Zoé",
      "common",
      "ana",
      "spaced",
      "blank lines",
      "starter",
      "chatty",
      "boasts",
      "lingers",
      "shell",
    ];
    expect(results.filter(({ solver }) => lowest.includes(solver)).map(({ rank }) => rank)).toEqual(
      Array(10).fill(results.find(({ solver }) => solver === "ana").rank),
    );
    expect(readFileSync(out, "utf8")).toMatch(/^\ufeffgame,solver.*\n1,'=1\+1,.*\n1,"Dupont, Zoé",/);
  });

  test("gets one ranked table that fits a screen, and a warning names what a silent program is waited for", async () => {
    const { stdout, stderr } = await marblesNoel(...flags);
    const ranks = stdout.match(/(?<=^│ +)\d+/gm).map(Number);
    expect([ranks.length, ranks, stdout.split("\n").length < 42]).toEqual([20, ranks.toSorted((a, b) => a - b), true]);
    expect(stdout).toMatch(/unclear[\s\S]*✗ divides [\s\S]*Passed over: notes.txt/);
    expect(stderr).toMatch(/Waiting up to 8 s for the first guess of no flush.*flushed/);
    expect(stderr).not.toContain("thinking");
  });

  test("leaves nothing running after Ctrl-C", async () => {
    const child = spawn(process.execPath, [MAIN, ...flags, "--threads", "30"], { stdio: "ignore" });
    await expect.poll(() => survivorsIn(folder).join()).toMatch(/loops/);
    child.kill("SIGINT");
    expect((await once(child, "exit"))[0]).toBe(130);
    await expect.poll(() => survivorsIn(folder)).toEqual([]);
  });

  test("the C starter plays one game under self-play, as the lesson's solver does from 00000", async () => {
    const guessesOf = async (...given) =>
      JSON.parse((await marblesNoel("self-play", "--secret", "90210", "--json", ...given)).stdout).turns.map(
        ({ guess }) => guess,
      );
    expect(await guessesOf("--solver", join(folder, "starter/solver"), "--protocol", "plain")).toEqual(
      await guessesOf("--solver", "original", "--first-guess", "00000"),
    );
  });
});
