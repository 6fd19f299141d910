import { type Condition, type Item, type Test, toAttribute, type Update } from "../../../lambdas/store/table.js";

// What DynamoDB does with a condition and an update.

function passes(item: Item, [name, test, value]: Test): boolean {
  if (value === undefined) return name in item === (test === "present");
  const found = typeof value === "number" ? Number(item[name]?.N) : item[name]?.S;
  if (test === "=" || test === "<>") return (found === value) === (test === "=");
  return test === "<" ? Number(found) < value : Number(found) <= Number(value);
}

export const holds = (condition: Condition, item: Item = {}): boolean =>
  condition.some((tests) => tests.every((test) => passes(item, test)));

export function updated(before: Item, { set, add = {}, remove }: Update): Item {
  const item = { ...before };
  for (const [name, value] of Object.entries(set)) item[name] = toAttribute(value);
  for (const [name, value] of Object.entries(add)) {
    const { N = "0", NS = [] } = item[name] ?? {};
    item[name] = toAttribute(
      typeof value === "number" ? Number(N) + value : [...new Set([...NS.map(Number), ...value])],
    );
  }
  if (remove) delete item[remove];
  return item;
}
