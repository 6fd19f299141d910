import { createServer } from "node:http";
import { setTimeout as sleep } from "node:timers/promises";
import { listen, shutDown } from "../cli/serve/http/listen.js";
import { startEmbeddedTable } from "../cli/serve/table/embedded-table.js";
import type { MarblesView } from "../contract/marbles/schemas.js";
import { answer } from "../core/noel/answer.js";
import { SOLVER_NAMES } from "../core/noel/solvers/index.js";
import { range } from "../core/numbers.js";
import { startServer } from "../test/support/command.js";
import { untilDone } from "./batch.js";
import { WEAK_GUESSES } from "./hard-positions.js";
import { call, create, Players, send } from "./http.js";
import { median, Report, residentMb, timeAsync } from "./measure.js";

const CLIENTS = 64;
const SECONDS = 30;

async function crowd(report: Report): Promise<void> {
  const server = await startServer();
  const clients = range(0, CLIENTS).map(() => new Players(server.origin));
  const latencies: number[] = [];
  const memory: number[] = [];
  let errors = 0;
  const sampling = setInterval(() => memory.push(residentMb(server.pid)), 1000);
  const endsAt = Date.now() + 1000 * SECONDS;
  await Promise.all(
    clients.map(async (client) => {
      while (Date.now() < endsAt)
        await client.move().then(
          (took) => latencies.push(took),
          () => errors++,
        );
    }),
  );
  clearInterval(sampling);
  let lost = 0;
  for (const { url, moves } of clients.flatMap(({ games }) => games))
    lost += Math.abs(moves - (await call<MarblesView>(url)).moves.length);
  await server.stop();
  report.limit(`${CLIENTS} clients for ${SECONDS} s`, latencies.length / SECONDS, "moves/s");
  report.limit("  their median wait", median(latencies), "ms");
  report.limit("  errors", errors, "", { atMost: 0 });
  report.limit("  moves lost or doubled", lost, "", { atMost: 0 });
  report.limit("  server memory, seconds 11 to 20", median(memory.slice(10, 20)), "MB");
  report.limit("  server memory, seconds 21 to 30", median(memory.slice(20)), "MB");
}

/** The most expensive request of each kind that the limits allow, each with another player moving meanwhile. */
async function expensiveRequests(report: Report): Promise<void> {
  const server = await startServer();
  const v1 = `${server.origin}/v1`;
  const job = await create(`${v1}/benchmarks`, { games: "all", solvers: SOLVER_NAMES });
  await untilDone(job);
  let peakMb = 0;
  const watching = setInterval(() => {
    peakMb = Math.max(peakMb, residentMb(server.pid));
  }, 100);
  await Promise.all(range(1, 13).map((page) => send(`${job.url}/games?format=csv&page=${page}`)));
  clearInterval(watching);
  report.limit("Peak memory with 12 exports of the largest job at once", peakMb, "MB", { atMost: 512 });
  const full = await create(`${v1}/arena`, { games: 500, maxGuesses: 100, length: 3 });
  await Promise.all(
    range(0, 20).map(async (lane) => {
      for (let game = lane + 1; game <= 500; game += 20) {
        for (let turn = 0; turn < 100; turn++)
          await send(`${full.url}/games/${game}/guesses`, { guess: "000" }, full.tokens[0]);
      }
    }),
  );
  const weak = [...WEAK_GUESSES, ...WEAK_GUESSES].slice(0, 99).map((guess) => ({ guess, ...answer(guess, "555444") }));
  const requests: Record<string, () => ReturnType<typeof send>> = {
    "A cold 6 × 10 self-play": () =>
      send(`${v1}/noel/self-play`, {
        length: 6,
        solver: "entropy",
        timing: "cold",
        firstGuess: "000000",
        secret: "555444",
      }),
    "Suspects among 100 turns at 6 × 10": () =>
      send(`${v1}/noel/solve`, { length: 6, turns: [...weak, { guess: "000000", tooSmall: 0, tooLarge: 1 }] }),
    "A page of the largest job's export": () => send(`${job.url}/games?format=csv`),

    "A page of transcripts from 500 games of 100 turns": () => send(`${full.url}/games`),
    "The report on those games": () => send(full.url),
  };

  const bystanders = new Players(server.origin);
  const waits: number[] = [];
  for (const [name, request] of Object.entries(requests)) {
    let isDone = false;
    const timing = timeAsync(async () => {
      const { status, text } = await request();
      isDone = true;
      if (status >= 300) throw new Error(text);
    });
    while (!isDone) waits.push(await sleep(5).then(() => bystanders.move()));
    report.limit(name, await timing, "ms", { atMost: 3000 });
  }
  report.limit("Another player's move meanwhile, at the median", median(waits), "ms");
  report.limit("Another player's move meanwhile, at worst", Math.max(...waits), "ms");
  await server.stop();
}

async function outage(report: Report): Promise<void> {
  const table = await startEmbeddedTable();
  const server = await startServer(["--dynamodb-endpoint", table.endpoint, "--log-level", "silent"]);
  const untilRefused = (): Promise<number> =>
    timeAsync(async () => {
      if ((await send(`${server.origin}/v1/marbles`, {})).status !== 503) throw new Error("Expected a 503");
    });
  await table.close();
  report.limit("To a 503, with the store down", await untilRefused(), "ms", { atMost: 5000 });
  const silent = createServer();
  await listen(silent, Number(new URL(table.endpoint).port));
  report.limit("To a 503, with the store hanging", await untilRefused(), "ms", { atMost: 5000 });
  await Promise.all([server.stop(), shutDown(silent)]);
}

export async function benchLoad(): Promise<void> {
  const report = new Report("The local server");
  for (const measure of [crowd, expensiveRequests, outage]) await measure(report);
  report.print();
}
