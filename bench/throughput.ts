import { range } from "../core/numbers.js";
import { MAIN, startServer } from "../test/support/command.js";
import { builtRelease } from "../test/support/release.js";
import { Players } from "./http.js";
import { inTurns, Report } from "./measure.js";

const GAMES_AT_ONCE = 32;
const WARM_UP_MS = 5000;
const MEASURED_MS = 8000;

/** The time for each move, on a new server with its table on disk. */
async function msAMove(main: string): Promise<number> {
  const server = await startServer([], { main });
  const clients = range(0, GAMES_AT_ONCE).map(() => new Players(server.origin));
  async function movesIn(ms: number): Promise<number> {
    const endsAt = performance.now() + ms;
    let moves = 0;
    await Promise.all(
      clients.map(async (client) => {
        for (; performance.now() < endsAt; moves++) await client.move();
      }),
    );
    return moves;
  }
  await movesIn(WARM_UP_MS);
  const moves = await movesIn(MEASURED_MS);
  await server.stop();
  return MEASURED_MS / moves;
}

export async function benchThroughput(): Promise<void> {
  const report = new Report("The local server's pace");
  const [ours, theirs] = await inTurns(3, ...[MAIN, builtRelease("3.0.0")].map((main) => () => msAMove(main)));
  report.compare("Synced moves a second, against release 3.0.0", ours, theirs, { atLeast: 0.85 });
  report.limit(`With ${GAMES_AT_ONCE} games at once`, 1000 / ours, "moves/s");
  report.print();
}
