import { spawn } from "node:child_process";
import { once } from "node:events";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { afterAll, expect, test } from "vitest";
import { listen, shutDown } from "../../cli/serve/http/listen.js";
import { timesAside } from "../support/arbitraries.js";
import { ndjson } from "../support/client.js";
import { MAIN, marblesNoel, scratchFolder, startServer } from "../support/command.js";
import { IS_RELEASE, sized, someOf } from "../support/depth.js";

const server = await startServer();
afterAll(() => server.stop());

const words = (line) => line.split(" ");

async function written(name, line) {
  const file = join(scratchFolder(), name);
  writeFileSync(file, "what was there before\n".repeat(9999));
  expect(await marblesNoel("bench", ...words(line), "--out", file)).toMatchObject({ code: 0, stderr: "" });
  return readFileSync(file, "utf8");
}

const rows = async (line) => timesAside(ndjson(await written("rows.ndjson", line)));

test("self-play prints the lesson's grid with times", async () => {
  const { stdout } = await marblesNoel(
    ...words("self-play --solver original --secret 90210 --first-guess 12345 --seed \u001b[31m"),
  );
  expect(stdout).toMatch(/│ 2 +│ 2 │ 0 │ 0 │ 0 │ 0 │ +3 │ +0 │ +[\d,]+ │ +\d+\.\d{3} │ search │/);
  expect(stdout).toMatch(/Found: 90210, in 11 guesses.*seed \\u001b\[31m\n$/);
  expect(JSON.parse((await marblesNoel(...words("self-play --secret 04711 --json"))).stdout)).toMatchObject({
    solver: "best",
    secret: "04711",
  });
});

test("bench gives the reference total, and with --json nothing else", async () => {
  const { stdout, stderr } = await marblesNoel(
    ...words("bench --solvers original --first-guess 12345 --games all --json"),
  );
  expect([JSON.parse(stdout).results[0].totalGuesses, stderr]).toEqual([895_652, ""]);
});

test("bench prints a table and a histogram, for solvers and for levels", async () => {
  expect((await marblesNoel(...words("bench --games 50"))).stdout).toMatch(
    /Lead over next[\s\S]*1 │ best .*clear[\s\S]*best: games by number of guesses\n.*[█▏]/,
  );
  expect((await marblesNoel(...words("bench --players random,perfect --marbles 12"))).stdout).toMatch(
    /│ perfect │ 1,000 │ +\d+ │ +500 │/,
  );
});

test.each([`--solvers original,random,entropy,best --length ${sized(3, 5)}`, "--players random,casual"])(
  "one seed gives the same rows however %s is run",
  async (entrants) => {
    const job = `${entrants} --seed 7 --games 350`;
    const expected = await rows(`${job} --threads 1`);
    for (const where of someOf([`--url ${server.origin}`, "--threads 3", "--threads 2", "--threads 9"], 2))
      expect(await rows(`${job} ${where}`)).toEqual(expected);
    if (!IS_RELEASE && entrants.includes("--solvers")) return;
    const first100 = await rows(`${entrants} --seed 7 --games 100`);
    expect(first100).toEqual(expected.filter(({ game }) => game <= 100));
    const shared = (await rows(`${entrants} --seed 8 --games 100`)).filter(
      (row, i) => (row.secret ?? row.seed) === (first100[i].secret ?? first100[i].seed),
    );
    expect(shared).toEqual([]);
  },
);

test("a CSV file has one header, also when it comes in pages", async () => {
  for (const where of ["--threads 2", `--url ${server.origin}`]) {
    const lines = (await written("rows.CSV", `--game marbles --games 20001 ${where}`)).trim().split("\n");
    expect([lines.length, lines.filter((line) => line.startsWith("game"))]).toEqual([
      20_002,
      ["game,first,winner,moves,seed,firstLevel,winnerLevel"],
    ]);
  }
});

test.each([
  ["bench --solvers bset", /--solvers: Must be one of/],
  ["bench --games 0", /--games: .*whole number/],
  ["bench --first-guess 123", /--first-guess: .*5 digits/],
  ["bench --threads none", /--threads.*whole number/],
  ["bench --game marbles --length 3", /--length: Does not apply/],
  ["bench --url localhost", /http:\/\//],
  ["bench --out no/such/folder.csv", /cannot write/],
  ["bench --solver best", /unknown option.*--solvers/],
  [`bench --url ${server.origin} --games all --timing cold`, /limit of 10,000/],
  ["self-play --secret 4711", /--secret: .*leading zeros/],
])("%s gets one clear line", async (line, cause) => {
  const { code, stdout, stderr } = await marblesNoel(...words(line));
  expect([code, stdout, stderr.trim().split("\n")]).toEqual([1, "", [expect.stringMatching(cause)]]);
});

test("self-play --explain charts each guess, and adds the same to --json", async () => {
  const line = words("self-play --solver entropy --secret 04711 --explain");
  expect((await marblesNoel(...line)).stdout).toMatch(
    /Guess 1, 44455: 3.41 bits[\s\S]*1 too small, 3 too large +█+ 7,832 +← the answer/,
  );
  expect(JSON.parse((await marblesNoel(...line, "--json")).stdout).turns[0].explanation.alternatives).toHaveLength(3);
});

test("--json writes no raw control character, and still says the same", async () => {
  const seed = "\u009b31m\u007f\u2028\u202e";
  const { stdout } = await marblesNoel("self-play", "--json", "--seed", seed);
  expect([/[^\n -~]/.test(stdout), JSON.parse(stdout).seed]).toEqual([false, seed]);
});

test("--out - gives the rows on standard output, with each level's name", async () => {
  const { stdout, stderr } = await marblesNoel(
    ...words("bench --players random,perfect --marbles 12 --games 2 --out -"),
  );
  expect(ndjson(stdout)).toMatchObject([
    { first: 0, firstLevel: "random" },
    { firstLevel: "perfect", winner: 1, winnerLevel: "perfect" },
  ]);
  expect(stderr).toContain("Win rate");
});

test("--out writes its file though standard output was closed", async () => {
  const file = join(scratchFolder(), "rows.csv");
  const child = spawn(process.execPath, [MAIN, "bench", "--games", "3000", "--out", file]);
  child.stdout.destroy();
  await once(child, "exit");
  expect(readFileSync(file, "utf8").trim().split("\n")).toHaveLength(6001);
});

test("Ctrl-C during a download leaves the old file, and nothing else", async () => {
  const folder = scratchFolder();
  writeFileSync(join(folder, "rows.csv"), "old");
  const relay = createServer(async (request, response) => {
    if (request.url.includes("page=2")) return child.kill("SIGINT");
    const body = request.method === "POST" ? Buffer.concat(await request.toArray()) : undefined;
    const reply = await fetch(server.origin + request.url, { method: request.method, body });
    response.writeHead(reply.status, Object.fromEntries(reply.headers)).end(await reply.text());
  });
  const flags = words(`bench --game marbles --games 20001 --url ${await listen(relay)} --out rows.csv`);
  const child = spawn(process.execPath, [MAIN, ...flags], { cwd: folder });
  expect((await once(child, "exit"))[0]).toBe(130);
  expect([readdirSync(folder), readFileSync(join(folder, "rows.csv"), "utf8")]).toEqual([["rows.csv"], "old"]);
  await shutDown(relay);
});
