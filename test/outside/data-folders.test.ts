import { spawn } from "node:child_process";
import { once } from "node:events";
import { watch } from "node:fs";
import { expect, onTestFinished, test } from "vitest";
import { clientFor, TWO_PEOPLE, untilEnded } from "../support/client.js";
import { MAIN, ServerProcess, startServer } from "../support/command.js";
import { builtRelease, RELEASE_COMMITS } from "../support/release.js";

test.each(Object.keys(RELEASE_COMMITS))(
  "a data folder that release %s wrote opens whole, after a clean stop, a kill, and takeovers that were killed",
  async (release) => {
    const old = await startServer([], { main: builtRelease(release) });
    const api = clientFor(old.origin, { checksContract: false });
    const seen = [];
    for (const signal of ["SIGTERM", "SIGKILL"]) {
      const game = await api.create("/v1/marbles", { marbles: 20, players: TWO_PEOPLE });
      await game.act("moves", { take: 3 });
      const session = await api.create("/v1/noel", { mode: "player-guesses", secret: "92026" });
      await session.act("guesses", { guess: "55555" });
      const run = await api.create("/v1/arena", { games: 2, seed: 1 });
      await run.act("games/1/guesses", { guess: "55555" });
      const job = await api.create("/v1/benchmarks", { games: 200 });
      await untilEnded(job);
      const paths = [game.path, session.path, `${run.path}/games/1`, job.path];
      seen.push({ game, views: await Promise.all(paths.map(async (path) => [path, (await api.get(path)).body])) });
      await old.stop(signal);
      if (signal === "SIGTERM") await old.start();
    }

    for (const stage of [/^takeover-/, /^games\.db/, /^before-3\.0/]) {
      const child = spawn(process.execPath, [MAIN, "serve", "--port", "0", "--data", old.data]);
      const watcher = watch(old.data, (_, name) => stage.test(name) && child.kill("SIGKILL"));
      child.stdout.on("data", () => child.kill("SIGKILL"));
      await once(child, "exit").finally(() => watcher.close());
    }
    const server = Object.assign(new ServerProcess([], MAIN, old.data), { port: old.port });
    await server.start();
    onTestFinished(() => server.stop());
    for (const { game, views } of seen) {
      for (const [path, { message: _message, rules: _rules, ...facts }] of views)
        expect((await api.get(path)).body).toMatchObject(facts);
      expect((await game.act("moves", { take: 2 }, { seat: 1 })).body.marbles).toBe(15);
    }
  },
);
