import { readdirSync, readFileSync } from "node:fs";
import { PutItemCommand } from "@aws-sdk/client-dynamodb";
import { describe, expect, onTestFinished, test } from "vitest";
import { total } from "../../core/numbers.js";
import { FORMAT_VERSION } from "../../lambdas/store/format.js";
import { removeExpired } from "../../lambdas/store/sweep.js";
import { startApp, useApp } from "../support/app.js";
import { ndjson, refusal } from "../support/client.js";
import { DOCUMENT } from "../support/contract.js";
import { releaseTest } from "../support/depth.js";
import { interruptOnce } from "../support/proxy.js";
import { compilerErrors } from "../support/typescript.js";
import { breakingChanges } from "./compatibility.js";
import { publicNames, seededGames } from "./surface.js";

const readJson = (path) =>
  JSON.parse(readFileSync(path, "utf8"), (key, value) => (key === "B" ? Buffer.from(value, "base64") : value));

const fixture = (release, name) => readJson(`test/fixtures/${release}/${name}.json`);

/** Results that a release got wrong, by the path that shows them, and what they now are. */
const CORRECTIONS = {
  // Games that `finish` closed untouched had no baselines, and so dropped out of the comparison.
  "/v1/arena/7cc4n9chfnnonvw2hqt5169iy": {
    ci95: [1, 21],
    baselines: [
      { solver: "original", games: 2, mean: 10, meanDifference: 11 },
      { solver: "best", games: 2, mean: 6.5, meanDifference: 14.5 },
    ],
  },
  // A t interval claimed too much for few games. The run above had the same single point, [21, 21].
  "/v1/arena/95o4d345qts9i3u5hrlidwx34": {
    ci95: [1, 21],
    baselines: [
      { solver: "original", games: 2, solved: 2, mean: 8.5, meanDifference: 12.5, ci95: [-20, 20] },
      { solver: "best", games: 2, solved: 2, mean: 6, meanDifference: 15, ci95: [-20, 20] },
    ],
  },
  "/v1/arena/7cc4n9chfnnonvw2hqt5169iy/games/1": { baselines: { original: 11, best: 6 } },
};

/** The changelog gives the upgrade step. */
const ANNOUNCED = /\.impossibleByChance: (gone|required)$/;

/** The changelog gives the upgrade step for each. */
const REMOVED = ["serve --salvage"];

const put = ({ table }, Item) => table.client.send(new PutItemCommand({ TableName: table.name, Item }));

/** Wording may improve, and fields and baselines may be added. The changelog says why the counts by chance have gone. */
const factsIn = (text) =>
  ndjson(text).map(({ message: _message, rules: _rules, impossibleByChance: _byChance, ...facts }) =>
    Array.isArray(facts.baselines) ? { ...facts, baselines: facts.baselines.slice(0, 2) } : facts,
  );

const names = publicNames();
const seeded = seededGames();

test("play's subcommands keep the flags of release 1.1.0, which its fixture left out", async () => {
  const noel = ["mode", "solver", "first-guess", "secret", "length", "base", "seed"].map(
    (flag) => `play noel --${flag}`,
  );
  expect(await names).toEqual(expect.arrayContaining(["play marbles --computer", "play marbles --seed", ...noel]));
});

describe.each(readdirSync("test/fixtures"))("what release %s promised", async (release) => {
  const { now, cases, queued, items } = fixture(release, "stored");
  const app = await useApp({ now: () => now });
  for (const item of items) await put(app, item);

  test.each(cases)("$name opens whole, and play goes on", async ({ token, reads, next }) => {
    for (const [path, text] of Object.entries(reads)) {
      expect(factsIn((await app.api.get(path, { token })).text.replaceAll(app.api.origin, ""))).toMatchObject(
        factsIn(text).map((facts) => ({ ...facts, ...CORRECTIONS[path] })),
      );
    }
    if (next)
      expect((await app.api.post(next.path, next.body, { token, key: next.key })).body.version).toBe(next.version);
  });

  test("its arena runs show the verdicts and the diagnosis", async () => {
    for (const { name, reads } of cases.filter((each) => each.name.includes("arena run"))) {
      const { body } = await app.api.get(Object.keys(reads)[0]);
      expect(total(Object.values(body.impossibleBy))).toBe(body.impossibleGuesses);
      expect(body.baselines[2]).toMatchObject({
        solver: "random",
        games: body.played,
        verdict: name.includes("finished") ? "unclear" : null,
      });
    }
  });

  test("a job that was half done is finished from its queued messages", async () => {
    app.queued.push(...queued);
    await app.drain();
    expect((await app.api.get(`/v1/benchmarks/${queued[0].job}`)).body).toMatchObject({
      status: "done",
      results: [{ games: 250 }],
    });
  });

  test("its seeds give the same games", () => expect(seeded).toEqual(fixture(release, "seeds")));

  test("its routes and fields are all kept", () =>
    expect(breakingChanges(fixture(release, "openapi"), DOCUMENT).filter((change) => !ANNOUNCED.test(change))).toEqual(
      [],
    ));

  test("its flags, and the exports that its manual showed, are all kept", async () => {
    const kept = [...(await names), ...REMOVED];
    expect(fixture(release, "promised").filter((name) => !kept.includes(name))).toEqual([]);
  });
});

test("a session that 1.0.0 began has bestGuess on its later turns only", async () => {
  const { now, cases, items } = fixture("1.0.0", "stored");
  const app = await startApp({ now: () => now });
  onTestFinished(app.close);
  for (const item of items) await put(app, item);
  const { token, reads } = cases.find(({ name }) => name === "the player's guesses");
  const [path] = Object.keys(reads);
  await app.api.post(`${path}/guesses`, { guess: "04711" }, { token });
  expect((await app.api.get(path)).body.turns.map(({ bestGuess }) => bestGuess)).toEqual([null, expect.any(String)]);
});

describe("further items that release 1.0.0 stored", async () => {
  const { now, items, cappedRun, sixDigitJob } = readJson("test/cases/stored-by-1.0.0.json");
  const app = await useApp({ now: () => now });
  for (const item of items) await put(app, item);

  test("a run that solved nothing, and was said to beat the solvers, is now level with them", async () => {
    expect(cappedRun.baselines[1].meanDifference).toBeLessThan(0);
    for (let read = 0; read < 2; read++) {
      const { version, baselines } = (await app.api.get(cappedRun.path)).body;
      expect([version, baselines]).toMatchObject([
        2,
        [...Array(2).fill({ games: 3, solved: 0, mean: 5, meanDifference: 0 }), { solver: "random" }],
      ]);
    }
  });

  test("a half-done job at six digits ends with the total that 1.0.0 gave it", async () => {
    app.queued.push(...sixDigitJob.queued);
    await app.drain();
    expect((await app.api.get(sixDigitJob.path)).body.results).toMatchObject([
      { games: 60, totalGuesses: sixDigitJob.totalGuesses },
    ]);
  });
});

releaseTest.each(readdirSync("test/promises/programs"))("the program %s still compiles", async (name) => {
  const paths = { "marbles-noel": ["../../core/index.ts"], "marbles-noel/cdk": ["../../infra/index.ts"] };
  const program = readFileSync(`test/promises/programs/${name}`, "utf8");
  expect(await compilerErrors({ "program.ts": program }, { paths, resolveJsonModule: true })).toBe("");
});

test.each([
  ["a named schema's field removed", (document) => delete document.components.schemas.Turn.properties.source],
  ["a route removed", (document) => delete document.paths["/v1/noel/solve"]],
  ["a response field removed", (document) => delete document.components.schemas.Marbles.properties.pile],
  [
    "a response field made nullable",
    (document) => Object.assign(document.components.schemas.Noel.properties.remaining, { type: ["integer", "null"] }),
  ],
  ["a request field made required", (_, newGame) => Object.assign(newGame, { required: ["seed"] })],
  ["a limit lowered", (_, newGame) => Object.assign(newGame.properties.marbles.anyOf[0], { maximum: 100 })],
  ["an option dropped", (_, newGame) => newGame.properties.lastMarble.anyOf[0].enum.pop()],
])("%s counts as a break", (_, change) => {
  const changed = structuredClone(DOCUMENT);
  change(changed, changed.paths["/v1/marbles"].post.requestBody.content["application/json"].schema);
  const paths = Object.fromEntries(
    ["/v1/marbles", "/v1/noel", "/v1/noel/solve"].map((path) => [path, DOCUMENT.paths[path]]),
  );
  expect(breakingChanges({ ...DOCUMENT, paths }, DOCUMENT)).toEqual([]);
  expect(breakingChanges({ ...DOCUMENT, paths }, changed)).not.toEqual([]);
});

describe("an item of a newer format", async () => {
  const app = await useApp();

  async function upgrade(game) {
    const key = { pk: `marbles#${game.id}`, sk: "game" };
    const item = {
      ...(await app.table.get(key)),
      formatVersion: { N: String(FORMAT_VERSION + 1) },
      body: { S: "unreadable" },
    };
    await put(app, item);
    return async () => expect(await app.table.get(key)).toEqual(item);
  }

  test("is refused clearly, and left as it is", async () => {
    const game = await app.api.create("/v1/marbles");
    const expectUntouched = await upgrade(game);
    expect((await app.api.get(game.path)).body).toMatchObject({
      code: "newer_format",
      detail: expect.stringContaining("Upgrade"),
    });
    expect(refusal(await game.act("resign"))).toBe("503 newer_format");
    await removeExpired(app.table, Date.now() + 1e10);
    await expectUntouched();
  });

  test("is not overwritten even if it comes between a read and its write", async () => {
    const game = await app.api.create("/v1/marbles");
    let expectUntouched: () => Promise<void>;
    interruptOnce(app.proxy, "PutItem", async () => {
      expectUntouched = await upgrade(game);
    });
    expect(refusal(await game.act("resign"))).toBe("503 newer_format");
    await expectUntouched();
  });
});
