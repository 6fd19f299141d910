import fc from "fast-check";
import { afterAll, describe, expect, test } from "vitest";
import { openDataFolder } from "../../../cli/serve/table/data-folder.js";
import { SqliteTable } from "../../../cli/serve/table/sqlite-table.js";
import { range } from "../../../core/numbers.js";
import { IS_ABSENT, keyAttributes } from "../../../lambdas/store/table.js";
import { startStore } from "../../support/app.js";
import { scratchFolder } from "../../support/command.js";

const dynamo = await startStore();
const folder = await openDataFolder(scratchFolder());
afterAll(dynamo.close);
afterAll(folder.close);
const TABLES = { DynamoDB: dynamo.table, SQLite: new SqliteTable(folder.database) };

describe.each(Object.entries(TABLES))("the table in %s", (_, table) => {
  test("gives back every kind of value", async () => {
    const key = { pk: "values", sk: "é😀" };
    const columns = { M: { u8: { B: Buffer.from([0, 255, 7]) } } };
    const item = { ...keyAttributes(key), body: { S: '\0"\n😀' }, revision: { N: "1767225600000" }, columns };
    expect([await table.get(key), await table.put(item, [IS_ABSENT])]).toEqual([undefined, true]);
    const { columns: read, ...others } = await table.get(key);
    expect([{ ...others, columns }, [...read.M.u8.B]]).toEqual([item, [0, 255, 7]]);
  });

  test("lets one of many racing writes through, and loses no racing addition", async () => {
    const key = { pk: "race", sk: "race" };
    const puts = await Promise.all(range(0, 20).map(() => table.put(keyAttributes(key), [IS_ABSENT])));
    expect(puts.filter(Boolean)).toHaveLength(1);
    const hasRoom = [[["spent", "absent"]], [["spent", "<", 15]]];
    await Promise.all(range(0, 20).map(() => table.update(key, { set: { receipt: "r" }, add: { spent: 1 } }, hasRoom)));
    expect((await table.get(key)).spent).toEqual({ N: "15" });
  });

  test.each([
    ["=", [false, true, false]],
    ["<>", [true, false, true]],
    ["<", [false, false, true]],
    ["<=", [false, true, true]],
  ])("compares by %s just below, at and above a value", async (comparison, expected) => {
    const item = { ...keyAttributes({ pk: "edge", sk: comparison }), spent: { N: "10" } };
    await table.put(item, [IS_ABSENT]);
    expect(await Promise.all([9, 10, 11].map((value) => table.put(item, [[["spent", comparison, value]]])))).toEqual(
      expected,
    );
  });

  test("scans and queries past one page", async () => {
    const keys = range(1000, 1450).map((n) => ({ pk: "long", sk: `shard#${n}` }));
    const body = { S: "x".repeat(3000) };
    await Promise.all(keys.map((key) => table.put({ ...keyAttributes(key), body }, [IS_ABSENT])));
    expect(await table.keysWhere([[["pk", "=", "long"]]])).toEqual(keys);
    expect(await table.query("long", "shard#")).toHaveLength(450);
  });
});

test("any sequence of calls gets the same answers from both", async () => {
  const number = fc.integer({ min: 0, max: 3 });
  const text = fc.constantFrom("a", "b");
  const anyTest = fc.oneof(
    fc.tuple(fc.constantFrom("pk", "nonce", "spent"), fc.constantFrom("absent", "present")),
    fc.tuple(fc.constant("nonce"), fc.constantFrom("=", "<>"), text),
    fc.tuple(fc.constantFrom("spent", "revision"), fc.constantFrom("=", "<>", "<", "<="), number),
  );
  const some = (item) => fc.array(item, { minLength: 1, maxLength: 2 });
  const add = fc.record({ spent: number, doneShards: fc.uniqueArray(number, { minLength: 1 }) }, { requiredKeys: [] });
  const anyCall = fc.record({
    method: fc.constantFrom("put", "put", "update", "update", "delete", "get", "query", "firstBefore", "keysIn"),
    sk: fc.constantFrom("a", "a#1", "a#10", "b"),
    condition: some(some(anyTest)),
    update: fc.record({ set: fc.record({ revision: number }), add, remove: fc.constantFrom("nonce", undefined) }),
    nonce: text,
  });
  // A set has no order.
  const plain = (answer) =>
    JSON.parse(JSON.stringify(answer ?? null), (key, value) => (key === "NS" ? value.sort() : value));
  let runs = 0;
  const property = fc.asyncProperty(fc.array(anyCall, { minLength: 20, maxLength: 30 }), async (calls) => {
    const pk = `run ${runs++}`;
    for (const { method, sk, condition, update, nonce } of [...calls, { method: "query", sk: "a" }]) {
      const key = { pk, sk };
      const item = { ...keyAttributes(key), nonce: { S: nonce } };
      const args = { put: [item, condition], update: [key, update, condition], delete: [key, condition], get: [key] };
      Object.assign(args, { query: [pk, sk], firstBefore: [key, 2], keysIn: [pk] });
      const [theirs, ours] = await Promise.all(Object.values(TABLES).map((table) => table[method](...args[method])));
      expect(plain(ours)).toEqual(plain(theirs));
    }
  });
  await fc.assert(property, { numRuns: 25 });
});
