import assert from "node:assert/strict";
import { createServer } from "node:http";
import { listen, shutDown } from "../cli/serve/http/listen.js";
import { range } from "../core/numbers.js";
import { BROWSER_KEYS } from "../test/support/browser-keys.js";
import { startServer } from "../test/support/command.js";
import { call, create, NEW_GAME } from "./http.js";
import { inTurns, median, Report, timeAsync } from "./measure.js";

const fill = (piece: string): string => piece.repeat(Math.floor(64_000 / Buffer.byteLength(piece)));
const ACCENTS = fill("\u0301\u0316");

/** Bodies just within the limit, each aimed at one step of reading it. */
const AWKWARD_BODIES: [route: string, body: string][] = [
  ["marbles", `[${fill("\n")}x`],
  ["marbles", `${fill("[")}`],
  ["marbles", `{${range(0, 6000).map((n) => `"${n}":1`)}}`],
  ["marbles", `{"players":[${fill("{},")}{}]}`],
  ["marbles", `{"players":[{"name":"a${ACCENTS}"},{}]}`],
  ["marbles", `{"marbles":"1${ACCENTS}"}`],
  ["marbles", `{"lastMarble":"${fill("ﷺ")}"}`],
  ["noel", `{"firstGuess":"1${fill(" ")}x"}`],
  ["noel", `{"firstGuess":[${fill("1,")}1]}`],
  ["noel/solve", `{"turns":[${fill("{},")}{}]}`],
  ["arena", `{"metadata":[${fill("[],")}1]}`],
  ["poll", `{"games":[${fill("{},")}{}]}`],
];

async function refusals(report: Report, origin: string): Promise<void> {
  const timeRefusal =
    ([route, body]: [string, string]) =>
    () =>
      timeAsync(async () => {
        const response = await fetch(`${origin}/v1/${route}`, { method: "POST", body });
        assert.equal(response.status, 400, await response.text());
      });
  const times = await inTurns(5, ...AWKWARD_BODIES.map(timeRefusal));
  report.limit(`Refusing the slowest of ${times.length} awkward bodies`, Math.max(...times), "ms", { atMost: 50 });
}

async function finishing(report: Report, origin: string): Promise<void> {
  const sizes = range(1, 7).flatMap((length) => range(2, 11).map((base) => ({ length, base })));
  const times: { ms: number; name: string }[] = [];
  for (const size of sizes.filter(({ length, base }) => base ** length >= 500 && base ** length <= 100_000)) {
    const { url, tokens } = await create(`${origin}/v1/arena`, { ...size, games: 500 });
    times.push({
      ms: await timeAsync(() => call(`${url}/finish`, {}, tokens[0])),
      name: `${size.length} × ${size.base}`,
    });
  }
  const [slowest] = times.sort((a, b) => b.ms - a.ms);
  report.limit(
    `Finishing an untouched 500-game run, at the slowest of ${times.length} sizes (${slowest.name})`,
    slowest.ms,
    "ms",
    { atMost: 3000 },
  );
}

async function hangingPush(report: Report, origin: string, pushOrigin: string): Promise<void> {
  const subscription = {
    endpoint: pushOrigin,
    keys: BROWSER_KEYS,
  };
  const [subscribed, plain]: number[][] = [[], []];
  for (const round of range(0, 60)) {
    const { url, tokens } = await create(`${origin}/v1/marbles`, NEW_GAME);
    const headers = { Authorization: `Bearer ${tokens[1]}` };
    if (round % 2)
      assert((await fetch(`${url}/subscription`, { method: "PUT", headers, body: JSON.stringify(subscription) })).ok);
    (round % 2 ? subscribed : plain).push(await timeAsync(() => call(`${url}/moves`, { take: 1 }, tokens[0])));
    await new Promise((resolve) => setTimeout(resolve, 30));
  }
  report.compare(
    "A move while the push service hangs, against one with no subscriber",
    median(subscribed),
    median(plain),
  );
}

export async function benchLimits(): Promise<void> {
  const report = new Report("At the limits");
  const silent = createServer();
  const pushOrigin = await listen(silent);
  const server = await startServer(["--push-origin", pushOrigin, "--log-level", "silent"]);
  for (const measure of [refusals, finishing, hangingPush]) await measure(report, server.origin, pushOrigin);
  await Promise.all([server.stop(), shutDown(silent)]);
  report.print();
}
