import { spawn } from "node:child_process";
import { once } from "node:events";
import {
  appendFileSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  renameSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { dirname, join } from "node:path";
import { text } from "node:stream/consumers";
import { describe, expect, test } from "vitest";
import { useApp } from "../../support/app.js";
import { MAIN, marblesNoel, marblesNoelIn, run, scratchFolder } from "../../support/command.js";
import { IS_RELEASE, releaseTest, someOf } from "../../support/depth.js";
import { entriesIn, KEY, newFile, says, sends, useArena } from "../../support/model.js";

const { api, table } = await useApp({ operatorKey: "key" });
const { chat, flagsOf, arena, reportOf } = await useArena();

describe.each([
  ["with no server", ""],
  ["on a server", ` --server ${api.origin}`],
])("%s", (_, where) => {
  const testOnce = test.runIf(IS_RELEASE || !where);
  const line = `--model best --games 5 --seed kill --concurrency 2 --json${where}`;
  const figures = ({ stdout }) => ({ ...JSON.parse(stdout), id: 0, watchLink: 0, expiresAt: 0, usage: 0, runFile: 0 });

  testOnce("a killed run ends with the same report, and asks no finished turn twice", async () => {
    const whole = await arena(line);
    const out = newFile();
    const child = spawn(process.execPath, [MAIN, ...flagsOf(line, out)]);
    chat.script = [...Array(12), () => child.kill("SIGKILL")];
    await once(child, "exit");
    const finished = entriesIn(out, "reply").length;
    expect(finished).toBeGreaterThan(9);
    appendFileSync(out, '{"type":"reply","ga');
    chat.requests = [];
    expect(figures(await arena(line, out))).toEqual(figures(whole));
    expect(finished + chat.requests.length).toBe(JSON.parse(whole.stdout).guesses);
    chat.requests = [];
    expect([figures(await arena(line, out)), chat.requests]).toEqual([figures(whole), []]);
  });

  testOnce("a refused key is named, and leaves the run open", async () => {
    const out = newFile();
    chat.script = [...Array(3), ...Array(2).fill(sends({ error: { message: `Incorrect API key: ${KEY}` } }, 401))];
    const { code, stdout, stderr } = await arena(line, out);
    expect([code, stdout, stderr]).toEqual([
      1,
      "",
      expect.stringMatching(/401 Incorrect API key: \[key\].*--key.*still open/),
    ]);
    chat.script = [];
    expect(JSON.parse((await arena(line, out)).stdout)).toMatchObject({ solved: 5, finishedEarly: false });
  });

  test.each(
    someOf([
      ["not done", [...Array(3), sends({}, 401)]],
      ["done", []],
    ]),
  )("a run that is %s grows, and only what is new is asked", async (_, script) => {
    const unseeded = `--model best --concurrency 1${where} --games`;
    const out = newFile();
    chat.script = [...script];
    await arena(`${unseeded} 2`, out);
    const grown = await reportOf(`${unseeded} 3`, out);
    const asked = chat.requests.length - Math.sign(script.length);
    expect(grown).toMatchObject({ games: 3, solved: 3, guesses: asked, baselines: [{}, { meanDifference: 0 }, {}] });
    expect((await arena(`${unseeded} 2`, out)).stderr).toMatch(/--games was 3, and now it is 2/);
  });
});

test("a file that is not this run's is refused, and left as it is", async () => {
  const notes = newFile();
  const out = newFile();
  writeFileSync(notes, "my notes");
  expect((await arena("--model best", notes)).stderr).toMatch(/is not a run file/);
  expect([readFileSync(notes, "utf8"), readdirSync(dirname(notes))]).toEqual(["my notes", ["run.jsonl"]]);
  await arena("--model best --games 1", out);
  expect((await arena("--model other --games 1", out)).stderr).toMatch(/--model was "best", and now it is "other"/);
});

test("with no --out, a run that is interrupted resumes from the file that the command named, which only its owner reads", async () => {
  const cwd = scratchFolder();
  const flags = ["arena", "--url", chat.url, "--model", "best", "--games", "1", "--seed", "long", "--json"];
  const child = spawn(process.execPath, [MAIN, ...flags], { cwd });
  chat.script = [undefined, undefined, () => child.kill("SIGINT")];
  const [[, runFile]] = (await text(child.stderr)).matchAll(/--out (arena-runs.\S+)/g);
  const report = JSON.parse((await marblesNoelIn(cwd, ...flags, "--out", runFile)).stdout);
  expect(report).toMatchObject({ runFile, solved: 1, guesses: chat.requests.length - 1 });
  expect(statSync(join(cwd, runFile)).mode & 0o777).toBe(0o600);
});

test("a finished run can be compared after an attempt to grow it has failed", async () => {
  const out = newFile();
  const { mean, usage } = await reportOf("--model best --games 2", out);
  chat.script = [undefined, sends({}, 401)];
  expect((await arena("--model best --games 4 --concurrency 1", out)).code).toBe(1);
  expect(JSON.parse((await marblesNoel("compare", out, "--format", "json")).stdout)).toMatchObject({
    runs: [{ games: 2, mean, usage }],
    warnings: [expect.stringContaining("being grown")],
  });
});

test("a folder named like a lock is left alone, and a run file that is renamed in mid-run stays whole", async () => {
  const out = newFile();
  mkdirSync(`${out}.lock`);
  chat.script = [
    undefined,
    (response) => {
      renameSync(out, `${out}.new`);
      says("GUESS: 11111")(response);
    },
  ];
  const { guesses } = await reportOf("--model best --games 1", out);
  expect([entriesIn(`${out}.new`, "reply").length, readdirSync(dirname(out)).sort()]).toEqual([
    guesses,
    ["run.jsonl.lock", "run.jsonl.new"],
  ]);
});

test("a second command on one file is refused", async () => {
  const out = newFile();
  let second: object;
  chat.script = [
    async (response) => {
      second = await arena("--model best --games 1", out);
      says("GUESS: 44455")(response);
    },
  ];
  const { guesses } = await reportOf("--model best --games 1", out);
  expect([second, chat.requests.length]).toMatchObject([
    { code: 1, stderr: expect.stringContaining("another command is writing") },
    guesses,
  ]);
});

test("a command that wakes after another has finished its run stops, and writes nothing", async () => {
  const line = "--model best --games 1 --seed 1";
  const out = newFile();
  const first = spawn(process.execPath, [MAIN, ...flagsOf(line, out)]);
  const suspended = new Promise((resolve) => {
    chat.script = [undefined, (response) => resolve(first.kill("SIGSTOP") && says("GUESS: 11111")(response))];
  });
  await suspended;
  await reportOf(line, out);
  const finished = readFileSync(out, "utf8");
  first.kill("SIGCONT");
  expect(await text(first.stderr)).toMatch(/^error: another command has written to .* so this one has stopped\n$/);
  expect(readFileSync(out, "utf8")).toBe(finished);
});

const LOSSES = {
  deleted: (id) => api.send("DELETE", `/v1/arena/${id}`, { token: "key" }),
  forgotten: async (id) => Promise.all((await table.keysIn(`arena#${id}`)).map((key) => table.delete(key))),
};

test.each(
  someOf(
    [
      [2, "deleted"],
      [1, "forgotten"],
      [2, "forgotten"],
      [1, "deleted"],
    ],
    2,
  ),
)("a run of format %i that its server has %s is refused, each time", async (format, loss) => {
  const line = `--model best --games 1 --server ${api.origin}`;
  const out = newFile();
  chat.script = [...Array(3), sends({}, 401)];
  await arena(line, out);
  await LOSSES[loss](entriesIn(out, "run")[0].id);
  if (format === 1)
    writeFileSync(
      out,
      readFileSync(out, "utf8")
        .replace(/run \d/, "run 1")
        .replace(/^\{"type":"run".*\n/m, ""),
    );
  for (const _ of [1, 2])
    expect(await arena(line, out)).toMatchObject({
      code: 1,
      stdout: "",
      stderr: expect.stringContaining("has lost this run"),
    });
});

test("a reply is not played on another history", async () => {
  const line = "--model best --games 1";
  const out = newFile();
  chat.script = [...Array(3), sends({}, 401)];
  await arena(line, out);
  writeFileSync(out, readFileSync(out, "utf8").replace(/"guess":"\d+"/, '"guess":"00000"'));
  expect((await arena(line, out)).stderr).toMatch(/game 1 has other turns than those that the model answered/);
});

test.skipIf(!existsSync("/usr/bin/prlimit") && !process.env.NEEDS_EVERY_TOOL)(
  "a run resumes after its disk was full",
  async () => {
    const line = "--model best --games 2 --seed 1";
    const out = newFile();
    const full = await run("prlimit", ["--fsize=4000", process.execPath, MAIN, ...flagsOf(line, out)]);
    expect([full.stderr, statSync(out).size]).toEqual([expect.stringContaining("cannot write to"), 4000]);
    expect(await reportOf(line, out)).toMatchObject({ solved: 2 });
    expect(entriesIn(out, "result").length).toBe(1);
  },
);

test.each([
  ["4.0.0", "was cut off", 8],
  ["3.0.0", "was cut off", 8],
  ["1.2.0", "is done", undefined],
  ["1.2.0", "was cut off", 8],
  ["2.0.0", "is done", undefined],
  ["2.0.0", "was cut off", 8],
])("a file of release %s that %s resumes, asks nothing twice, and compares", async (release, _, lines) => {
  const kept = `test/cases/run-${release}.jsonl`;
  const out = newFile();
  writeFileSync(out, `${readFileSync(kept, "utf8").trim().split("\n").slice(0, lines).join("\n")}\n`);
  const replies = entriesIn(out, "reply").length;
  const [{ report }] = entriesIn(kept, "result");
  expect(
    await reportOf("--model best --games 2 --seed kept --conversation --label kept --same-model", out),
  ).toMatchObject({
    impossibleBy: { repeated: 0 },
    baselines: [{}, { ties: 2, verdict: "unclear" }, { solver: "random" }],
    mean: report.mean,
    ci95: report.ci95,
  });
  expect(replies + chat.requests.length).toBe(report.guesses);
  expect((await marblesNoel("compare", out)).stdout).toContain("kept");
});

describe("a file of release 1.1.0", () => {
  const line = "--model best --games 3 --seed old --same-model";
  function copyOf(state, change = (text) => text) {
    const out = newFile();
    writeFileSync(out, change(readFileSync(`test/cases/run-1.1.0-${state}.jsonl`, "utf8")));
    return out;
  }

  test.each([
    ["as it was written", undefined],
    ["saved by PowerShell", (text) => Buffer.from(`\ufeff${text}`, "utf16le")],
    ["saved on Windows", (text) => `\ufeff${text.replaceAll("\n", "\r\n").trimEnd()}`],
    [
      "with a line that a full disk cut short",
      (text) => text.replace('{"type":"reply"', '{"type":"reply","ga{"type":"reply"'),
    ],
  ])("resumes %s, and asks nothing twice", async (_, change) => {
    const out = copyOf("open", change);
    const report = await reportOf(line, out);
    expect([report.solved, report.usage.replies]).toEqual([3, 9 + chat.requests.length]);
    expect((await marblesNoel("compare", out)).stdout).toMatch(/Its prompt changed in mid-run/);
  });

  test("that is done is left as it is, shows corrected intervals, and grows", async () => {
    const out = copyOf("done");
    const [{ report: old }] = entriesIn(out, "result");
    const report = await reportOf(line, out);
    expect(report).toMatchObject({ mean: old.mean, solved: 2, standardError: expect.any(Number) });
    expect(report.baselines.slice(0, 2).map(({ meanDifference }) => meanDifference)).toEqual(
      old.baselines.map(({ meanDifference }) => meanDifference),
    );
    expect(report.baselines[1].ci95[0]).toBeLessThan(old.baselines[1].ci95[0]);
    expect(readFileSync(out, "utf8")).toBe(readFileSync("test/cases/run-1.1.0-done.jsonl", "utf8"));
    expect((await marblesNoel("compare", out, "--format", "html")).stdout).toMatch(
      /Game 2 <[^>]+>Unsolved · 2 guesses · its replies held no code/,
    );
    expect(await reportOf(line.replace("3", "4"), out)).toMatchObject({
      solved: 3,
      usage: { replies: report.usage.replies + chat.requests.length },
    });
  });

  test.each(someOf(['{"type":"reply"}', "null", "[]", "{oops"]))(
    "with the line %s gets a message with its number",
    async (damage) => {
      const out = copyOf("open", (text) => text.split("\n").toSpliced(2, 0, "", damage).join("\n"));
      expect((await marblesNoel("compare", out)).stderr).toMatch(/^error: line 4 of .* is damaged/);
    },
  );

  releaseTest("of over 537 MB is read in little memory", async () => {
    const out = copyOf("open", (text) => text.slice(0, text.indexOf("\n") + 1));
    const replies = entriesIn("test/cases/run-1.1.0-done.jsonl", "reply");
    const thinking = "x".repeat(Math.ceil(540e6 / replies.length));
    for (const reply of replies) appendFileSync(out, `${JSON.stringify({ ...reply, thinking })}\n`);
    const { stdout } = await run(process.execPath, [
      "--max-old-space-size=200",
      MAIN,
      ...flagsOf(`${line} --json`, out),
    ]);
    expect([JSON.parse(stdout).solved, chat.requests]).toEqual([2, []]);
  });
});
