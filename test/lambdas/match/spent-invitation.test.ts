import { expect, test } from "vitest";
import { useApp } from "../../support/app.js";
import { interruptOnce } from "../../support/proxy.js";
import { subscribe, usePushService } from "../../support/push.js";

const push = await usePushService();
const { api, proxy } = await useApp({ pushOrigins: [push.origin] });
const { subscription } = push.newDevice();

test.each([
  ["marbles", "POST", "resign", {}],
  ["duels", "POST", "resign", {}],

  ["duels", "POST", "join", { name: "Eve" }],
  ["duels", "PUT", "subscription", subscription],
  ["duels", "DELETE", "subscription", undefined],
])(
  "in %s, %s %s with an invitation that a guest spends just before its write changes nothing",
  async (kind, method, action, body) => {
    const game = await api.create(`/v1/${kind}`, { players: [{ name: "Ana" }, { open: true, exclusive: true }] });
    const token = game.tokens[1];
    await subscribe(api, game.path, token, push.newDevice().subscription);
    let joined: { body: { version: number } };
    interruptOnce(proxy, "PutItem", async () => {
      joined = await game.act("join", { name: "Bob" }, { seat: 1 });
    });
    const { status } = await api.send(method, `${game.path}/${action}`, { body, token });
    proxy.heal();

    expect(await game.view()).toMatchObject({
      status: "playing",
      version: joined.body.version,
      players: [{}, { name: "Bob" }],
    });
    expect([403, 409]).toContain(status);
  },
);
