import { readFileSync } from "node:fs";
import { request } from "node:http";
import { ListTablesCommand, ScanCommand } from "@aws-sdk/client-dynamodb";
import { afterAll, expect, onTestFinished, test } from "vitest";
import { tableAt } from "../../cli/serve/table/endpoint-table.js";
import { startApp } from "../support/app.js";
import { answerHonestly, clientFor, ndjson, refusal, TWO_PEOPLE, untilEnded } from "../support/client.js";
import { marblesNoel, run, scratchFolder, startServer } from "../support/command.js";
import { startDynalite } from "../support/dynalite.js";
import { playOverMcp } from "../support/mcp.js";

const server = await startServer(["--log-level", "info"]);
const api = clientFor(server.origin);
afterAll(() => server.stop());

test("the README's curl lines play as written", async () => {
  const blocks = [...readFileSync("README.md", "utf8").matchAll(/```sh\n([^`]*curl[^`]*)```/g)].map(
    ([, block]) => block,
  );
  async function repliesTo(block, variables = "") {
    const { stdout } = await run("sh", ["-ec", variables + block.replaceAll("http://127.0.0.1:3000", server.origin)]);
    return ndjson(stdout);
  }
  expect(await repliesTo(blocks[0])).toMatchObject([{ mode: "self-play", status: "solved" }]);
  const [{ id, access }] = await repliesTo(blocks[1]);
  expect(await repliesTo(blocks[2], `ID=${id} TOKEN=${access[0].token}\n`)).toMatchObject([
    { status: "playing" },
    { winner: 0 },
  ]);
});

test("games and a job survive kill -9, and go on with the same tokens", async () => {
  const marbles = await api.create("/v1/marbles", { marbles: 5, players: TWO_PEOPLE });
  const noel = await api.create("/v1/noel", { firstGuess: "12345" });
  await Promise.all([marbles.act("moves", { take: 3 }), noel.act("answers", { tooSmall: 1, tooLarge: 4 })]);
  const job = await api.create("/v1/benchmarks", { solvers: ["original"], firstGuess: "12345", games: "all" });
  await expect.poll(async () => (await job.view()).progress.done, { interval: 5 }).toBeGreaterThan(0);

  await server.restart();
  expect((await marbles.act("moves", { take: 2 }, { seat: 1 })).body).toMatchObject({ winner: 0, version: 3 });
  expect((await answerHonestly(noel, "90210")).secret).toBe("90210");
  expect((await untilEnded(job)).results).toMatchObject([
    { games: 100_000, totalGuesses: 895_652, ci95: [8.95652, 8.95652] },
  ]);
});

test("by default it prints its greeting and nothing else, whichever of its threads are at work", async () => {
  const quiet = await startServer();
  onTestFinished(() => quiet.stop());
  const client = clientFor(quiet.origin);
  await (await client.create("/v1/marbles", { players: TWO_PEOPLE })).act("moves", { take: 1 });
  await client.create("/v1/noel/self-play");
  await untilEnded(await client.create("/v1/benchmarks", { length: 3, games: 10 }));
  await playOverMcp(client);
  await quiet.stop();
  expect(quiet.output).toMatch(/^Marbles & Noël is at .*\n\n( {2}.*\n){3}\nGames are kept in .*\n$/);
});

test("the official MCP client plays against it", () => playOverMcp(api));

test("routes that run on threads keep the limits, and log a line with the request's id", async () => {
  expect(refusal(await api.send("POST", "/v1/noel", { raw: new Blob(["{}".padEnd(70_000)]).stream() }))).toBe(
    "413 too_large",
  );
  const { headers, body } = await api.post("/v1/noel/self-play", { seed: "not-for-logs" });
  await expect.poll(() => server.output).toContain(headers.get("x-request-id"));
  const line = server.output.split("\n").find((text) => text.includes(headers.get("x-request-id")));
  expect(JSON.parse(line)).toMatchObject({ level: "INFO", route: "/v1/noel/self-play", status: 201 });
  for (const hidden of ["not-for-logs", body.access[0].token]) expect(server.output).not.toContain(hidden);
});

test.each([
  ["a busy port", () => ["--port", server.port, "--data", scratchFolder()], /port \d+ is in use/],
  ["a data folder in use", () => ["--port", "0", "--data", server.data], /data folder .* is in use/],
  ["a file for a folder", () => ["--port", "0", "--data", "package.json"], /cannot be opened/],
  [
    "an endpoint that is no DynamoDB",
    () => ["--port", "0", "--dynamodb-endpoint", server.origin],
    /cannot use the table/,
  ],
  ["a port out of range", () => ["--port", "70000"], /0 to 65535/],
])("%s gets one clear line", async (_, flags, cause) => {
  const { code, stderr } = await marblesNoel("serve", ...flags());
  expect([code, stderr.trim().split("\n")]).toEqual([1, [expect.stringMatching(cause)]]);
});

test("it creates its table at another endpoint, asks for its operator's key, and closes cleanly on Ctrl-C", async () => {
  const database = await startDynalite();
  const other = await startServer(["--dynamodb-endpoint", database.endpoint, "--operator-key", "sesame"]);
  expect((await tableAt(database.endpoint).client.send(new ListTablesCommand({}))).TableNames).toEqual([
    "marbles-noel",
  ]);
  const bench = (...flags) => marblesNoel("bench", "--url", other.origin, "--games", "5", ...flags);
  expect((await bench()).stderr).toMatch(/401.*--operator-key/);
  expect((await bench("--operator-key", "sesame")).code).toBe(0);
  expect(await other.stop("SIGINT")).toBe(0);
  expect(other.output).toMatch(/Ctrl-C stops the server\.\n$/);
  await database.close();
});

test("links name the public URL, and /mcp accepts its host and those that are allowed", async () => {
  const proxied = await startServer(["--public-url", "https://Games.Example/", "--allow-host", "nas.example:8443"]);
  onTestFinished(() => proxied.stop());
  expect((await clientFor(proxied.origin).create("/v1/noel")).created.watchLink).toMatch(
    /^https:\/\/games.example\/play/,
  );
  const statusFor = (Host) =>
    new Promise((resolve) =>
      request(
        `${proxied.origin}/mcp`,
        { method: "POST", headers: { Host, "Content-Type": "application/json" } },
        (response) => resolve(response.resume().statusCode),
      ).end('{"jsonrpc":"2.0","id":1,"method":"ping"}'),
    );
  expect(await Promise.all(["games.example", "nas.example", "other.example"].map(statusFor))).toEqual([200, 200, 403]);
});

test("queued searches whose callers have gone are dropped", async () => {
  const leaving = new AbortController();
  const body = JSON.stringify({ length: 6, solver: "entropy", timing: "cold" });
  const served = () => server.output.split("self-play").length;
  const before = served();
  const sent = Array.from({ length: 60 }, () =>
    fetch(`${server.origin}/v1/noel/self-play`, { method: "POST", body, signal: leaving.signal }),
  );
  await Promise.race(sent);
  leaving.abort();
  await Promise.allSettled(sent);
  await api.post("/v1/noel/solve");
  expect(served() - before).toBeLessThan(30);
});

test("it removes expired items", async () => {
  const app = await startApp();
  const kept = await app.api.create("/v1/marbles");
  app.clock.advance(-91 * 86_400);
  await app.api.create("/v1/marbles");
  const sweeper = await startServer(["--dynamodb-endpoint", app.proxy.endpoint]);
  const keys = async () =>
    (await app.table.client.send(new ScanCommand({ TableName: app.table.name }))).Items.map(({ pk }) => pk.S);
  await expect.poll(keys).toEqual(expect.toSatisfy((found) => found.sort().join() === `marbles#${kept.id},server`));
  await sweeper.stop();
  await app.close();
});
