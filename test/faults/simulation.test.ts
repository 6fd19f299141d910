import { expect, test } from "vitest";
import { releaseTest } from "../support/depth.js";
import { simulate } from "./simulation.js";

const ALWAYS = `acknowledged refused resent kills jobs creations polls subscriptions notices duels lossesOnTime stops
  seatRaces deletions storedGames`.split(/\s+/);

test.each([
  ["dynamodb", [...ALWAYS, "reminders", "droppedReplies", "errors", "throttles", "delays"]],
  ["sqlite", ALWAYS],
])(
  "on %s, under faults and kills, every acknowledged action is stored once and no refused one is",
  async (store, kinds) => {
    const { tally, violations } = await simulate({ seed: "quick", actions: 1000, killEvery: 350, store });
    expect(violations).toEqual([]);
    for (const name of kinds) expect(tally[name], name).toBeGreaterThan(0);
  },
);

releaseTest("the checker fails when the write's condition is taken out", async () => {
  const settings = { seed: "quick", actions: 1000, killEvery: 1000, store: "dynamodb", withoutConditions: true };
  expect((await simulate(settings)).violations.map(({ problem }) => problem)).toContain(
    "no order of the acknowledged actions gives the stored game",
  );
});
