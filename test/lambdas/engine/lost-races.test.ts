import { randomUUID } from "node:crypto";
import { expect, test } from "vitest";
import { range } from "../../../core/numbers.js";
import { RECEIPTS_KEPT } from "../../../lambdas/engine/records/receipts.js";
import { useApp } from "../../support/app.js";
import { refusal, TWO_PEOPLE } from "../../support/client.js";
import { interruptOnce } from "../../support/proxy.js";

const { api, proxy, counted, services, clock, table } = await useApp();

/** Something else is written between the next request's read and its write. */
const overtakenBy = (meanwhile) => interruptOnce(proxy, "PutItem", meanwhile);

test("a take that the winner of a race has made illegal is a conflict, and not the caller's mistake", async () => {
  const game = await api.create("/v1/marbles", { marbles: 5, players: [{ name: "Ana" }, { computer: "perfect" }] });
  overtakenBy(() => game.act("moves", { take: 1 }));
  expect(refusal(await game.act("moves", { take: 3 }))).toBe("409 conflict");
  expect([(await game.view()).legalTakes.includes(3), counted.includes("LostRaces")]).toEqual([false, true]);
});

test("an answer that loses a race is not given to the next guess", async () => {
  const session = await api.create("/v1/noel");
  overtakenBy(() => session.act("answers", { tooSmall: 2, tooLarge: 2 }));
  expect(refusal(await session.act("answers", { tooSmall: 2, tooLarge: 2 }))).toBe("409 conflict");
});

test.each([
  [RECEIPTS_KEPT, "409 conflict"],
  [RECEIPTS_KEPT + 1, "503 unavailable"],
])("an action that %i writes overtake gets %s", async (writes, expected) => {
  const session = await api.create("/v1/noel", { mode: "player-guesses", secret: "00", length: 2 });
  overtakenBy(async () => {
    for (const _ of range(0, writes)) await session.act("guesses", { guess: "11" });
  });
  expect(refusal(await session.act("guesses", { guess: "22" }))).toBe(expected);
});

test("an action that is decided again pays once, and one on another game pays for itself", async ({
  onTestFinished,
}) => {
  const finished = async () => {
    const duel = await api.create("/v1/duels", { players: TWO_PEOPLE, length: 2 });
    for (const seat of [0, 1]) await duel.act("resign", {}, { seat });
    return duel;
  };
  const first = await finished();
  const second = await finished();
  services.allowances = { total: 100 };
  onTestFinished(() => void Object.assign(services, { allowances: undefined }));
  clock.advance(3600 - ((services.now() / 1000) % 3600) + 1);

  // Another charge comes between, so that only the loop itself can know that it has paid.
  overtakenBy(async () => {
    await second.act("rematch");
    const key = { pk: `duel#${first.id}`, sk: "game" };
    await table.update(key, { set: { nonce: randomUUID() }, add: { revision: 1 } }, [[["pk", "present"]]]);
  });
  expect((await first.act("rematch")).status).toBe(200);
  expect((await table.query("allowance#total", "hour#")).map(({ spent }) => spent.N)).toEqual(["2"]);
});
