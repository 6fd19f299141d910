import { readFileSync } from "node:fs";
import { transform } from "esbuild";
import { expect, test } from "vitest";
import * as library from "../../core/index.js";
import { run } from "../support/command.js";

const page = readFileSync("docs/library.md", "utf8");
const examples = [...page.matchAll(/```ts\n(.*?)\n```/gs)].map(([, source]) => source);

test.each(examples)("example %# of the library's reference prints what its comments say", async (source) => {
  const { code } = await transform(source, { loader: "ts" });
  const { stdout } = await run(process.execPath, ["--input-type=module", "--eval", code]);
  expect(stdout.trim().split("\n")).toEqual([...source.matchAll(/; \/\/ (.*)/g)].map(([, printed]) => printed));
});

test("the reference names every export ", () => {
  const names = [library.marbles, library.noel, library.arena, library.benchmark].flatMap(Object.keys);
  expect(names.filter((name) => !new RegExp(`[\`.]${name}[\`(]`).test(page))).toEqual([]);
});
