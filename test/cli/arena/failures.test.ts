import { spawn } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:http";
import { connect, createServer as createSocketServer } from "node:net";
import { expect, onTestFinished, test } from "vitest";
import { listen, shutDown } from "../../../cli/serve/http/listen.js";
import { useApp } from "../../support/app.js";
import { ndjson } from "../../support/client.js";
import { MAIN, run } from "../../support/command.js";
import { someOf } from "../../support/depth.js";
import { entriesIn, newFile, says, sends, useArena } from "../../support/model.js";

const { api } = await useApp({ operatorKey: "key" });
const { chat, flagsOf, arena, reportOf } = await useArena();

test("a failure that lasts is never scored", async () => {
  chat.script = Array(6).fill(sends({ error: { message: "Overloaded" } }, 503));
  const { code, stderr } = await arena(`--model m --games 1 --server ${api.origin}`);
  expect([code, stderr]).toEqual([1, expect.stringMatching(/failed 6 times: 503 Overloaded/)]);
  expect((await api.get(`/v1/arena/${/arena\/(\w+)/.exec(stderr)[1]}`)).body).toMatchObject({
    status: "running",
    played: 0,
    invalidGuesses: 0,
  });
});

test("three cut-off replies leave the game unsolved, keep their thinking, and bring advice", async () => {
  const out = newFile();
  chat.script = Array(3).fill(
    sends({ choices: [{ finish_reason: "length", message: { reasoning_content: "GUESS: 11111" } }] }),
  );
  const { stdout } = await arena("--model m --games 1", out);
  expect(stdout).toMatch(
    /0 of 1[\s\S]*no valid code +│ +0 │\n│ Replies cut off +│ +3 │[\s\S]*--param max_tokens=16000/,
  );
  expect(entriesIn(out, "reply")[0]).toMatchObject({ thinking: "GUESS: 11111", guess: null });
});

const TOO_LONG = sends([{ error: { code: 400, message: "The prompt is too long" } }], 400);

test.each(
  someOf([
    ["a 400", TOO_LONG, /too long/],
    [
      "a filter",
      sends({ choices: [{ finish_reason: "content_filter", message: { content: "12345" } }] }),
      /content_filter/,
    ],
  ]),
)("%s for one game's prompt holds up no other, and the run can be finished and grown", async (_, refusal, cause) => {
  const line = `--model best --seed 1 --concurrency 1 --server ${api.origin} --games`;
  const out = newFile();
  chat.script = [says("GUESS: 77777")];
  chat.rule = (prompt) => (prompt.includes("77777:") ? refusal : undefined);
  const { code, stderr } = await arena(`${line} 3`, out);
  expect([code, stderr, stderr]).toEqual([
    1,
    expect.stringMatching(/prompt of game 1 is refused.*--skip-failed/),
    expect.stringMatching(cause),
  ]);
  expect((await api.get(`/v1/arena/${entriesIn(out, "run")[0].id}`)).body).toMatchObject({ solved: 2, openGames: [1] });

  const report = await reportOf(`${line} 3 --skip-failed`, out);
  expect(report).toMatchObject({ status: "done", solved: 2, failedGames: [1] });
  expect((await api.get(`/v1/arena/${report.id}/games/1`)).body.endedBy).toBe("refused");
  chat.rule = undefined;
  expect(await reportOf(`${line} 4`, out)).toMatchObject({ solved: 3, failedGames: [1] });
});

test("a refused parameter stops the command at once, and a second try without it works", async () => {
  const out = newFile();
  const refuse = sends({ error: { message: "'temperature' does not support 0" } }, 400);
  // Refusing only once both games have asked makes the count of requests exact.
  const waiting = [];
  function refuseTogether(response) {
    waiting.push(response);
    if (chat.requests.length >= 2) waiting.splice(0).forEach(refuse);
  }
  chat.rule = (_, fields) => ("temperature" in fields ? refuseTogether : undefined);
  const { code, stderr } = await arena(
    "--model best --games 9 --concurrency 2 --param temperature=0 --skip-failed",
    out,
  );
  expect([code, stderr, chat.requests.length]).toEqual([1, expect.stringContaining("drop --param temperature"), 2]);
  expect(await reportOf("--model best --games 1", out)).toMatchObject({ solved: 1, metadata: null });
});

const asksToWait = (retryAfter) => (response) => response.writeHead(429, { "Retry-After": retryAfter }).end("Quota");

test.each(["86400", new Date(Date.now() + 86_400_000).toUTCString()])(
  "a wait until %s stops the command, which says when to resume",
  async (retryAfter) => {
    chat.script = [asksToWait(retryAfter)];
    const { code, stderr } = await arena("--model m --games 1");
    expect(code).toBe(1);
    expect(Math.round((Date.parse(/resume after (.*? UTC)/.exec(stderr)[1]) - Date.now()) / 3_600_000)).toBe(24);
  },
);

test("a long wait is announced", async () => {
  chat.script = [asksToWait("90")];
  const child = spawn(process.execPath, [MAIN, ...flagsOf("--model m --games 1", newFile())]);
  onTestFinished(() => child.kill());
  expect(String(await once(child.stderr, "data"))).toMatch(/^Waiting 1 minute 30 seconds, since .*429 Quota/);
});

test("a reply that never ends is the provider's failure", async () => {
  chat.script = [
    (response) => {
      const pour = () => response.write(Buffer.alloc(2 ** 20, " "), (error) => error || pour());
      pour();
    },
  ];
  expect(await reportOf("--model best --games 1")).toMatchObject({ solved: 1, invalidGuesses: 0 });
});

test("each game says why it ended, and finishedEarly still says that finish closed one", async () => {
  const cutOff = sends({ choices: [{ finish_reason: "length", message: { content: "" } }] });
  chat.script = [...Array(3).fill(says("Hmm")), ...Array(3).fill(cutOff), says("GUESS: 00000")];
  const { id, finishedEarly } = await reportOf(
    `--model m --games 3 --seed 1 --max-guesses 1 --concurrency 1 --server ${api.origin}`,
  );
  const games = ndjson((await api.get(`/v1/arena/${id}/games`)).text);
  expect([finishedEarly, ...games.map(({ endedBy, message }) => `${endedBy}: ${message.split(".")[0]}`)]).toEqual([
    true,
    "no-code: The agent's replies held no code",
    "cut-off: The agent's replies were cut off by the token limit",
    "out-of-guesses: The guesses have run out",
  ]);
});

test("HTTP_PROXY and NO_PROXY are obeyed", async () => {
  const asked = [];
  const proxy = createServer((request, response) => says(`GUESS: 1111${asked.push(request.url)}`)(response));
  onTestFinished(() => shutDown(proxy));
  // With no scheme, as curl takes it.
  const HTTP_PROXY = (await listen(proxy)).replace("http://", "");
  for (const NO_PROXY of ["", "127.0.0.1"])
    await run(process.execPath, [MAIN, ...flagsOf("--model m --games 1 --max-guesses 1", newFile())], {
      env: { HTTP_PROXY, NO_PROXY },
    });
  expect([asked, chat.requests.length]).toEqual([[chat.url], 1]);
});

test("a SOCKS proxy is given the endpoint's name to look up, and another kind gets one line", async () => {
  const names = [];
  const socks = createSocketServer(async (client) => {
    await once(client, "data");
    client.write(Buffer.of(5, 0));
    const [request] = await once(client, "data");
    names.push(request.toString("utf8", 5, 5 + request[4]));
    client.write(Buffer.of(5, 0, 0, 1, 127, 0, 0, 1, 0, 0));
    client
      .on("error", () => undefined)
      .pipe(connect(new URL(chat.url).port, "127.0.0.1"))
      .pipe(client);
  });
  onTestFinished(() => void socks.close());
  const { host } = new URL(await listen(socks));
  const flags = flagsOf(
    `--model m --games 1 --max-guesses 1 --url ${chat.url.replace("127.0.0.1", "localhost")}`,
    newFile(),
  );
  const through = (scheme) => run(process.execPath, [MAIN, ...flags], { env: { http_proxy: `${scheme}://${host}` } });
  expect((await through("socks4")).stderr).toMatch(/^error: http_proxy must be a proxy's address[^\n]*\n$/);
  expect([(await through("socks5h")).code, names, chat.requests.length]).toEqual([0, ["localhost"], 1]);
});
