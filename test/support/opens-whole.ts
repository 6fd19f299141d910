import { expect, onTestFinished } from "vitest";
import { clientFor } from "./client.js";
import { MAIN, ServerProcess } from "./command.js";

/** Today's server shows all that `folderWrittenBy` saw, and play goes on. */
export async function expectOpensWhole({ data, seen }) {
  const server = await new ServerProcess([], MAIN, data).start();
  onTestFinished(() => server.stop());
  const api = clientFor(server.origin);
  for (const { game, views } of seen) {
    for (const [path, { message: _message, rules: _rules, watchLink: _link, ...facts }] of views)
      expect((await api.get(path)).body).toMatchObject(facts);
    expect((await api.post(`${game.path}/moves`, { take: 2 }, { token: game.tokens[1] })).body.marbles).toBe(15);
  }
}
