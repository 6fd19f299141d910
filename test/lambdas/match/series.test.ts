import { describe, expect, test } from "vitest";
import { removeExpired } from "../../../lambdas/store/sweep.js";
import { useApp } from "../../support/app.js";
import { TWO_PEOPLE } from "../../support/client.js";
import { interruptOnce } from "../../support/proxy.js";

const { api, clock, proxy, table, services } = await useApp({ operatorKey: "sesame" });

describe.each(["/v1/marbles", "/v1/duels"])("a series at %s", (route) => {
  async function begin() {
    const first = await api.create(route, { players: TWO_PEOPLE });
    const act = (id, action, seat = 0) => api.post(`${route}/${id}/${action}`, {}, { token: first.tokens[seat] });
    async function playOn(id) {
      for (const seat of [0, 1]) await act(id, "resign", seat);
      const { status, body } = await act(id, "rematch");
      expect(status).toBe(200);
      return body.id;
    }
    return { first, act, playOn };
  }

  test("goes on after its rematch is deleted, which stays deleted", async () => {
    const { first, act, playOn } = await begin();
    const second = await playOn(first.id);
    await api.send("DELETE", `${route}/${second}`, { token: "sesame" });
    expect(await first.view()).toMatchObject({ rematch: null, latest: null });
    const again = (await act(first.id, "rematch")).body;
    const agreed = (await act(first.id, "rematch", 1)).body;
    expect([again.status, agreed.id, (await first.view()).rematch]).toEqual(["playing", again.id, again.id]);
    expect((await api.get(`${route}/${second}`)).status).toBe(404);
  });

  test("is named in every view, and a new `latest` gets no 304 and is reported by a poll", async () => {
    const { first, playOn } = await begin();
    const second = await playOn(first.id);
    const { body: before, headers } = await api.get(first.path);
    const third = await playOn(second);
    const after = await api.get(first.path, { headers: { "If-None-Match": headers.get("etag") } });
    const games = [{ game: route === "/v1/duels" ? "duel" : "marbles", id: first.id, version: before.version }];
    const [{ view }] = (await api.post("/v1/poll", { games })).body.changed;
    expect([before.latest, after.body.latest, view.latest]).toEqual([second, third, third]);
    for (const id of [first.id, second, third]) expect((await api.get(`${route}/${id}`)).body.series).toBe(first.id);
  });

  test("that an earlier release began, with no `series` stored, is named all the same", async () => {
    const { first, playOn } = await begin();
    const second = await playOn(first.id);
    const ids = [second, await playOn(second)];
    for (const id of ids) {
      const item = await table.get({ pk: `${route === "/v1/duels" ? "duel" : "marbles"}#${id}`, sk: "game" });
      await table.put({ ...item, body: { S: item.body.S.replace(/,"series":\{.*?\}/, "") } }, [[["pk", "present"]]]);
    }
    for (const id of ids) expect((await api.get(`${route}/${id}`)).body.series).toBe(first.id);
  });

  test("begins with the view of its first named player, and says whose a token is and nothing more", async () => {
    const game = await api.create(route, { players: [{ open: true, exclusive: true }, { name: "Ana" }] });
    const whose = async (token) => (await api.get(`${game.path}/seat`, { token })).body;
    const is = (you, isInvitation, isSpent = false) => ({ series: game.id, you, isInvitation, isSpent });
    expect([game.created.you, await whose(game.tokens[0]), await whose(game.tokens[1])]).toEqual([
      1,
      is(0, true),
      is(1, false),
    ]);
    const [{ token }] = (await game.act("join", { name: "Bob" })).body.access;
    expect([await whose(token), await whose(game.tokens[0])]).toEqual([is(0, false), is(null, false, true)]);
  });

  test("is called off by its host's own token, but only until the guest has joined", async () => {
    const invite = () => api.create(route, { players: [{ name: "Ana" }, { open: true }] });
    const waiting = await invite();
    const joined = await invite();
    expect((await waiting.act("cancel")).body).toMatchObject({ status: "finished", winner: null });
    await joined.act("join", { name: "Bob" }, { seat: 1 });
    expect((await joined.act("cancel")).body).toMatchObject({
      code: "seat_taken",
      current: { you: 0, status: "playing" },
    });
  });

  test("that is played for a year is still reached by its invitation", async () => {
    const { first, act, playOn } = await begin();
    let newest = first.id;
    for (let round = 0; round < 6; round++) {
      newest = await playOn(newest);
      clock.advance(61 * 86_400);
      await removeExpired(table, services.now());
    }
    expect((await first.view(1)).latest).toBe(newest);
    expect((await act(first.id, "rematch", 1)).body.id).toBe(newest);
    clock.advance(220 * 86_400);
    expect((await api.get(first.path)).status).toBe(404);
  });
});

test("a move in a strict rematch stands though the other player agrees between its read and its write", async () => {
  const game = await api.create("/v1/marbles", { players: TWO_PEOPLE, turnSeconds: 600, strictClock: true });
  await game.act("resign");
  const { id } = (await game.act("rematch", {}, { seat: 1 })).body;
  interruptOnce(proxy, "PutItem", () => game.act("rematch"));
  const { body } = await api.post(`/v1/marbles/${id}/moves`, { take: 1 }, { token: game.tokens[1] });
  expect(body).toMatchObject({ version: 3, undecided: null, moves: [{ take: 1 }] });
});
