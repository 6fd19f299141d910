import { expect, onTestFinished, test } from "vitest";
import { clientFor, TWO_PEOPLE } from "../support/client.js";
import { startServer } from "../support/command.js";
import { connect } from "../support/mcp.js";
import { subscribe, usePushService } from "../support/push.js";

const push = await usePushService();

test("the local server retries, answers moves while a push hangs, notifies of MCP's moves, and keeps its key", async () => {
  const server = await startServer(["--push-origin", push.origin]);
  onTestFinished(() => server.stop());
  const local = clientFor(server.origin);
  const game = await local.create("/v1/marbles", { players: TWO_PEOPLE });
  const devices = [push.newDevice("hang"), push.newDevice(503)];
  for (const seat of [0, 1]) await subscribe(local, game.path, game.tokens[seat], devices[seat].subscription);
  await (await connect(`${server.origin}/mcp`)).use("marbles_take", { id: game.id, token: game.tokens[0], take: 1 });
  await expect.poll(() => devices[1].received.length).toBe(2);
  await game.act("moves", { take: 1 }, { seat: 1 });
  await expect.poll(() => devices[0].received.length).toBe(1);
  expect((await game.act("moves", { take: 1 })).status).toBe(200);
  await server.restart();
  expect((await local.get("/v1/push/key")).body.publicKey).toBe(devices[1].notices()[0].signedBy);
});

test("the local server tells of a loss with nobody looking, and across a kill sends what was due or on its way", async () => {
  const server = await startServer(["--push-origin", push.origin]);
  onTestFinished(() => server.stop());
  const local = clientFor(server.origin);
  async function subscribed(route, body, ...statuses) {
    const game = await local.create(route, { players: TWO_PEOPLE, ...body });
    const device = push.newDevice(...statuses);
    await subscribe(local, game.path, game.tokens[1], device.subscription);
    return { ...game, device };
  }
  const running = await subscribed("/v1/duels", { turnSeconds: 1 });
  await running.act("guesses", { guess: "00000" });
  await expect.poll(() => running.device.received.length).toBe(1);

  const cutShort = await subscribed("/v1/marbles", {}, "hang");
  await cutShort.act("moves", { take: 1 });
  await expect.poll(() => cutShort.device.received.length).toBe(1);
  const stopped = await subscribed("/v1/marbles", { turnSeconds: 2, strictClock: true });
  await server.stop("SIGKILL");

  await server.start();
  await expect.poll(() => [running, cutShort, stopped].map(({ device }) => device.received.length)).toEqual([1, 2, 1]);
  expect(stopped.device.notices()).toMatchObject([{ body: "Ana ran out of time. Bob wins!" }]);
});
