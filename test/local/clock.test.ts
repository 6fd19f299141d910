import { afterEach, beforeEach, expect, onTestFinished, test, vi } from "vitest";
import { CLOCK_KEY, Clock } from "../../cli/serve/clock.js";
import { openDataFolder } from "../../cli/serve/table/data-folder.js";
import { SqliteTable } from "../../cli/serve/table/sqlite-table.js";
import { scratchFolder } from "../support/command.js";

const START = Date.UTC(2027, 0, 1);
const HOUR = 3_600_000;
let said: string[] = [];

beforeEach(() => {
  vi.useFakeTimers({ now: START, toFake: ["Date", "setInterval", "clearInterval"] });
  said = [];
  vi.spyOn(console, "error").mockImplementation((text) => void said.push(text));
});
afterEach(() => {
  vi.useRealTimers();
  vi.restoreAllMocks();
});

const pass = (ms) => vi.setSystemTime(Date.now() + ms);

/** A clock on a real database, which `refuseWrites` makes read-only. */
async function newClock() {
  const folder = await openDataFolder(scratchFolder());
  onTestFinished(folder.close);
  const table = new SqliteTable(folder.database);
  return {
    table,
    clock: new Clock(table),
    restarted: async () => new Clock(table, await table.get(CLOCK_KEY)),
    storedTime: async () => Number((await table.get(CLOCK_KEY))?.aliveAt.N) - START,
    refuseWrites: (isRefusing) => folder.database.pragma(`query_only = ${isRefusing}`),
  };
}

test("follows the date for 20 seconds after it last stored the time, and no further", async () => {
  const { clock } = await newClock();
  pass(20_000);
  expect([clock.now() - START, clock.lag()]).toEqual([20_000, 0]);
  pass(1);
  expect([clock.now() - START, clock.lag()]).toEqual([20_000, 1]);

  await clock.beat();
  pass(20_000);
  expect(clock.now() - START).toBe(40_000);
  pass(1);
  expect(clock.now() - START).toBe(40_000);
});

test("stands still through a sleep, and when the date is put back, and then runs on", async () => {
  const { clock } = await newClock();
  for (const jump of [HOUR, -3 * HOUR]) {
    const before = clock.now();
    pass(jump);
    expect(clock.now()).toBe(before);
    pass(1000);
    expect(clock.now()).toBe(before + 1000);
  }
  expect(clock.lag()).toBe(-2 * HOUR);
});

test.each([
  [20_000, 20_000],
  [20_001, 0],
  [HOUR, 0],
])("a stop of %i ms costs %i ms", async (stop, cost) => {
  const { clock, restarted } = await newClock();
  pass(HOUR);
  await clock.beat();
  pass(stop);
  const again = await restarted();
  expect([again.now() - START, again.lag()]).toEqual([cost, HOUR + stop - cost]);
});

test("takes a stored time that has no lag, as earlier releases left it", async () => {
  const { table } = await newClock();
  expect(new Clock(table, { aliveAt: { N: String(START - 5000) } }).now()).toBe(START);
});

test("stands still while nothing can be stored, and says so once each way", async () => {
  const { clock, refuseWrites } = await newClock();
  await clock.beat();
  refuseWrites(true);
  for (const _ of [1, 2]) await expect(clock.beat()).rejects.toThrow();
  pass(1000);
  expect(clock.now()).toBe(START);

  refuseWrites(false);
  for (const _ of [1, 2]) await clock.beat();
  pass(1000);
  expect(clock.now()).toBe(START + 1000);
  expect(said).toEqual([
    expect.stringMatching(/nothing can be stored.*readonly/),
    expect.stringContaining("Games can be stored again."),
  ]);
});

test("waits for a table that takes no writes, and tells whether it had to", async () => {
  const { clock, refuseWrites } = await newClock();
  expect(await clock.waitForStore()).toBe(false);
  refuseWrites(true);
  const waiting = clock.waitForStore();
  await expect.poll(() => said.length, { interval: 5, timeout: 5000 }).toBe(1);
  refuseWrites(false);
  expect(await waiting).toBe(true);
});

test("catches up with another server on the same table, and never puts the stored time back", async () => {
  const { table, clock, storedTime } = await newClock();
  pass(HOUR);
  await new Clock(table).beat();
  await clock.beat();
  expect([clock.now() - START, await storedTime()]).toEqual([HOUR, HOUR]);
});

test("once started it stores the time every 5 seconds, and a last time when it is stopped", async () => {
  const { clock, table, storedTime, refuseWrites } = await newClock();
  const puts = vi.spyOn(table, "put");
  const stop = clock.start();
  vi.advanceTimersByTime(14_999);
  await Promise.all(puts.mock.results.map(({ value }) => value));
  expect(await storedTime()).toBe(10_000);
  await stop();
  vi.advanceTimersByTime(HOUR);
  expect([await storedTime(), puts.mock.calls.length]).toEqual([14_999, 3]);

  refuseWrites(true);
  expect(await clock.start()()).toBeUndefined();
});
