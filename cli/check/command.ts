import { setTimeout as sleep } from "node:timers/promises";
import { Client, requestTo } from "../../client/client.js";
import type { BenchmarkView } from "../../contract/benchmarks/schemas.js";
import { describeApiError } from "../remote.js";
import { printable, reasonOf } from "../terminal.js";

interface Trial {
  readonly url: string;
  readonly client: Client;
  readonly operatorKey?: string;
  /** The paths of what has been created. */
  readonly made: string[];
}

const JOB_MS = 90_000;

class Skipped extends Error {}

function insist(holds: unknown, otherwise: string): asserts holds {
  if (!holds) throw new Error(otherwise);
}

/** Each gives what it saw, or throws. */
const CHECKS: Record<string, (trial: Trial) => Promise<string>> = {
  async page({ client }) {
    const script = /src="(\/assets\/[\w.-]+)"/.exec(String((await client.send({ path: "/" })).view))?.[1];
    insist(script, "it is not the Marbles & Noël page");
    insist(
      (await client.send({ path: script })).headers.get("Content-Type")?.includes("javascript"),
      "its script is not served",
    );
    return `release ${(await client.call("GET /v1/health", {})).release}`;
  },

  async move({ url, client, operatorKey, made }) {
    const { view: game, headers } = await client.send(
      requestTo("POST /v1/marbles", { body: { marbles: 20 }, token: operatorKey }),
    );
    insist(game?.access, "no game was created");
    made.push(`/v1/marbles/${game.id}`);
    // With the tag as it came through any proxy.
    const guard = { "If-Match": headers.get("ETag") ?? '"1"' };
    const moved = await client.call("POST /v1/marbles/{id}/moves", {
      id: game.id,
      body: { take: 1 },
      token: game.access[0].token,
      headers: guard,
    });
    insist(moved.moves.length === 2, "the computer did not reply");
    const { origin } = new URL(game.watchLink);
    const isLocal = (address: string): boolean => /^(localhost|127\.|\[::1\])/.test(new URL(address).host);
    insist(
      origin === url || !isLocal(origin) || isLocal(url),
      `links name ${origin}, which only that machine can open. Set the public URL`,
    );
    return `links name ${origin}`;
  },

  async "self-play"({ client, operatorKey, made }) {
    const session = await client.call("POST /v1/noel/self-play", { body: { solver: "entropy" }, token: operatorKey });
    insist(session?.status === "solved", "the solver found nothing");
    made.push(`/v1/noel/${session.id}`);
    return `${session.turns.length} guesses`;
  },

  async MCP({ client }) {
    const body = { jsonrpc: "2.0", id: 1, method: "tools/list" };
    const headers = { Accept: "application/json, text/event-stream" };
    const { view: reply } = await client
      .send<{ result?: { tools: unknown[] } }>({ path: "/mcp?tools=arena", body, headers })
      .catch((error: unknown) => {
        throw Reflect.get(Object(error), "status") === 403
          ? new Error("its Host is refused. Set --public-url or --allow-host")
          : error;
      });
    insist(reply?.result?.tools.length, "it lists no tools");
    return "it lists its tools";
  },

  async job({ client, operatorKey, made }) {
    if (!operatorKey && (await client.call("GET /v1/health", {})).benchmarksNeedKey)
      throw new Skipped("it needs --operator-key");
    let job: BenchmarkView = await client.call("POST /v1/benchmarks", { body: { games: 20 }, token: operatorKey });
    insist(job?.id, "no job was created");
    made.push(`/v1/benchmarks/${job.id}`);
    for (const until = Date.now() + JOB_MS; /queued|running/.test(job.status) && Date.now() < until; )
      job = await sleep(300).then(() => client.call("GET /v1/benchmarks/{id}", { id: job.id }));
    insist(job.status === "done", job.error ?? `it is still ${job.status} after ${JOB_MS / 1000} s`);
    return "20 games played";
  },
};

export async function check({ url, operatorKey }: { url: string; operatorKey?: string }): Promise<void> {
  const trial: Trial = { url, operatorKey, client: new Client({ origin: url }), made: [] };
  for (const [name, attempt] of Object.entries(CHECKS)) {
    const [verdict, detail] = await attempt(trial).then(
      (seen) => ["ok", seen],
      (error: unknown) => [error instanceof Skipped ? "skipped" : "FAILED", describeApiError(error) ?? reasonOf(error)],
    );
    if (verdict === "FAILED") process.exitCode = 1;
    console.log(printable(`${verdict.padEnd(7)} ${name.padEnd(9)} ${detail}`));
  }
  // What is not deleted expires like anything else.
  if (operatorKey)
    await Promise.allSettled(
      trial.made.map((path) => trial.client.send({ path, method: "DELETE", token: operatorKey })),
    );
}
