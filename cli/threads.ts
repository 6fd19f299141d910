import type { MessagePort } from "node:worker_threads";
import { Piscina } from "piscina";
import { range } from "../core/numbers.js";

/** The build puts each thread's entry beside the command's own files, under this name. */
const threadOptions = (name: "bench-thread" | "server-thread"): { filename: string; execArgv: string[] } => ({
  filename: new URL(`./${name}.js`, import.meta.url).href,
  // This makes Piscina import the file. Node aborts the whole process if a thread is stopped while it requires a module.
  execArgv: ["--no-experimental-require-module"],
});

export const BENCH_THREAD = threadOptions("bench-thread");

export const SERVER_THREAD = {
  ...threadOptions("server-thread"),
  idleTimeout: 60_000,
  // A thread that waits for work in Atomics cannot write out its log or tend its sockets.
  atomics: "disabled",
  // V8 sizes a heap by the machine, and collects late when it may. What a thread keeps is far below these.
  resourceLimits: { maxYoungGenerationSizeMb: 36, maxOldGenerationSizeMb: 256 },
} as const;

/**
 * The order in which a thread, from 0, tries a job's shards, passing over those already taken. Neighbouring shards
 * share searches, so it plays a stretch of its own, then the others' from the far end.
 */
export function shardPreference(shards: number, threads: number, thread: number): number[] {
  const from = Math.floor((thread * shards) / threads);
  const to = Math.floor(((thread + 1) * shards) / threads);
  return [...range(from, to), ...range(0, from).reverse(), ...range(to, shards).reverse()];
}

/** Threads that share out shards, for a command and for a server. Each has its own backlog, so work keeps its order. */
export class ShardThreads<Work, Result> {
  private readonly stations: { readonly thread: Piscina<Work, Result>; backlog: Promise<unknown> }[];
  private isClosed = false;

  constructor(
    threads: number,
    options: ConstructorParameters<typeof Piscina>[0],
    onMessage: (port: MessagePort) => void = () => undefined,
  ) {
    // Pools of one, so that this class chooses which thread gets a shard, and a thread that dies is replaced.
    this.stations = range(0, threads).map(() => ({
      thread: new Piscina({ ...options, minThreads: 0, maxThreads: 1 }).on("message", onMessage),
      backlog: Promise.resolve(),
    }));
  }

  /** `settle` is given each shard's result as it is taken up, and must deal with its failure. */
  async share(shards: readonly Work[], settle: (result: Promise<Result>, shard: Work) => Promise<void>): Promise<void> {
    const untaken = new Set(shards.keys());
    const backlogs = this.stations.map((station, place) => {
      station.backlog = station.backlog.then(async () => {
        for (const index of shardPreference(shards.length, this.stations.length, place))
          if (!this.isClosed && untaken.delete(index)) await settle(station.thread.run(shards[index]), shards[index]);
      });
      return station.backlog;
    });
    await Promise.all(backlogs);
  }

  /** Shards under way are dropped. */
  async close(): Promise<void> {
    this.isClosed = true;
    await Promise.all(this.stations.map(({ thread }) => thread.destroy()));
  }
}
