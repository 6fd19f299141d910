import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { listen, shutDown } from "../cli/serve/http/listen.js";
import { marblesNoel, scratchFolder } from "../test/support/command.js";
import { inTurns, Report, timeAsync } from "./measure.js";

const TURNS = 20;

/** Plays a run whose games all take 20 turns. Gives the time to resume it from just before its result. */
async function resumption(url: string, games: number): Promise<() => Promise<number>> {
  const out = join(scratchFolder(), "run.jsonl");
  async function play(): Promise<void> {
    const { stdout } = await marblesNoel(
      ...`arena --url ${url} --model m --seed 1 --games ${games} --json --out`.split(" "),
      out,
    );
    assert.equal(JSON.parse(stdout).usage.replies, games * TURNS);
  }
  await play();
  const unfinished = readFileSync(out, "utf8").replace(/^\{"type":"result".*\n/m, "");
  return () => {
    writeFileSync(out, unfinished);
    return timeAsync(play);
  };
}

export async function benchArena(): Promise<void> {
  const report = new Report("The arena");
  const model = createServer((_, response) => response.end('{"choices": [{"message": {"content": "GUESS: 00000"}}]}'));
  const url = await listen(model);
  const [long, short] = await inTurns(1, await resumption(url, 500), await resumption(url, 50));
  report.compare(`Resuming 500 games of ${TURNS} turns, against 50`, long, short, { atMost: 15 });
  await shutDown(model);
  report.print();
}
