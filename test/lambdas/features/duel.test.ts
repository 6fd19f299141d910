import fc from "fast-check";
import { expect, test } from "vitest";
import { secretOf } from "../../../core/duel/duel.js";
import { useApp } from "../../support/app.js";
import { refusal, TWO_PEOPLE } from "../../support/client.js";
import { connect } from "../../support/mcp.js";
import { gather } from "../../support/proxy.js";
import { subscribe, usePushService } from "../../support/push.js";

const push = await usePushService();
const { api, clock, drain, proxy } = await useApp({ pushOrigins: [push.origin] });

const secretFor = (seed, size = { length: 5, base: 10 }) => secretOf({ ...size, seed });
const SECRET = secretFor("duel");
const start = (body) => api.create("/v1/duels", { players: TWO_PEOPLE, seed: "duel", ...body });

async function play(duel, seat, ...codes) {
  for (const guess of codes) expect((await duel.act("guesses", { guess }, { seat })).status).toBe(200);
}

test("a host plays at once, a friend joins later, fewer guesses win, and a rematch has a new secret", async () => {
  const duel = await start({ players: [{ name: "Ana" }, { open: true }] });
  expect(duel.created.watchLink).toBe(`${api.origin}/play/duel/${duel.id}`);
  await play(duel, 0, "11111", "22222", SECRET);
  expect(await duel.view(0)).toMatchObject({ status: "waiting", secret: SECRET, seed: null, seededByCaller: true });
  expect(refusal(await duel.act("guesses", { guess: "11111" }))).toBe("409 game_over");
  expect(refusal(await duel.act("guesses", { guess: "11111" }, { seat: 1 }))).toBe("409 wrong_phase");
  expect((await duel.act("join", { name: "Bob" }, { seat: 1 })).body).toMatchObject({
    status: "playing",
    secret: null,
    grids: [
      { state: "solved", guesses: 3, turns: null },
      { state: "open", turns: [] },
    ],
  });
  await play(duel, 1, "33333", SECRET);
  const { turns } = (await api.create("/v1/noel/self-play", { secret: SECRET })).created;
  expect(await duel.view()).toMatchObject({
    status: "finished",
    winner: 1,
    seed: "duel",
    secret: SECRET,
    bestNeeds: turns.length,
    grids: [{ turns: [{ guess: "11111", bestGuess: "44455" }, {}, {}] }, { guesses: 2 }],
  });
  const { body, headers } = await duel.act("rematch");
  expect([headers.get("location"), body]).toMatchObject([
    `/v1/duels/${body.id}`,
    { you: 1, rematchOf: duel.id, seededByCaller: false, grids: [{ guesses: 0 }, { guesses: 0 }] },
  ]);
  for (const token of Object.values(duel.tokens)) await api.post(`/v1/duels/${body.id}/resign`, {}, { token });
  expect((await api.get(`/v1/duels/${body.id}`)).body.seed).toMatch(/^\w{25}$/);
});

test.each([
  [["11111", SECRET], ["22222", SECRET], null],
  [["11111", SECRET], ["11111", "22222"], 0],
  [["11111", "22222"], ["11111", "22222"], null],
])("with two guesses each, %j against %j is won by %s", async (first, second, winner) => {
  const duel = await start({ maxGuesses: 2 });
  await Promise.all([play(duel, 0, ...first), play(duel, 1, ...second)]);
  expect(await duel.view()).toMatchObject({ status: "finished", winner });
});

test("a computer's grid is closed from the start, and hidden until yours is", async () => {
  const duel = await api.create("/v1/duels");
  expect(await duel.view(0)).toMatchObject({
    players: [{}, { computer: "best" }],
    seededByCaller: false,
    secret: null,
    grids: [{}, { state: "solved", turns: null }],
  });
  const { winner, grids, bestNeeds } = (await duel.act("resign")).body;
  expect([winner, grids[1].turns.length]).toEqual([1, bestNeeds]);
});

test("resigning closes only one's own grid, and giving up the invitation calls the duel off", async () => {
  const duel = await start({ players: [{ name: "Ana" }, { open: true }] });
  expect((await duel.act("resign")).body).toMatchObject({
    status: "waiting",
    grids: [{ state: "unsolved" }, { state: "open" }],
  });
  expect((await duel.act("resign", {}, { seat: 1 })).body).toMatchObject({ status: "finished", winner: null });
});

test("each seat's clock starts at its own first guess, and the other's guesses leave it alone", async () => {
  const duel = await start({ turnSeconds: 60 });
  await play(duel, 0, "11111");
  expect((await duel.view()).grids.map(({ deadline }) => deadline)).toEqual([expect.any(String), null]);
  clock.advance(40);
  await play(duel, 1, "11111");
  clock.advance(30);
  expect(await duel.view()).toMatchObject({
    status: "playing",
    grids: [{ state: "unsolved", forfeit: "timeout", deadline: null }, { state: "open" }],
  });
  clock.advance(31);
  expect(await duel.view()).toMatchObject({ status: "finished", winner: null });
});

test("with both seats guessing at once, no guess is refused or lost, and an old key still counts once", async () => {
  const size = { length: 3, base: 10 };
  const duel = await start({ ...size, maxGuesses: 100 });
  const codes = Array.from({ length: 41 }, (_, i) => String(100 + i)).filter(
    (code) => code !== secretFor("duel", size),
  );
  const opening = () => duel.act("guesses", { guess: codes[0] }, { key: "first" });
  await opening();
  await play(duel, 1, codes[0]);
  for (const code of codes.slice(1)) {
    gather(proxy, "PutItem", 2);
    await Promise.all([play(duel, 0, code), play(duel, 1, code)]);
  }
  for (const [seat, view] of [(await opening()).body, await duel.view(1)].entries())
    expect(view.grids[seat].turns.map(({ guess }) => guess)).toEqual(codes);
  expect(refusal(await duel.act("guesses", { guess: "999" }, { headers: { "If-Match": '"1"' } }))).toBe(
    "412 stale_version",
  );
});

test("until it is finished, nothing gives a seat's guesses or the secret to the other seat or to a watcher", async () => {
  const mcp = await connect(`${api.origin}/mcp?tools=duel`);
  const step = fc.record({
    seat: fc.nat(1),
    action: fc.constantFrom("wrong", "wrong", "wrong", "right", "resign", "wait"),
  });
  const property = fc.asyncProperty(fc.uuid(), fc.array(step, { minLength: 2, maxLength: 5 }), async (seed, steps) => {
    const duel = await start({ seed, turnSeconds: 60 });
    const secret = secretFor(seed);
    const phones = [push.newDevice(), push.newDevice()];
    for (const seat of [0, 1]) await subscribe(api, duel.path, duel.tokens[seat], phones[seat].subscription);
    for (const [i, { seat, action }] of steps.entries()) {
      if (action === "wait") clock.advance(61);
      else
        await (action === "resign"
          ? duel.act(action, {}, { seat })
          : duel.act("guesses", { guess: action === "right" ? secret : `${seat}777${i}` }, { seat }));
      const { status, grids } = await duel.view();
      if (status === "finished") return;
      await drain();
      const notices = phones.map((phone) => phone.notices());
      for (const viewer of [0, 1, undefined]) {
        const token = duel.tokens[viewer];
        const replies = await Promise.all([
          api.get(duel.path, { token }),
          api.get(duel.created.watchLink),
          api.post("/v1/poll", { games: [{ game: "duel", id: duel.id, token }] }),
          api.post(`${duel.path}/guesses`, { guess: "00000" }, { token, headers: { "If-Match": '"0"' } }),
          api.post(`${duel.path}/rematch`, {}, { token }),
        ]);
        const overMcp = [
          await mcp.call("duel_view", { id: duel.id, token }),
          await mcp.call("duel_join", { id: duel.id, token, name: "Eve" }),
        ];
        const seen = JSON.stringify([replies.map(({ body }) => body), overMcp, notices]).replaceAll(api.origin, "");
        const hidden = [
          seed,
          ...[0, 1].flatMap((other) => (other === viewer ? [] : `${other}777\\d`)),
          ...(grids[viewer]?.state.includes("solved") ? [] : [secret]),
        ];
        // A closed grid shows the best guesses on offer, and any grid its counts of codes, which may be any digits.
        const told = seen.replace(/\\*"(bestGuess|remaining)\\*":\\*"?\d+/g, "");
        for (const text of hidden) expect(told).not.toMatch(new RegExp(`(?<![\\w.])${text}(?!\\w)`));
        expect(seen).toContain(duel.id);
      }
    }
  });
  await fc.assert(property, { numRuns: 12 });
});

test("a duel is played over MCP", async () => {
  const { use } = await connect(`${api.origin}/mcp?tools=duel`);
  const { id, access } = await use("duel_start", { seed: "duel" });
  expect(await use("duel_guess", { id, token: access[0].token, guess: SECRET })).toMatchObject({
    status: "finished",
    winner: 0,
  });
});
