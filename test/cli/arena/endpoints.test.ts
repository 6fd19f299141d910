import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { createRequire } from "node:module";
import { expect, onTestFinished, test, vi } from "vitest";
import { proxiedFetch } from "../../../cli/proxy.js";
import { listen, shutDown } from "../../../cli/serve/http/listen.js";
import { useApp } from "../../support/app.js";
import { marblesNoel } from "../../support/command.js";
import { someOf } from "../../support/depth.js";
import { entriesIn, newFile, says, sends, streams, useArena } from "../../support/model.js";

const { api } = await useApp();
const { chat, arena, reportOf } = await useArena();
const ONE_TURN = "--model m --games 1 --max-guesses 1";
const delta = (fields, finish_reason = null) => ({ model: "served", choices: [{ delta: fields, finish_reason }] });

test.each([
  [
    "text",
    [delta({ reasoning_content: "GUESS: 11111?" }), delta({ content: "GUESS: 45" }), delta({ content: "454" }, "stop")],
  ],
  [
    "a tool call",
    ['{"guess":', '"45454"}'].map((piece, i) =>
      delta({ tool_calls: [{ index: 0, function: { arguments: piece } }] }, i ? "tool_calls" : null),
    ),
  ],
])("%s is read from a stream, and a stream that stops short is asked for again", async (_, chunks) => {
  const out = newFile();
  chat.script = [
    streams(delta({ content: "GUESS: 99999" })),
    streams(...chunks, { choices: [], usage: { prompt_tokens: 3, completion_tokens: 4 } }),
  ];
  expect((await reportOf(`${ONE_TURN} --stream`, out)).usage).toMatchObject({
    replies: 1,
    outputTokens: 4,
    servedModels: ["served"],
  });
  expect([entriesIn(out, "reply")[0].guess, chat.requests[0]]).toMatchObject([
    "45454",
    { stream: true, stream_options: { include_usage: true } },
  ]);
});

test("a stream is whole at [DONE], only its first reply is read, and a null parameter is left out", async () => {
  const out = newFile();
  const pieces = ["GUESS: 45", "GUESS: 11", "454", "111"].map((content, i) => ({
    choices: [{ index: i % 2, delta: { content } }],
  }));
  const events = [...pieces.map((piece) => JSON.stringify(piece)), "[DONE]"].map((data) => `data: ${data}\n\n`);
  chat.script = [(response) => response.end(events.join(""))];
  await reportOf(`${ONE_TURN} --stream --param n=2 --param stream_options=null`, out);
  expect([entriesIn(out, "reply")[0].guess, chat.requests.map((fields) => "stream_options" in fields)]).toEqual([
    "45454",
    [false],
  ]);
});

test("a redirect is not followed, and its address is named", async () => {
  chat.script = [(response) => response.writeHead(307, { Location: "/v2/chat?key=other" }).end()];
  const { stderr } = await arena(ONE_TURN);
  expect([stderr, chat.requests.length]).toEqual([
    expect.stringContaining(`redirects to ${new URL(chat.url).origin}/v2/chat. `),
    1,
  ]);
});

test.each([
  [504, "Timeout"],
  [524, "Timeout"],
  [400, "This model only supports stream mode"],
])("a %i with %j advises --stream", async (status, message) => {
  chat.rule = () => sends({ error: { message } }, status);
  expect((await arena(ONE_TURN)).stderr).toContain("Try --stream");
});

test("a base URL, headers and parameters reach the endpoint, and no credential goes anywhere else", async () => {
  const out = newFile();
  const url = chat.url.replace("//", "//me:secret-1@").replace("/chat/completions", "/?key=secret-2");
  const line = `${ONE_TURN} --url ${url} --header api-key:secret-3 --param api_key=secret-4 --param extra={"accessToken":"secret-5","n":1} --param max_tokens=9 --server ${api.origin} --json`;
  const quoted = "secret-1 secret-2 secret-3 secret-4 secret-5";
  chat.script = [sends({ error: { message: quoted } }, 401), says(`${quoted}\nGUESS: 12345`)];
  const outputs = [
    await arena(line, out),
    await arena(line, out),
    await marblesNoel("compare", out, "--format", "html"),
    await arena(`${line} --header secret-6`),
  ];
  const { id, metadata } = JSON.parse(outputs[1].stdout);
  expect([chat.target, chat.headers, chat.requests[1]]).toMatchObject([
    "/v1/chat/completions?key=secret-2",
    { "api-key": "secret-3", authorization: `Basic ${btoa("me:secret-1")}` },
    { api_key: "secret-4", extra: { accessToken: "secret-5" } },
  ]);
  expect(metadata).toEqual({ params: { extra: { n: 1 }, max_tokens: 9 } });
  expect(JSON.stringify([outputs, readFileSync(out, "utf8"), (await api.get(`/v1/arena/${id}`)).text])).not.toMatch(
    /secret-\d/,
  );
});

test("another URL is refused on resuming, unless it serves the same model", async () => {
  const out = newFile();
  const line = "--model best --games 1";
  chat.script = [undefined, sends({}, 401)];
  await arena(line, out);
  expect((await arena(`${line} --url ${chat.url}/other`, out)).stderr).toMatch(
    /holds replies from .* add --same-model/,
  );
  expect(await reportOf(`${line} --url ${chat.url}/other --same-model`, out)).toMatchObject({ solved: 1 });
});

test.each(someOf(["Your credit balance is too low", "Request not allowed"]))(
  "a 400 for every prompt, %j, closes no game even with --skip-failed",
  async (message) => {
    const out = newFile();
    const line = `--model best --games 4 --concurrency 1 --server ${api.origin} --skip-failed`;
    chat.rule = () => (chat.requests.length > 9 ? sends({ error: { message } }, 400) : undefined);
    const { code, stderr } = await arena(line, out);
    expect([code, stderr.includes("still open"), stderr.includes("--skip-failed")]).toEqual([1, true, false]);
    chat.rule = undefined;
    expect(await reportOf(line, out)).toMatchObject({ solved: 4, failedGames: [] });
  },
);

test.each([
  ["a filtered choice with no message", sends({ choices: [{ finish_reason: "content_filter" }] })],
  [
    "a 403 for moderation",
    sends({ error: { code: 403, message: "Your input was flagged", metadata: { reasons: ["x"] } } }, 403),
  ],
])("after %s that game waits, and the others go on", async (_, refusal) => {
  chat.script = [says("GUESS: 77777")];
  chat.rule = (prompt) => (prompt.includes("77777:") ? refusal : undefined);
  const { stderr } = await arena("--model best --games 3 --seed 1 --concurrency 1 --verbose");
  expect(stderr).toMatch(/Game 2: solved.*\nGame 3: solved.*\n.*prompt of game 1 is refused/);
});

test("an endpoint that ignores max_completion_tokens gets the advice that works", async () =>
  expect((await arena(`${ONE_TURN} --param max_completion_tokens=5`)).stdout).toMatch(
    /seems to ignore it.*--param max_tokens=5/,
  ));

test("behind a proxy, a reply may take longer than the HTTP library's own 300 s", async () => {
  const { tick } = createRequire(import.meta.url)("undici/lib/util/timers.js");
  const proxy = createServer((_, response) => {
    for (const ms of [1000, 400_000, 1000]) tick(ms);
    response.end("late");
  });
  onTestFinished(() => shutDown(proxy).then(() => vi.unstubAllEnvs()));
  for (const [name, value] of Object.entries({ http_proxy: await listen(proxy), no_proxy: "", NO_PROXY: "" }))
    vi.stubEnv(name, value);
  expect(await (await proxiedFetch(chat.url)(chat.url, {})).text()).toBe("late");
});
