import { existsSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { beforeAll, describe, expect, test } from "vitest";
import { clientFor, untilEnded } from "../support/client.js";
import { ROOT, run, scratchFolder, startServer } from "../support/command.js";

import { IS_RELEASE, releaseTest, someOf } from "../support/depth.js";

/** Without the settings that npm hands to its own scripts, which would tie a nested npm to this checkout. */
const env = Object.fromEntries(
  Object.entries(process.env).filter(
    ([name]) => !/^npm_(package|lifecycle|config_(local_prefix|allow_scripts))/.test(name),
  ),
);

async function succeed(cwd, file, ...args) {
  const { code, stdout, stderr } = await run(file, args, { cwd, env });
  expect(code, stdout + stderr).toBe(0);
  return stdout;
}

/** What `npm ci` built is packed as it is. The install from git is what tries a build from nothing. */
const folder = scratchFolder();
const packed = await succeed(ROOT, "npm", "pack", "--silent", "--ignore-scripts", "--pack-destination", folder);
const QUICKLY = ["--no-audit", "--no-fund", "--prefer-offline"];

const SOURCES = {
  "npm pack": () => join(folder, packed.trim().split("\n").at(-1)),
  "a git URL": () => `git+${pathToFileURL(ROOT)}`,
};

const LIBRARY_USER = `import { isRefusal, marbles, noel } from "marbles-noel";
const session: noel.SolverSession = noel.selfPlay({ ...noel.DEFAULT_SIZE, solver: "entropy", seed: "7" }, { timer: () => 0 });
const game = marbles.start({ players: [{ name: "Ana" }, { computer: "perfect" }], marbles: 9, maxTake: 3, lastMarble: "loses", seed: "7" });
// @ts-expect-error: the types are real, and know the solvers' names
export const wrong: noel.SolverName = "fastest";
console.log(session.turns[0].guess, isRefusal(marbles.move(game, 0, 4, 0)));
`;

const STACK_USER = `import { App, Stack } from "aws-cdk-lib";
import { MarblesNoel, type MarblesNoelProps } from "marbles-noel/cdk";
const props: MarblesNoelProps = { requestsPerSecond: 5 };
const app = new App({ outdir: "out" });
new MarblesNoel(new Stack(app, "Mine"), "Games", props);
console.log(JSON.stringify(app.synth().stacks[0].template));
`;

const JEST_USER = `import { Stack } from "aws-cdk-lib";
import { Template } from "aws-cdk-lib/assertions";
import { MarblesNoel } from "marbles-noel/cdk";
test("the games", () => {
  const stack = new Stack();
  new MarblesNoel(stack, "Games");
  Template.fromStack(stack).resourceCountIs("AWS::DynamoDB::Table", 1);
});
`;

describe.each(someOf(Object.keys(SOURCES)))("installed from %s", (source) => {
  const project = scratchFolder();
  const bin = join(project, "node_modules/.bin/marbles-noel");

  beforeAll(async () => {
    writeFileSync(join(project, "package.json"), '{ "type": "module", "private": true }');
    // A git URL has to be built. A packed file needs no script, which npm 12 would block.
    const scripts = source === "npm pack" ? ["--ignore-scripts"] : [];
    await succeed(project, "npm", "install", ...QUICKLY, ...scripts, await SOURCES[source]());
  });

  async function compileAndRun(name, text, ...flags) {
    writeFileSync(join(project, `${name}.ts`), text);
    await succeed(
      project,
      join(ROOT, "node_modules/.bin/tsc"),
      "--strict",
      "--module",
      "nodenext",
      "--target",
      "es2022",
      ...flags,
      `${name}.ts`,
    );
    return succeed(project, process.execPath, `${name}.js`);
  }

  test("it pulls in neither CDK nor any test tool", () => {
    const unwanted = [
      "aws-cdk-lib",
      "aws-cdk",
      "constructs",
      "vitest",
      "esbuild",
      "typescript",
      "assemblyscript",
      "playwright-core",
      "@scarf",
    ];
    expect(unwanted.filter((name) => existsSync(join(project, "node_modules", name)))).toEqual([]);
  });

  test("self-play and bench work, on the SIMD kernel", async () => {
    expect(await succeed(project, bin, "self-play", "--secret", "04711")).toContain("Found: 04711");
    expect(JSON.parse(await succeed(project, bin, "bench", "--games", "200", "--json"))).toMatchObject({
      status: "done",
      environment: { kernel: "simd" },
    });
  });

  test("serve works, with its page and its workers", async () => {
    const server = await startServer([], { main: bin });
    const api = clientFor(server.origin);
    expect((await api.get(/src="(.*?)"/.exec((await api.get("/")).text)[1])).text).toContain("Two small games");
    expect((await api.create("/v1/noel/self-play")).created.status).toBe("solved");
    expect((await (await api.create("/v1/marbles")).act("moves", { take: 1 })).status).toBe(200);
    expect((await untilEnded(await api.create("/v1/benchmarks"))).status).toBe("done");
    expect(await server.stop()).toBe(0);
  });

  releaseTest("the library can be imported, with its types", async () =>
    expect(await compileAndRun("library", LIBRARY_USER)).toBe("44455 true\n"),
  );

  test.runIf(IS_RELEASE && source === "npm pack")("the construct goes into a stack of one's own", async () => {
    for (const peer of ["aws-cdk-lib", "constructs"])
      symlinkSync(join(ROOT, "node_modules", peer), join(project, "node_modules", peer), "junction");
    expect(await compileAndRun("stack", STACK_USER, "--skipLibCheck")).toContain('"ThrottlingRateLimit":5');
  });

  test.runIf(IS_RELEASE && source === "npm pack")(
    "the construct loads in the Jest tests of a fresh `cdk init` app",
    async () => {
      const app = scratchFolder();
      const quiet = ["--generate-only", "--no-notices", "--no-version-reporting"];
      await succeed(app, join(ROOT, "node_modules/.bin/cdk"), "init", "app", "--language", "typescript", ...quiet);
      await succeed(app, "npm", "install", ...QUICKLY, await SOURCES[source]());
      writeFileSync(join(app, "test/games.test.ts"), JEST_USER);
      await succeed(app, "npm", "test", "--", "games");
      await succeed(app, "npx", "tsc", "--noEmit");
    },
  );
});
