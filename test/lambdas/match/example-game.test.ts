import { expect, test } from "vitest";
import { FEATURES } from "../../../lambdas/features/index.js";
import { useApp } from "../../support/app.js";
import { clientFor, refusal, TWO_PEOPLE } from "../../support/client.js";
import { connect } from "../../support/mcp.js";
import { gather } from "../../support/proxy.js";
import { subscribe, usePushService } from "../../support/push.js";
import { countdown } from "./countdown.js";

const push = await usePushService();
const app = await useApp({ features: [...FEATURES, countdown], pushOrigins: [push.origin] });
const { origin } = app.api;
const api = clientFor(origin, { checksContract: false });
const start = () => api.create("/v1/countdown", { from: "5", players: TWO_PEOPLE });

test("it has routes, checked input and a link preview", async () => {
  const game = await start();
  expect(await game.view()).toMatchObject({ left: 5, version: 1 });
  expect((await game.act("steps", { by: 10 })).body.detail).toBe("by: Must be a whole number from 1 to 9.");
  expect((await api.get(game.created.watchLink)).text).toContain('content="A countdown"');
});

test("it has tokens", async () => {
  const game = await start();
  expect(refusal(await api.post(`${game.path}/steps`, { by: 1 }))).toBe("401 unauthorized");
  expect(refusal(await game.act("steps", { by: 1 }, { token: "wrong" }))).toBe("403 forbidden");
});

test("it has versions and retries", async () => {
  const game = await start();
  for (let copy = 0; copy < 2; copy++)
    expect((await game.act("steps", { by: 2 }, { key: "once" })).body).toMatchObject({ left: 3, version: 2 });
  expect((await game.act("steps", { by: 1 }, { headers: { "If-Match": '"1"' } })).body).toMatchObject({
    code: "stale_version",
    current: { left: 3 },
  });
});

test("it refuses in French, with its own reasons and the common ones", async () => {
  const game = await start();
  const step = async (by) => (await game.act("steps", { by }, { headers: { "Accept-Language": "fr" } })).body;
  expect(await step(6)).toMatchObject({ code: "illegal_move", detail: "Cela passerait sous zéro." });
  await step(5);
  expect(await step(1)).toMatchObject({ code: "game_over", title: "Partie terminée" });
});

test("it is in the OpenAPI document, with a problem type of its own", async () => {
  const { paths, components } = (await api.get("/openapi.json")).body;
  const { operationId, responses } = paths["/v1/countdown/{id}/steps"].post;
  expect(operationId).toBe("stepCountdown");
  expect(responses[409].content["application/problem+json"].schema.$ref).toMatch(/CountdownProblem$/);
  expect(components.schemas.CountdownWithAccess.required).toContain("access");
});

test("it has an MCP tool", async () => {
  const game = await start();
  const { tools, use } = await connect(`${origin}/mcp?tools=countdown`);
  expect(tools.map(({ name }) => name)).toEqual(["countdown_step", "countdown_view", "countdown_join"]);
  expect(await use("countdown_step", { id: game.id, token: game.tokens[0], by: 4 })).toMatchObject({ left: 1 });
});

test("it is joined by invitation, raced, lost on time, told of and played again", async () => {
  const game = await api.create("/v1/countdown", { players: [{ name: "Ana" }, { open: true }], turnSeconds: 60 });
  const phone = push.newDevice();
  await subscribe(api, game.path, game.tokens[0], phone.subscription);
  expect((await game.act("join", { name: "Bob" }, { seat: 1 })).body).toMatchObject({ status: "playing", you: 1 });
  await app.drain();
  expect(phone.notices()).toMatchObject([{ title: "Your turn", body: "Bob has joined. Left: 10." }]);

  gather(app.proxy, "PutItem", 2);
  const raced = await Promise.all(
    [0, 0].map((seat) => game.act("steps", { by: 1 }, { seat, headers: { "If-Match": '"2"' } })),
  );
  expect(raced.map(({ status }) => status).sort()).toEqual([200, 412]);
  await game.act("steps", { by: 1 }, { seat: 1 });
  app.clock.advance(61);
  expect(await game.view()).toMatchObject({ status: "finished", winner: 1, left: 8 });
  await app.drain();
  expect(phone.notices().at(-1).title).toBe("The game is over");

  const { body: next } = await game.act("rematch", {}, { seat: 1 });
  expect(next).toMatchObject({ players: [{ name: "Bob" }, { name: "Ana" }], you: 0, rematchOf: game.id, left: 10 });
  expect((await api.post(`/v1/countdown/${next.id}/steps`, { by: 9 }, { token: game.tokens[1] })).body.left).toBe(1);
});
