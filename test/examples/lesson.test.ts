import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { beforeAll, describe, expect, test } from "vitest";
import { marblesNoelIn, run, scratchFolder, startServer } from "../support/command.js";
import { releaseTest, sized } from "../support/depth.js";
import { handIn, hasTools } from "../support/hand-ins.js";
import { folderOf, mark } from "../support/marking.js";

const LESSONS = { en: readFileSync("docs/lesson.md", "utf8"), fr: readFileSync("docs/lesson.fr.md", "utf8") };

/** Each program of a lesson, with what the lesson says that it prints. */
function stepsOf(lesson) {
  const sections = lesson.split(/^## /m).filter((section) => section.includes("```python"));
  return sections.map((section) => ({
    code: /```python\n([\s\S]*?)```/.exec(section)[1],
    printed: /```text\n([\s\S]*?)```/.exec(section)[1].split("…\n"),
  }));
}

/** As a pupil would, by replacing `guess`. */
const withGuess = (starter, code) => starter.replace(/^def guess[\s\S]*?return candidates\[0\]\n/m, () => code);

/** With no path, no packages and no other file. */
function python(source, ...words) {
  const executable = execFileSync("python3", ["-c", "import sys; print(sys.executable)"], { encoding: "utf8" }).trim();
  const cwd = folderOf({ "solver.py": source });
  return run(executable, ["-I", "-S", "-X", "utf8", ...(words.length > 0 ? words : ["solver.py"])], { cwd, env: {} });
}

describe.runIf(hasTools)("the lesson", () => {
  const starters = {};
  beforeAll(async () => {
    const server = await startServer();
    for (const language of Object.keys(LESSONS)) {
      const reply = await fetch(`${server.origin}/solver.py`, { headers: { "Accept-Language": language } });
      expect(reply.headers.get("Content-Disposition")).toBe('attachment; filename="solver.py"');
      starters[language] = await reply.text();
    }
    await server.stop();
  });

  test("has the same programs and figures in both languages", () => {
    const [english, french] = Object.values(LESSONS).map((lesson) =>
      stepsOf(lesson).map(({ code, printed }) => [code, String(printed).match(/\d+/g)]),
    );
    expect([french, english.length]).toEqual([english, 5]);
  });

  const steps = Object.keys(LESSONS).flatMap((language) =>
    sized(language === "en" ? [0, 1, 2, 3, 4] : [0, 4], [0, 1, 2, 3, 4]).map((step) => [step, language]),
  );
  test.each(steps)("prints what its program %i says, in %s", async (step, language) => {
    const { code, printed } = stepsOf(LESSONS[language])[step];
    const { stdout, stderr } = await python(step === 0 ? starters[language] : withGuess(starters[language], code));
    expect(stderr).toBe("");
    for (const part of printed) expect(stdout).toContain(part);
  });

  test.each(Object.keys(LESSONS))("has a true worked turn, in %s", async (language) => {
    const { stdout } = await python(
      starters[language],
      "-c",
      'exec(open("solver.py").read(), g := {"__name__": ""}); print(g["answer"]("55525", "92026"))',
    );
    expect(stdout).toBe("(2, 2)\n");
    const turn = /secret +9 {2}2 {2}0 {2}2 {2}6\n.* 5 {2}5 {2}5 {2}2 {2}5\n +< {2}> {2}> {2}= {2}< +2 .*, 2 /;
    for (const text of [starters[language], LESSONS[language]]) expect(text).toMatch(turn);
  });

  test("names the pupil's line when a game fails", async () => {
    const source = withGuess(starters.en, stepsOf(LESSONS.en)[4].code);
    const line = source.split("\n").indexOf("    return candidates[1]") + 1;
    expect((await python(source)).stdout).toContain(`At line ${line}, in guess: return candidates[1]`);
  });

  test("runs twice as a notebook's cell, which has no file", async () => {
    const cell = 'cell = {"__name__": "__main__"}\nfor _ in "12": exec(open("solver.py").read(), cell)';
    const { printed } = stepsOf(LESSONS.en)[0];
    expect((await python(starters.en, "-c", cell)).stdout).toBe(printed[0].repeat(2));
  });

  test("says what is wrong with a reply that is no code", async () => {
    const { stdout } = await python(withGuess(starters.en, "def guess(turns, candidates):\n    candidates[0]\n"));
    expect(stdout).toContain("guess returned None, which is not a code of 5 digits");
  });

  test("gives a file that is marked as it is, in either language", async () => {
    const folder = folderOf({ "Ana/solver.py": starters.en, "Zoé/solver.py": starters.fr });
    const { code, rows } = await mark(folder, "--protocol function --games 10");
    expect([code, rows.Ana.status, rows.Zoé.mean]).toEqual([0, "ok", rows.Ana.mean]);
  });

  releaseTest("ends with commands that work", async () => {
    const cwd = scratchFolder();
    handIn(cwd, "solver.py", starters.en);
    const commands = [...LESSONS.en.matchAll(/^npx marbles-noel (.*)/gm)].map(([, line]) => line);
    expect(commands).toHaveLength(2);
    for (const command of commands) {
      expect(LESSONS.fr).toContain(command);
      expect(await marblesNoelIn(cwd, ...command.split(" "))).toMatchObject({ code: 0 });
    }
  });
});

test("no page of the manual marks a class with a seed that pupils could know", () => {
  for (const page of ["README.md", "docs/marking.md", "docs/benchmarks.md", "docs/lesson.md", "docs/lesson.fr.md"])
    expect(readFileSync(page, "utf8")).not.toMatch(/--folder .*--seed|--seed .*--folder/);
});
