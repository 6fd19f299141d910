import { describe, expect, test } from "vitest";
import { removeExpired } from "../../../lambdas/store/format.js";
import { useApp } from "../../support/app.js";
import { TWO_PEOPLE } from "../../support/client.js";

const { api, clock, table, services } = await useApp({ operatorKey: "sesame" });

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
    const [again, agreed] = [(await act(first.id, "rematch")).body, (await act(first.id, "rematch", 1)).body];
    expect([again.status, agreed.id, (await first.view()).rematch]).toEqual(["playing", again.id, again.id]);
    expect((await api.get(`${route}/${second}`)).status).toBe(404);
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
