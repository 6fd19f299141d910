import { createHash } from "node:crypto";
import { expect, test } from "vitest";
import { consume } from "../../../lambdas/engine/feature.js";
import { runTimers } from "../../../lambdas/engine/timers.js";
import { FEATURES } from "../../../lambdas/features/index.js";
import { isPushEndpoint } from "../../../lambdas/push/endpoints.js";
import { subjectFor } from "../../../lambdas/push/post.js";
import { timersUntil } from "../../../lambdas/store/timers.js";
import { useApp } from "../../support/app.js";
import { metered } from "../../support/capacity.js";
import { refusal, TWO_PEOPLE } from "../../support/client.js";
import { interruptOnce } from "../../support/proxy.js";
import { subscribe, usePushService } from "../../support/push.js";

const push = await usePushService();
const stranger = await usePushService();
const { api, drain, queued, proxy, logs, clock, services, tick } = await useApp({ pushOrigins: [push.origin] });

/** A game in which each seat has a device, and Bob's speaks French. */
async function start(body, statuses = []) {
  const game = await api.create("/v1/marbles", { marbles: 6, players: TWO_PEOPLE, ...body });
  const devices = [push.newDevice(), push.newDevice(...statuses)];
  for (const [seat, language] of ["en", "fr"].entries())
    expect(
      (await subscribe(api, game.path, game.tokens[seat], devices[seat].subscription, { "Accept-Language": language }))
        .status,
    ).toBe(204);
  async function heard() {
    await drain();
    return devices.map((device) => device.notices());
  }
  return {
    ...game,
    devices,
    heard,
    titles: async () => (await heard()).map((notices) => notices.map(({ title }) => title)),
  };
}

test("each event gives the other seat one signed notice, in its language and with no token", async () => {
  const game = await start({ players: [{ name: "Ana" }, { open: true }] });
  const { publicKey } = (await api.get("/v1/push/key")).body;
  expect((await game.view()).version).toBe(1);
  await game.act("join", { name: "Bob" }, { seat: 1 });
  const link = game.created.watchLink;
  expect(await game.heard()).toEqual([
    [{ title: "Your turn", body: "Bob has joined. Ana's turn. 6 marbles left.", link, signedBy: publicKey }],
    [],
  ]);
  await game.act("moves", { take: 3 });
  expect(await game.heard()).toMatchObject([
    [],
    [{ title: "À vous de jouer", body: expect.stringContaining("Ana en a pris 3") }],
  ]);
  await game.act("moves", { take: 3 }, { seat: 1 });
  expect(await game.heard()).toMatchObject([
    [{ title: "The game is over", body: expect.stringContaining("Ana wins") }],
    [],
  ]);
  const { body: rematch } = await game.act("rematch");
  expect(await game.heard()).toMatchObject([[], [{ title: "Une revanche", link: rematch.watchLink }]]);
  await game.act("rematch", {}, { seat: 1 });
  await api.post(`/v1/marbles/${rematch.id}/resign`, {}, { token: game.tokens[1] });
  expect(await game.titles()).toEqual([["The game is over"], []]);
  expect(JSON.stringify([api.seen, logs])).not.toContain(push.origin);
});

test("a refused move, a retry and a write whose reply is lost add no notice", async () => {
  const game = await start();
  await game.act("moves", { take: 9 });
  interruptOnce(proxy, "PutItem", () => {}, { afterEffect: true });
  await Promise.all([0, 1, 2].map(() => game.act("moves", { take: 1 }, { key: "k" })));
  expect(await game.titles()).toEqual([[], ["À vous de jouer"]]);
});

test("a computer's reply is part of one's own move", async () => {
  const game = await api.create("/v1/marbles");
  await subscribe(api, game.path, game.tokens[0], push.newDevice().subscription);
  for (const action of ["moves", "undo", "resign", "rematch"])
    await game.act(action, action === "moves" ? { take: 1 } : {});
  expect(queued).toEqual([]);
});

test("a loss on time is told to both seats, even if one's tab finds it", async () => {
  const game = await start({ turnSeconds: 60, strictClock: true });
  clock.advance(61);
  await game.view(1);
  await tick();
  expect(await game.titles()).toEqual([["The game is over"], ["La partie est finie"]]);
});

test("with nobody looking, a seat gets one reminder and both get one notice of the loss", async () => {
  const game = await start({ turnSeconds: 600, strictClock: true });
  const heard = [];
  for (const seconds of [440, 20, 100, 50, 600]) {
    clock.advance(seconds);
    await Promise.all([tick(), tick()]);
    heard.push(await game.titles());
  }
  expect(heard).toEqual([
    [[], []],
    [["Your time is running out"], []],
    [[], []],
    [["The game is over"], ["La partie est finie"]],
    [[], []],
  ]);
  expect((await timersUntil(services.table, 1e14)).filter(({ id }) => id === game.id)).toEqual([]);
});

test("a seat that subscribes in the last quarter of a turn is told, though a round of timers comes between the two writes", async () => {
  const game = await api.create("/v1/marbles", { players: TWO_PEOPLE, turnSeconds: 600, strictClock: true });
  const phone = push.newDevice();
  clock.advance(550);
  proxy.intercept = async ({ operation, input, forward }) => {
    if (operation !== "PutItem" || input.Item.sk.S !== "game") return forward();
    proxy.heal();
    await tick();
    return forward();
  };
  await subscribe(api, game.path, game.tokens[0], phone.subscription);
  for (const seconds of [1, 60]) {
    clock.advance(seconds);
    await tick();
  }
  expect(phone.notices().map(({ title }) => title)).toEqual(["Your time is running out", "The game is over"]);
});

test("a reminder that goes out late states the time that is then left", async () => {
  const game = await start({ turnSeconds: 24_000, strictClock: true });
  clock.advance(18_000);
  await runTimers(services, FEATURES);
  clock.advance(5700);
  expect((await game.heard())[0][0].body).toMatch(/\b5 min/);
});

test.each([
  ["https://games.example.com", "https://games.example.com"],
  ["https://localhost:8443", "mailto:nobody@example.com"],
  ["https://192.168.1.20", "mailto:nobody@example.com"],
  ["https://nas.local", "mailto:nobody@example.com"],
  ["http://127.0.0.1:3000", "mailto:nobody@example.com"],
])("a server at %s gives push services the subject %s", (origin, subject) => expect(subjectFor(origin)).toBe(subject));

test("a move made in time brings neither, and a short clock has no reminder", async () => {
  const game = await start({ turnSeconds: 600, strictClock: true });
  const short = await start({ turnSeconds: 599, strictClock: true });
  clock.advance(400);
  await game.act("moves", { take: 1 });
  await game.titles();
  clock.advance(190);
  await tick();
  expect(await short.titles()).toEqual([[], []]);
  clock.advance(20);
  await tick();
  expect(await game.titles()).toEqual([[], []]);
});

test("a timed move with no subscriber is one read and one write", async () => {
  const game = await api.create("/v1/marbles", { players: TWO_PEOPLE, turnSeconds: 600, strictClock: true });
  expect((await metered(proxy, () => game.act("moves", { take: 1 }))).calls).toBe("Get Put");
});

test("a move is accepted though the queue is down, and its notice follows by a timer", async () => {
  const game = await start();
  const { send } = services.queue;
  services.queue.send = () => Promise.reject(new Error("Down"));
  expect((await game.act("moves", { take: 1 })).status).toBe(200);
  services.queue.send = send;
  clock.advance(31);
  await tick();
  expect(await game.titles()).toEqual([[], ["À vous de jouer"]]);
});

test("a notice that play has overtaken is not sent", async () => {
  const game = await start();
  for (const seat of [0, 1]) await game.act("moves", { take: 1 }, { seat });
  expect(await game.titles()).toEqual([["Your turn"], []]);
});

test("a 406 may pass, Retry-After is obeyed, notices are urgent and share a token, and the log says why", async () => {
  const game = await start({}, [[406, { "Retry-After": "300" }, "Slow down"]]);
  await game.act("moves", { take: 1 });
  const counts = [];
  for (const seconds of [0, 290, 11, 9000]) {
    clock.advance(seconds);
    await tick();
    counts.push(game.devices[1].received.length);
  }
  const [first, second] = game.devices[1].received.map(({ headers }) => headers);
  expect([counts, first.urgency, first.authorization]).toEqual([[1, 1, 2, 2], "high", second.authorization]);
  expect(logs).toContainEqual({
    level: "warn",
    message: "notice not delivered",
    fate: "may-pass",
    pushService: "127.0.0.1",
    status: 406,
    reason: "Slow down",
  });
  expect(first.topic).toBeUndefined();
});

test("a notice that keeps failing is tried nine times over almost three hours, and never again by the queue", async () => {
  const game = await start({}, Array(20).fill(503));
  await game.act("moves", { take: 1 });
  expect(await consume(services, FEATURES, { message: queued.pop() })).toBe(true);
  const attempts = [];
  for (const seconds of [3, 9, 27, 81, 243, 729, 2187, 6561, 19_683, 1e5]) {
    clock.advance(seconds);
    await tick();
    attempts.push(game.devices[1].received.length);
  }
  expect(attempts).toEqual([2, 3, 4, 5, 6, 7, 8, 9, 9, 9]);
});

test("one device can be dropped alone", async () => {
  const game = await start();
  const other = push.newDevice();
  await subscribe(api, game.path, game.tokens[1], other.subscription);
  const drop = (only) => api.send("DELETE", `${game.path}/subscription?only=${only}`, { token: game.tokens[1] });
  expect(refusal(await drop(""))).toBe("400 invalid_request");
  await drop(createHash("sha256").update(other.subscription.endpoint).digest("base64url"));
  await game.act("moves", { take: 1 });
  expect([await game.titles(), other.received]).toEqual([[[], ["À vous de jouer"]], []]);
});

test.each(["rematch", "moves"])("in a rematch a strict clock waits for the other player's %s", async (action) => {
  const game = await start({ turnSeconds: 60, strictClock: true });
  await game.act("resign");
  const { id, deadline, undecided } = (await game.act("rematch")).body;
  clock.advance(3600);
  await game.act("rematch");
  const read = async () => (await api.get(`/v1/marbles/${id}`)).body;
  expect([deadline, undecided, await read()]).toMatchObject([null, 0, { status: "playing", deadline: null }]);
  await (action === "rematch"
    ? game.act(action, {}, { seat: 1 })
    : api.post(`/v1/marbles/${id}/moves`, { take: 1 }, { token: game.tokens[1] }));
  expect(await read()).toMatchObject({ status: "playing", undecided: null, deadline: expect.any(String) });
});

test("a duel tells of a join, a closed grid and a lost clock, and of no single guess", async () => {
  const duel = await api.create("/v1/duels", { players: [{ name: "Ana" }, { open: true }], turnSeconds: 60, seed: 1 });
  const phone = push.newDevice();
  await subscribe(api, duel.path, duel.tokens[0], phone.subscription);
  await duel.act("join", { name: "Bob" }, { seat: 1 });
  await duel.act("guesses", { guess: "11111" }, { seat: 1 });
  await drain();
  await duel.act("guesses", { guess: "22222" }, { seat: 1 });
  await drain();
  clock.advance(61);
  await tick();
  expect(phone.notices().map(({ body }) => body)).toEqual([
    "Bob has joined. Ana and Bob have yet to finish.",
    "Bob ran out of time. Ana has yet to finish.",
  ]);
});

test("a seat keeps its newest three, and can drop them", async () => {
  const game = await start();
  const devices = [game.devices[1], push.newDevice(), push.newDevice(), push.newDevice()];
  for (const { subscription } of [...devices, devices[3]])
    await subscribe(api, game.path, game.tokens[1], subscription);
  await game.act("moves", { take: 1 });
  await drain();
  expect(devices.map((device) => device.notices().length)).toEqual([0, 1, 1, 1]);
  expect((await api.send("DELETE", `${game.path}/subscription`, { token: game.tokens[1] })).status).toBe(204);
  await game.act("resign");
  expect(queued).toEqual([]);
  expect(refusal(await subscribe(api, game.path, "wrong", devices[0].subscription))).toBe("403 forbidden");
});

test("whoever subscribed with an exclusive invitation hears nothing once a guest has spent it", async () => {
  const game = await start({ players: [{ name: "Ana" }, { open: true, exclusive: true }] });
  await game.act("join", { name: "Bob" }, { seat: 1 });
  expect(await game.titles()).toEqual([["Your turn"], []]);
  await game.act("moves", { take: 1 });
  expect(await game.titles()).toEqual([[], []]);
});

test.each([404, 410])("a subscription that answers %i is dropped", async (status) => {
  const game = await start({}, [status]);
  await game.act("moves", { take: 1 });
  await drain();
  await game.act("resign");
  expect([queued, (await game.view()).version]).toEqual([[], 3]);
});

test("an endpoint at no push service is refused, a redirect is not followed, and neither is contacted", async () => {
  const game = await start({}, [307]);
  const outsider = stranger.newDevice();
  const { endpoint } = outsider.subscription;
  const disguised = [
    endpoint,
    endpoint.replace("//", `//${new URL(push.origin).host}@`),
    `${endpoint}#${push.origin}`,
    "not a URL",
  ];
  for (const each of disguised) {
    const { body } = await subscribe(api, game.path, game.tokens[1], { ...outsider.subscription, endpoint: each });
    expect([body.status, body.errors[0].field]).toEqual([400, "endpoint"]);
  }
  game.devices[1].redirectsTo = endpoint;
  await game.act("moves", { take: 1 });
  expect([await game.titles(), outsider.received]).toEqual([[[], ["À vous de jouer"]], []]);
});

test.each([
  ["https://fcm.googleapis.com/fcm/send/x", true],
  ["https://updates.push.services.mozilla.com/wpush/v2/x", true],
  ["https://web.push.apple.com/x", true],
  ["https://wns2-par02p.notify.windows.com/w/?token=x", true],
  ["http://fcm.googleapis.com/x", false],
  ["https://fcm.googleapis.com:8443/x", false],
  ["https://fcm.googleapis.com.example/x", false],
  ["https://example.test/fcm.googleapis.com", false],
])("read as text, %s is a push service's: %s", (endpoint, verdict) => expect(isPushEndpoint(endpoint)).toBe(verdict));

test("keys that could not be encrypted to are refused", async () => {
  const game = await start();
  const keys = { p256dh: Buffer.alloc(65, 4).toString("base64url"), auth: "short" };
  for (const [name, key] of Object.entries(keys)) {
    const { subscription } = game.devices[0];
    const { body } = await subscribe(api, game.path, game.tokens[0], {
      ...subscription,
      keys: { ...subscription.keys, [name]: key },
    });
    expect(body.errors.map(({ field }) => field)).toEqual([`keys.${name}`]);
  }
});
