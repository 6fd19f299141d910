import { expect, test } from "vitest";
import { useApp } from "../../support/app.js";
import { marblesNoelIn, scratchFolder } from "../../support/command.js";
import { newFile, says, sends, useScriptedModel } from "../../support/model.js";

const { api } = await useApp();
const chat = await useScriptedModel();
const { url } = chat;

const agent = (...flags) =>
  marblesNoelIn(
    scratchFolder(),
    ...`arena --server ${api.origin} --url ${url} --model scripted --key k --concurrency 1 --verbose --json`.split(" "),

    ...flags,
  );

test("the agent copes with a rate limit, a lost connection, nonsense and chatter", async () => {
  chat.script = [
    (response) => response.writeHead(429, { "Retry-After": "0.1" }).end(),
    (response) => response.destroy(),
    says("I would rather not."),
  ];
  const { code, stdout, stderr } = await agent("--games", "2");
  expect(stderr).toMatch(
    /\nWatch at http.*\nOn another machine, resume with --run .*\nGame 1: solved after \d guesses\nGame 2/,
  );
  expect([code, JSON.parse(stdout)]).toMatchObject([
    0,
    {
      agent: "scripted",
      solved: 2,
      invalidGuesses: 1,
      usage: { askedAgain: 1 },
      baselines: [{}, { meanDifference: 0 }, {}],
    },
  ]);
  expect(chat.requests[3]).toEqual({
    model: "scripted",
    key: "Bearer k",
    prompt: chat.requests[2].prompt,
  });
});

test("a run that stopped is resumed by its id, in mid-game", async () => {
  chat.script = [undefined, undefined, (response) => response.writeHead(401).end("bad key")];
  const stopped = await agent("--games", "2", "--seed", "resume");
  expect([stopped.code, stopped.stdout]).toEqual([1, ""]);
  const { stdout } = await agent(.../--run \S+ --token \w+/.exec(stopped.stderr)[0].split(" "));
  expect(JSON.parse(stdout)).toMatchObject({
    status: "done",
    seed: "resume",
    solved: 2,
    baselines: [{}, { meanDifference: 0 }, {}],
  });
});

test("a reply with no code counts once on the server, however often a resumed run plays it again", async () => {
  const line = `--model scripted --games 1 --seed replay --server ${api.origin}`;
  const out = newFile();
  const denied = (response) => response.writeHead(401).end("bad key");
  chat.script = [says("I would rather not."), denied, denied];
  const resume = () =>
    marblesNoelIn(scratchFolder(), "arena", ...line.split(" "), "--url", url, "--out", out, "--json");
  expect([(await resume()).code, (await resume()).code]).toEqual([1, 1]);
  expect(JSON.parse((await resume()).stdout)).toMatchObject({ solved: 1, invalidGuesses: 1 });
});

test("a model that never gives a code cannot hold the run open", async () => {
  chat.script = Array(3).fill(says(null));
  expect(JSON.parse((await agent("--games", "1")).stdout)).toMatchObject({
    status: "done",
    solved: 0,
    invalidGuesses: 3,
  });
});

test("a game that the command gives up on counts on the server at once", async () => {
  chat.script = [...Array(3).fill(says("Hmm")), sends({}, 401)];
  const { stderr } = await agent("--games", "3");
  expect((await api.get(`/v1/arena/${/--run (\w+)/.exec(stderr)[1]}`)).body).toMatchObject({
    status: "running",
    played: 1,
    solveRate: 0,
    openGames: [2, 3],
  });
});
