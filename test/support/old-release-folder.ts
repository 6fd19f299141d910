import { setTimeout as sleep } from "node:timers/promises";
import { startServer } from "./command.js";
import { builtRelease } from "./release.js";

/** Plays on an earlier release's server, through a clean stop and up to a kill. Gives its folder, and what it showed. */
export async function folderWrittenBy(release) {
  const old = await startServer([], { main: builtRelease(release) });
  const call = async (path, body, token) => {
    const request = { method: body ? "POST" : "GET", body: JSON.stringify(body) };
    return (await fetch(old.origin + path, { ...request, headers: { Authorization: `Bearer ${token}` } })).json();
  };
  async function create(route, body, action, input) {
    const { id, access } = await call(route, body);
    const tokens = access.map(({ token }) => token);
    if (action) await call(`${route}/${id}/${action}`, input, tokens[0]);
    return { path: `${route}/${id}`, tokens };
  }
  const seen = [];
  for (const signal of ["SIGTERM", "SIGKILL"]) {
    const game = await create("/v1/marbles", { marbles: 20, players: [{ name: "Ana" }, { name: "Bob" }] }, "moves", {
      take: 3,
    });
    const session = await create("/v1/noel", { mode: "player-guesses", secret: "92026" }, "guesses", {
      guess: "55555",
    });
    const run = await create("/v1/arena", { games: 2, seed: 1 }, "games/1/guesses", { guess: "55555" });
    const job = await create("/v1/benchmarks", { games: 200 });
    for (let poll = 0; poll < 600 && (await call(job.path)).status !== "done"; poll++) await sleep(100);
    const paths = [game.path, session.path, `${run.path}/games/1`, job.path];
    seen.push({ game, views: await Promise.all(paths.map(async (path) => [path, await call(path)])) });
    await old.stop(signal);
    if (signal === "SIGTERM") await old.start();
  }
  return { data: old.data, seen };
}
