import { expect, test } from "vitest";
import { releaseTest } from "../support/depth.js";
import { simulate } from "./simulation.js";

test("under faults and kills, every acknowledged action is stored once and no refused one is", async () => {
  const { tally, violations } = await simulate({ seed: "quick", actions: 1000, killEvery: 350 });
  expect(violations).toEqual([]);
  for (const name of [
    "acknowledged",
    "refused",
    "resent",
    "kills",
    "jobs",
    "creations",
    "polls",
    "subscriptions",
    "notices",
    "duels",
    "reminders",
    "lossesOnTime",
    "stops",
    "seatRaces",
    "deletions",
    "storedGames",
    "droppedReplies",
    "errors",
    "throttles",
    "delays",
  ]) {
    expect(tally[name], name).toBeGreaterThan(0);
  }
});

releaseTest("the checker fails when the write's condition is taken out", async () => {
  const { violations } = await simulate({ seed: "quick", actions: 1000, killEvery: 1000, withoutConditions: true });
  expect(violations.map(({ problem }) => problem)).toContain(
    "no order of the acknowledged actions gives the stored game",
  );
});
