import { beforeEach, expect, test } from "vitest";
import { DEFAULT_ALLOWANCES } from "../../contract/limits.js";
import { range } from "../../core/numbers.js";
import { mapConcurrently } from "../../lambdas/store/concurrently.js";
import { soonestForReport, soonestForTranscripts } from "../../web/data/pace.js";
import { useApp } from "../support/app.js";
import { BROWSER_KEYS } from "../support/browser-keys.js";
import { TWO_PEOPLE } from "../support/client.js";
import { sized } from "../support/depth.js";
import { subscribe } from "../support/push.js";

const PUSH_ORIGIN = "http://127.0.0.1:9";
const HOUR_MS = 3_600_000;
const { api, clock, services, table } = await useApp({ allowances: DEFAULT_ALLOWANCES, pushOrigins: [PUSH_ORIGIN] });
beforeEach(() => clock.advance(3600 - ((services.now() / 1000) % 3600) + 1));

async function spent() {
  const counter = await table.get({ pk: "allowance#total", sk: `hour#${Math.floor(services.now() / HOUR_MS)}` });
  return Number(counter?.spent.N ?? 0);
}

async function priceOf(path, headers) {
  const before = await spent();
  expect((await api.get(path, { headers })).status).toBeLessThan(400);
  return (await spent()) - before;
}

test("a class starts 300 timed games of 30 marbles in an hour, with both seats subscribed", async () => {
  const games = sized(30, 300);
  const ids = await mapConcurrently(range(0, games), async () => {
    const game = await api.create("/v1/marbles", { marbles: 30, players: TWO_PEOPLE, turnSeconds: 3600 });
    for (const token of Object.values(game.tokens))
      expect((await subscribe(api, game.path, token, { endpoint: PUSH_ORIGIN, keys: BROWSER_KEYS })).status).toBe(204);
    return game.id;
  });
  const before = await spent();
  // A pupil's own list of games.
  await api.post("/v1/poll", { games: ids.slice(0, 20).map((id) => ({ game: "marbles", id, version: 1 })) });
  expect([before, await spent()]).toEqual([19 * games, 19 * games]);
  expect(19 * 300).toBeLessThanOrEqual(DEFAULT_ALLOWANCES.caller);
});

test("a 500-game run can be watched for an hour, even with every game but one played to the limit", async () => {
  const run = await api.create("/v1/arena", { games: 500, seed: "watched" });
  expect(await priceOf(run.path)).toBe(4);
  // One game is played, and the others are copies of its item.
  for (let turn = 0; turn < 20; turn++) await run.act("games/1/guesses", { guess: "11111" }, { key: `${turn}` });
  const item = await table.get({ pk: `arena#${run.id}`, sk: "game#1" });
  await mapConcurrently(range(2, 500), (game) =>
    table.put({ ...item, sk: { S: `game#${game}` } }, [[["pk", "absent"]]]),
  );
  const view = await run.view();
  expect(view.played).toBe(499);
  const report = await priceOf(run.path);
  const transcripts = await priceOf(`${run.path}/games`);
  const watching = HOUR_MS * (report / soonestForReport(view) + transcripts / soonestForTranscripts(view));
  expect(report).toBe(4);
  expect(watching).toBeLessThan(4100);
});
