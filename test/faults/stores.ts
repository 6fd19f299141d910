import { cpSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { paginateScan } from "@aws-sdk/client-dynamodb";
import { DatabaseSync } from "@photostructure/sqlite";
import { tableAt } from "../../cli/serve/table/endpoint-table.js";
import { scratchFolder } from "../support/command.js";
import { startDynalite } from "../support/dynalite.js";
import { DROPPED, SERVER_ERROR, startProxy, THROTTLED } from "../support/proxy.js";

/** A fifth of the table's calls go wrong. `withoutConditions` also makes every put unconditional. */
function faulty(random, tally, withoutConditions) {
  return async ({ operation, input, forward }) => {
    const { ConditionExpression: _, ExpressionAttributeValues: __, ...unconditional } = input;
    const send = () => forward(withoutConditions && operation === "PutItem" ? unconditional : input);
    const faults = {
      droppedReplies: () => send().then(() => DROPPED),
      errorsAfterEffect: () => send().then(() => SERVER_ERROR),
      errors: () => SERVER_ERROR,
      throttles: () => THROTTLED,
      // Now and then for longer than the SDK waits, so that a write lands after its own retry.
      delays: () => sleep(random(40) === 0 ? 1600 : random(60)).then(send),
    };
    const fault = Object.keys(faults)[random(25)];
    if (!fault) return send();
    tally[fault] = (tally[fault] ?? 0) + 1;
    return faults[fault]();
  };
}

/** What a simulated server stands on. `itemsOf` ends any faults, and gives all that is stored. */
export const STORES = {
  async dynamodb() {
    const database = await startDynalite();
    const proxy = await startProxy(database.endpoint, { records: false });
    const table = tableAt(database.endpoint, { attemptMs: 60_000, callMs: 120_000 });
    return {
      table,
      flags: ["--dynamodb-endpoint", proxy.endpoint],
      injectFaults: (...settings) => Object.assign(proxy, { intercept: faulty(...settings) }),
      async itemsOf() {
        proxy.heal();
        const items = [];
        for await (const page of paginateScan(table, { TableName: table.name })) items.push(...page.Items);
        return items;
      },
      close: () => proxy.close().then(database.close),
    };
  },

  sqlite: async () => ({
    flags: [],
    async itemsOf(server) {
      const copy = scratchFolder();
      await server.stop("SIGKILL");
      cpSync(server.data, copy, { recursive: true });
      await server.start();
      const database = new DatabaseSync(join(copy, "games.db"));
      const rows = database.prepare("SELECT item FROM items").all();
      database.close();
      return rows.map(({ item }) => JSON.parse(item));
    },
  }),
};
