import { createServer } from "node:http";
import { setTimeout as sleep } from "node:timers/promises";
import { listen, shutDown } from "../cli/serve/http/listen.js";
import { Client } from "../client/client.js";
import type { MarblesView } from "../contract/marbles/schemas.js";
import { chance } from "../core/chance.js";
import { range } from "../core/numbers.js";
import { burstFor, DEFAULT_REQUESTS_PER_SECOND } from "../infra/throttle.js";
import { DEFAULT_ALLOWANCES } from "../lambdas/engine/access/price.js";
import { BROWSER_KEYS } from "../test/support/browser-keys.js";
import { startServer } from "../test/support/command.js";
import { soonestInMatch, waitAfter } from "../web/data/pace.js";
import { median, Report } from "./measure.js";

const PAIRS = 15;
const SECONDS = 150;
/** All open the page within this time. */
const ARRIVING_MS = 10_000;
const THINKING_MS = { least: 1000, most: 5000 };

/** Stands in for the gateway's throttle, which is a token bucket. */
class Gateway {
  requests = 0;
  refusals = 0;
  readonly burst = burstFor(DEFAULT_REQUESTS_PER_SECOND);
  fewestTokens = this.burst;
  private tokens = this.burst;
  private filledAt = Date.now();

  readonly fetch = async (url: string, init?: RequestInit): Promise<Response> => {
    this.requests++;
    this.tokens = Math.min(
      this.burst,
      this.tokens + ((Date.now() - this.filledAt) * DEFAULT_REQUESTS_PER_SECOND) / 1000,
    );
    this.filledAt = Date.now();
    const isThrottled = this.tokens < 1;
    if (!isThrottled) this.fewestTokens = Math.min(this.fewestTokens, --this.tokens);
    const response = isThrottled
      ? Response.json({ message: "Too Many Requests" }, { status: 429 })
      : await fetch(url, init);
    if (response.status === 429) this.refusals++;
    return response;
  };
}

interface Lesson {
  readonly origin: string;
  readonly pushOrigin: string;
  readonly gateway: Gateway;
  readonly api: Client;
  readonly endsAt: number;
  /** By game, when each acknowledged move was made. */
  readonly moves: Map<string, number[]>;
  /** From a move until the other player's page shows it. */
  readonly delays: number[];
  random(bound: number): number;
}

async function loadPage({ origin, gateway, random }: Lesson): Promise<void> {
  await sleep(random(ARRIVING_MS));
  const page = await (await gateway.fetch(origin)).text();
  const paths = [...page.matchAll(/(?:src|href)="(\/[^"]+)"/g)].map(([, path]) => path);
  for (const path of [...paths, "/service-worker.js", "/v1/push/key"])
    await (await gateway.fetch(origin + path)).arrayBuffer();
}

/** One pupil, who polls as the page does, and plays game after game against the same friend. */
async function play(lesson: Lesson, id: string, token: string): Promise<void> {
  const { api, moves, random } = lesson;
  const read = (): Promise<MarblesView> => api.call("GET /v1/marbles/{id}", { id, token });
  let view = await read();
  await api.call("PUT /v1/marbles/{id}/subscription", {
    id,
    token,
    body: { endpoint: lesson.pushOrigin, keys: BROWSER_KEYS },
  });
  for (let changedAt = Date.now(), thinking = 0; Date.now() < lesson.endsAt; ) {
    const [{ version }, isOver, isOwnTurn] = [view, view.status === "finished", view.turn === view.you];
    thinking ||= THINKING_MS.least + random(THINKING_MS.most - THINKING_MS.least);
    const untilActing = isOver || isOwnTurn ? changedAt + thinking - Date.now() : Infinity;
    const untilPolling = waitAfter(Date.now() - changedAt, soonestInMatch(isOver, isOwnTurn));
    await sleep(Math.max(0, Math.min(untilActing, untilPolling)));
    if (untilPolling < untilActing) {
      view = await read();
      const movedAt = moves.get(id)?.[view.moves.length - 1];
      if (view.version > version && view.turn === view.you && movedAt) lesson.delays.push(Date.now() - movedAt);
    } else if (isOver) {
      return play(lesson, (await api.call("POST /v1/marbles/{id}/rematch", { id, token, body: {} })).id, token);
    } else {
      view = await api.call("POST /v1/marbles/{id}/moves", {
        id,
        token,
        body: { take: 1 + random(view.legalTakes.length) },
      });
      moves.set(id, [...(moves.get(id) ?? []), Date.now()]);
    }
    if (view.version > version) [changedAt, thinking] = [Date.now(), 0];
  }
}

async function pair(lesson: Lesson): Promise<void> {
  const body = { marbles: 30, players: [{ name: "Ana" }, { open: true }] };
  await loadPage(lesson);
  const { id, access } = await lesson.api.call("POST /v1/marbles", { body });
  async function guest(token: string): Promise<void> {
    await loadPage(lesson);
    await lesson.api.call("GET /v1/marbles/{id}", { id, token });
    await lesson.api.call("POST /v1/marbles/{id}/join", { id, token, body: { name: "Bob" } });
    await play(lesson, id, token);
  }
  await Promise.all([play(lesson, id, access[0].token), guest(access[1].token)]);
}

export async function benchClassroom(): Promise<void> {
  const pushService = createServer((request, response) =>
    request.resume().on("end", () => response.writeHead(201).end()),
  );
  const pushOrigin = await listen(pushService);
  const { caller, total } = DEFAULT_ALLOWANCES;
  const { origin, stop } = await startServer([
    "--push-origin",
    pushOrigin,
    "--caller-allowance",
    `${caller}`,
    "--total-allowance",
    `${total}`,
  ]);
  const [gateway, stream] = [new Gateway(), chance("class", "pupils")];
  let draws = 0;
  const lesson: Lesson = {
    origin,
    pushOrigin,
    gateway,
    api: new Client({
      origin,
      fetch: gateway.fetch,
      retry: (error, failures) => sleep(error.waitMs(failures), failures < 8),
    }),
    endsAt: Date.now() + 1000 * SECONDS,
    moves: new Map(),
    delays: [],
    random: (bound) => stream.below(bound, draws++),
  };
  await Promise.all(range(0, PAIRS).map(() => pair(lesson)));
  let lost = 0;
  for (const [id, made] of lesson.moves)
    lost += Math.abs(made.length - (await new Client({ origin }).call("GET /v1/marbles/{id}", { id })).moves.length);
  await Promise.all([stop(), shutDown(pushService)]);

  const report = new Report(`A class of ${2 * PAIRS} behind one address, for ${SECONDS} s`);
  report.limit("Requests a second, page loads included", gateway.requests / SECONDS, "", {
    atMost: DEFAULT_REQUESTS_PER_SECOND,
  });
  report.limit(`The most of the burst of ${gateway.burst} in use`, gateway.burst - gateway.fewestTokens, "");
  report.limit("Refusals, by the throttle or an allowance", gateway.refusals, "", { atMost: 0 });
  report.limit(`Moves lost or doubled, of ${[...lesson.moves.values()].flat().length}`, lost, "", { atMost: 0 });
  report.limit("Until the other player sees a move, at the median", median(lesson.delays), "ms");
  report.print();
}
