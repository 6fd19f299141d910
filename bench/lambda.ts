import assert from "node:assert/strict";
import { fork } from "node:child_process";
import { once } from "node:events";
import { pathToFileURL } from "node:url";
import { ensureTable, tableAt } from "../cli/serve/table/endpoint-table.js";
import type { Access } from "../contract/operation.js";
import { scratchFolder } from "../test/support/command.js";
import { startDynalite } from "../test/support/dynalite.js";
import { lambdaEnvironment } from "../test/support/lambda.js";
import { NEW_GAME } from "./http.js";
import type { Invocation, Invoked } from "./invoke.js";
import { inTurns, Report } from "./measure.js";

const OURS = pathToFileURL("dist/lambda/api/index.mjs").href;
const BARE = pathToFileURL("dist/bench/bare/index.mjs").href;

/** One instance of a function. Its log goes to the null device, so writing it still costs what it costs. */
function startInstance(endpoint: string): { invoke(invocation: Invocation): Promise<Invoked>; stop(): void } {
  const child = fork("dist/bench/invoke.js", {
    env: lambdaEnvironment(endpoint),
    stdio: ["ignore", "ignore", "inherit", "ipc"],
  });
  return {
    async invoke(invocation) {
      child.send(invocation);
      const [result] = (await once(child, "message")) as Invoked[];
      assert(result.statusCode < 300, result.body);
      return result;
    },
    stop: () => void child.kill(),
  };
}

/** A table on disk and a warm instance that plays a game in it. */
async function deploy(): Promise<{
  endpoint: string;
  move(bundle: string, on?: ReturnType<typeof startInstance>): Promise<number>;
  close(): Promise<void>;
}> {
  const { endpoint, close } = await startDynalite(scratchFolder());
  await ensureTable(tableAt(endpoint));
  const warm = startInstance(endpoint);
  const newGame = async (): Promise<{ id: string; access: Access[]; moves: number }> => ({
    ...JSON.parse((await warm.invoke({ bundle: OURS, path: "/v1/marbles", body: JSON.stringify(NEW_GAME) })).body),
    moves: 0,
  });
  let game = await newGame();
  return {
    endpoint,
    async move(bundle, instance = warm) {
      if (game.moves === NEW_GAME.marbles) game = await newGame();
      const { token } = game.access[game.moves % 2];
      if (bundle === OURS) game.moves++;
      return (await instance.invoke({ bundle, path: `/v1/marbles/${game.id}/moves`, body: '{"take":1}', token })).ms;
    },
    close: () => close().finally(warm.stop),
  };
}

export async function benchLambda(): Promise<void> {
  const report = new Report("The Lambda bundle");
  const deployment = await deploy();
  const moves = [BARE, OURS].map((bundle) => () => deployment.move(bundle));
  await inTurns(1000, ...moves);
  const [bare, ours] = await inTurns(1000, ...moves);
  report.compare("A move, against a bare handler with the same two calls", ours, bare, { atMost: 1.1 });

  const coldStart = (bundle: string) => (): Promise<number> => {
    const instance = startInstance(deployment.endpoint);
    return deployment.move(bundle, instance).finally(instance.stop);
  };
  const [coldBare, coldOurs] = await inTurns(21, coldStart(BARE), coldStart(OURS));
  report.compare("From loading the bundle to a first move, against the bare handler", coldOurs, coldBare, {
    atMost: 1.8,
  });
  await deployment.close();
  report.print();
}
