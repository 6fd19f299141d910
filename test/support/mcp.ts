import { Client, StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
import { expect } from "vitest";

export async function connect(url, options) {
  const client = new Client({ name: "test", version: "1" }, options);
  await client.connect(new StreamableHTTPClientTransport(new URL(url)));
  const { tools } = await client.listTools();
  const call = (name, input) => client.callTool({ name, arguments: input });
  async function use(name, input = {}) {
    const result = await call(name, input);
    expect(result.isError, JSON.stringify(result.content)).toBeFalsy();
    return result.structuredContent;
  }
  return { client, tools, call, use };
}

/** Plays a marbles game and a five-game run to the end, with the official client. */
export async function playOverMcp(api, options) {
  const { client, tools, use } = await connect(`${api.origin}/mcp`, options);
  expect(tools.length).toBe(19);

  let game = await use("marbles_start", { marbles: 12, players: [{ name: "Agent" }, { computer: "perfect" }] });
  const seat = { id: game.id, token: game.access[0].token };
  while (game.status === "playing") game = await use("marbles_take", { ...seat, take: (game.marbles - 1) % 4 });
  expect(game.winner).toBe(0);

  const { id, access } = await use("arena_start", { agent: "mcp", games: 5 });
  for (let number = 1; number <= 5; number++) {
    for (let view = await use("arena_game", { id, game: number }); view.status === "playing"; ) {
      const { guess } = (await api.post("/v1/noel/solve", { turns: view.turns })).body.pending;
      view = await use("arena_guess", { id, token: access[0].token, game: number, guess });
    }
  }
  expect(await use("arena_report", { id })).toMatchObject({
    status: "done",
    solved: 5,
    baselines: [{}, { solver: "best", meanDifference: 0 }, {}],
  });
  await client.close();
}
