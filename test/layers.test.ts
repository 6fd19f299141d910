import { cpSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { expect, test } from "vitest";
import { FEATURES } from "../lambdas/features/index.js";
import { ROOT, run, scratchFolder } from "./support/command.js";

test("outside features/, no code in lambdas/ names a feature", () => {
  const named = new RegExp(
    `\\b(${FEATURES.map(({ name }) => name)
      .filter((name) => name !== "service")
      .join("|")})\\b`,
  );
  const files = readdirSync("lambdas", { recursive: true }).filter((path) => /^(?!features).*\.ts$/.test(path));
  expect(files.length).toBeGreaterThan(30);
  const withoutProduct = (path) => readFileSync(`lambdas/${path}`, "utf8").replaceAll("marbles-noel", "");
  expect(files.filter((path) => named.test(withoutProduct(path)))).toEqual([]);
});

test("the linter stops each layer from importing what it must not", async () => {
  const trespasses = Object.entries({
    "lambdas/engine/a.ts": "../../core/marbles/game.js",
    "lambdas/engine/b.ts": "../site/assets.js",
    "lambdas/match/a.ts": "../../contract/marbles/input.js",
    "lambdas/site/a.ts": "../features/index.js",
    "lambdas/http/a.ts": "../engine/context.js",
    "lambdas/store/a.ts": "../http/respond.js",
    "lambdas/features/a.ts": "@aws-sdk/client-dynamodb",
    "lambdas/handlers/a.ts": "../../cli/terminal.js",
    "core/a.ts": "../contract/fields.js",
    "contract/a.ts": "../lambdas/app.js",
    "cli/bench/a.ts": "../../lambdas/app.js",
    "cli/arena/a.ts": "../../web/language.js",
    "lambdas/features/duel/a.ts": "../noel/index.js",
    "infra/a.ts": "../lambdas/engine/queue.js",
    "client/a.ts": "../lambdas/app.js",
    "client/b.ts": "../web/language.js",
    "lambdas/engine/c.ts": "../push/post.js",
    "web/a.ts": "../lambdas/app.js",
  });
  const cwd = scratchFolder();
  cpSync("biome.json", `${cwd}/biome.json`);
  for (const [file, specifier] of [
    ...trespasses,
    ["cli/serve/a.ts", "../../lambdas/app.js"],
    ["cli/compare/a.ts", "../../web/language.js"],
  ]) {
    mkdirSync(dirname(`${cwd}/${file}`), { recursive: true });
    writeFileSync(`${cwd}/${file}`, `export * from "${specifier}";\n`);
  }
  const { stderr } = await run(
    process.execPath,
    [
      `${ROOT}/node_modules/@biomejs/biome/bin/biome`,
      "lint",
      "--vcs-enabled=false",
      "--reporter=concise",
      "--colors=off",
    ],
    { cwd },
  );
  expect(
    stderr
      .replaceAll("\\", "/")
      .match(/\S+(?=:\d+:\d+: lint\/style\/noRestrictedImports)/g)
      .sort(),
  ).toEqual(trespasses.map(([file]) => file).sort());
});
