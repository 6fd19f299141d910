import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { marblesNoel, ROOT, run, scratchFolder, startServer } from "../support/command.js";
import { handIn } from "../support/hand-ins.js";

const here = (name) => join(ROOT, "test/outside", name);

async function succeed(file, args, { cwd, ...env } = {}) {
  const { code, stdout, stderr } = await run(file, args, { cwd, env: { ...process.env, ...env } });
  expect(code, stdout + stderr).toBe(0);
  return stdout;
}

async function serve() {
  const server = await startServer(["--operator-key", "outside", "--threads", "1", "--log-level", "info"]);
  onTestFinished(() => server.stop());
  return server;
}

test("Schemathesis finds no fault in any phase", async () => {
  const server = await serve();
  const printed = await succeed(
    "schemathesis",
    ["--config-file", here("schemathesis.toml"), "--no-color", "run", `${server.origin}/openapi.json`],
    { cwd: scratchFolder(), SCHEMATHESIS_HOOKS: here("schemathesis_hooks.py") },
  );
  console.log(printed.slice(printed.indexOf("SUMMARY")));
  expect(printed).toMatch(/✅ Examples\s+✅ Coverage\s+✅ Fuzzing\s+✅ Stateful/);
  const lines = server.output.match(/^\{.*\}$/gm).map((line) => JSON.parse(line));
  const routesWith = (statuses) =>
    new Set(lines.flatMap(({ method, route, status }) => (route && statuses.test(status) ? `${method} ${route}` : [])));
  expect([...routesWith(/^5/)]).toEqual([]);
  expect(
    [...routesWith(/^[1-5]/)].filter((route) => !routesWith(/^(2|400|409|422)/).has(route)),
    "never reached",
  ).toEqual([]);
  console.log(`${routesWith(/^2/).size} of ${routesWith(/^[1-5]/).size} routes answered 2xx.`);
});

test("a generated Python client plays marbles by link, a duel and a benchmark", async () => {
  const { origin } = await serve();
  const folder = scratchFolder();
  await succeed("openapi-python-client", [
    "generate",
    "--url",
    `${origin}/openapi.json`,
    "--meta",
    "none",
    "--fail-on-warning",
    "--output-path",
    join(folder, "generated"),
  ]);
  expect(
    (await succeed("python", [here("play_generated.py"), origin], { PYTHONPATH: folder })).trim().split("\n"),
  ).toEqual(["marbles: won by Ana", expect.stringMatching(/^duel: .*It is a draw/), "benchmark: [100, 100] 201 lines"]);
});

// CDK makes each function depend on its role, which the reference to the role already says. That is all of W3005.
test("cfn-lint passes the synthesised template", async () =>
  expect(
    await succeed("cfn-lint", ["--ignore-checks", "W3005", "--template", "cdk.out/MarblesNoel.template.json"]),
  ).toBe(""));

test.each(["firefox", "webkit"])("in %s, two people play marbles by link, a duel and the grid", async (name) => {
  const { origin } = await serve();
  expect(
    await succeed("xvfb-run", ["--auto-servernum", "python", here("browsers.py"), name, origin], {
      LANG: "C.UTF-8",
      NO_AT_BRIDGE: "1",
    }),
  ).toBe("marbles_by_link played\nduel played\ngrid played\n");
});

test("Free Pascal compiles the starter, which plays as the lesson's solver does from 00000", async () => {
  const program = handIn(scratchFolder(), "plain.pas", readFileSync("examples/plain.pas", "utf8"));
  const { stdout } = await marblesNoel(
    "bench",
    "--protocol",
    "plain",
    "--solvers",
    `${program},./examples/lowest.mjs`,
    "--games",
    "200",
    "--json",
  );
  const [pascal, lowest] = JSON.parse(stdout).results;
  expect(pascal.histogram).toEqual(lowest.histogram);
});
