import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { Readable } from "node:stream";
import { listen, shutDown } from "../cli/serve/http/listen.js";
import { MAIN, run, scratchFolder } from "../test/support/command.js";
import { builtRelease } from "../test/support/release.js";
import { inTurns, Report, timeAsync } from "./measure.js";

const TURNS = 20;

/** Plays a run whose games all take 20 turns. Gives the time to resume it from just before its result. */
async function resumption(main: string, url: string, games: number): Promise<() => Promise<number>> {
  const out = join(scratchFolder(), "run.jsonl");
  async function play(): Promise<void> {
    const { stdout } = await run(process.execPath, [
      main,
      ...`arena --url ${url} --model m --seed 1 --games ${games} --json --out`.split(" "),
      out,
    ]);
    assert.equal(JSON.parse(stdout).usage.replies, games * TURNS);
  }
  await play();
  const unfinished = readFileSync(out, "utf8").replace(/^\{"type":"result".*\n/m, "");
  return () => {
    writeFileSync(out, unfinished);
    return timeAsync(play);
  };
}

const REPORT_MEMORY = 'data:text/javascript,process.on("exit",()=>console.error(process.resourceUsage().maxRSS))';

/** The command's peak memory in MB while one reply comes, a letter of thinking in each event of 1 KB. */
async function peakWhileStreaming(megabytes: number): Promise<number> {
  const event = (delta: object, finish_reason?: string): string =>
    `data: ${JSON.stringify({ id: "x".repeat(900), choices: [{ delta, finish_reason }] })}\n\n`;
  const events = [
    ...Array(megabytes).fill(event({ reasoning: "m" }).repeat(1000)),
    event({ content: "GUESS: 00000" }, "stop"),
  ];
  const model = createServer((_, response) => Readable.from(events).pipe(response));
  const flags = `arena --url ${await listen(model)} --model m --games 1 --max-guesses 1 --stream --json --out`.split(
    " ",
  );
  const { code, stderr } = await run(process.execPath, [
    "--import",
    REPORT_MEMORY,
    MAIN,
    ...flags,
    join(scratchFolder(), "run.jsonl"),
  ]);
  await shutDown(model);
  assert.equal(code, 0, stderr);
  return Number(stderr) / 1024;
}

export async function benchArena(): Promise<void> {
  const report = new Report("The arena");
  const model = createServer((_, response) => response.end('{"choices": [{"message": {"content": "GUESS: 00000"}}]}'));
  const url = await listen(model);
  const [ours, theirs] = await inTurns(
    1,
    await resumption(MAIN, url, 500),
    await resumption(builtRelease("1.2.0"), url, 500),
  );
  report.compare(`Resuming 500 games of ${TURNS} turns, against release 1.2.0`, ours, theirs, { atMost: 0.25 });
  await shutDown(model);

  const short = await peakWhileStreaming(100);
  const long = await peakWhileStreaming(1000);
  report.limit(`Peak memory for a stream of 1,000 MB, against 100 MB (${short.toFixed(0)} MB)`, long / short, "×", {
    atMost: 1.25,
  });
  report.print();
}
