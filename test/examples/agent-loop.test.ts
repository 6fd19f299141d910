import { expect, test } from "vitest";
import { useApp } from "../support/app.js";
import { run } from "../support/command.js";
import { says, useScriptedModel } from "../support/model.js";

const { api } = await useApp();
const chat = await useScriptedModel();

test("the example agent plays what the model ends with, and leaves a game in which it names no code", async () => {
  chat.script = [says("Not 11111. GUESS: 22222"), says("I give up."), says("Nor will I try.")];
  const { code, stdout } = await run(process.execPath, [
    "examples/agent-loop.mjs",
    chat.url,
    "scripted",
    "2",
    api.origin,
  ]);
  expect([code, stdout]).toEqual([0, expect.stringMatching(/Solved 0 of 2, with a mean score of 21\.\n$/)]);
  const { body } = await api.get(`/v1/arena/${/arena\/(\w+)/.exec(stdout)[1]}/games/1`);
  expect(body.turns.map(({ guess }) => guess)).toEqual(["22222"]);
});
