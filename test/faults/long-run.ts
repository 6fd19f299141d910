import { parseArgs } from "node:util";
import { simulate } from "./simulation.js";

const { values } = parseArgs({
  options: {
    seed: { type: "string", default: "long" },
    actions: { type: "string", default: "20000" },
    store: { type: "string", default: "sqlite" },
    "without-conditions": { type: "boolean" },
  },
});
const actions = Number(values.actions);
if (!(actions >= 1 && actions <= 1e6)) throw new Error("--actions must be from 1 to 1,000,000");

const result = await simulate({
  seed: values.seed,
  actions,
  store: values["without-conditions"] ? "dynamodb" : values.store,
  killEvery: 1000,
  withoutConditions: values["without-conditions"],
});
console.log(JSON.stringify(result, null, 2));
process.exit(result.violations.length > 0 ? 1 : 0);
