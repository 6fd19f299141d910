import assert from "node:assert/strict";
import { Agent, request } from "node:http";
import { text } from "node:stream/consumers";
import type { Access } from "../contract/operation.js";

// node:http rather than fetch, since the client shares its cores with the server that it measures.
const agent = new Agent({ keepAlive: true });

export function send(url: string, body?: object, token?: string): Promise<{ status: number; text: string }> {
  const options = { method: body ? "POST" : "GET", agent, headers: token ? { Authorization: `Bearer ${token}` } : {} };
  return new Promise((resolve, reject) => {
    request(url, options, async (response) => resolve({ status: response.statusCode ?? 0, text: await text(response) }))
      .on("error", reject)
      .end(JSON.stringify(body));
  });
}

export async function call<View>(url: string, body?: object, token?: string): Promise<View> {
  const reply = await send(url, body, token);
  assert(reply.status < 300, reply.text);
  return JSON.parse(reply.text);
}

export interface Handle {
  readonly url: string;
  readonly tokens: string[];
}

export async function create(route: string, body: object): Promise<Handle> {
  const { id, access } = await call<{ id: string; access: Access[] }>(route, body);
  return { url: `${route}/${id}`, tokens: access.map(({ token }) => token) };
}

export const NEW_GAME = { players: [{ name: "Ana" }, { name: "Bob" }], marbles: 30 };

/** Two people who take one marble at a time, game after game. */
export class Players {
  /** Each game with the moves that the server acknowledged in it. */
  readonly games: (Handle & { moves: number })[] = [];

  constructor(private readonly origin: string) {}

  /** Gives the time that the move took. */
  async move(): Promise<number> {
    if ((this.games.at(-1)?.moves ?? NEW_GAME.marbles) === NEW_GAME.marbles) {
      this.games.push({ ...(await create(`${this.origin}/v1/marbles`, NEW_GAME)), moves: 0 });
    }
    const game = this.games[this.games.length - 1];
    const started = performance.now();
    await call(`${game.url}/moves`, { take: 1 }, game.tokens[game.moves % 2]);
    game.moves++;
    return performance.now() - started;
  }
}
