import { writeSync } from "node:fs";
import { type Debugger, Session } from "node:inspector";
import { setTimeout as sleep } from "node:timers/promises";
import { workerData } from "node:worker_threads";
import { failureLine } from "../protocols.js";
import { isUsersCode, placeIn } from "./module-place.js";

// A thread that ends a module which takes too long, by its processor time, so that a busy machine changes no mark.

/** From the host: a count that is odd while the module is at work, and then 1 once it has loaded. */
const calls: Int32Array = workerData;

const TICK_SECONDS = 0.1;
/** A process that gets less processor time than this in a tick is waiting for something. */
const IDLE_SECONDS = 0.002;
const STEPS_FOLLOWED = 100;
const MOST_STEPPING_MS = 5000;

function processorSeconds(): number {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1e6;
}

/** Steps through the module for a while, and gives the first line of its outermost part. That is the same at every try. */
async function placeOfLoop(): Promise<string> {
  const session = new Session();
  const urls = new Map<string, string>();
  const seen: { depth: number; line: number; url: string }[] = [];
  session.connectToMainThread();
  session.on("Debugger.scriptParsed", ({ params }) => urls.set(params.scriptId, params.url));
  const urlOf = ({ location }: Debugger.CallFrame): string => urls.get(location.scriptId) ?? "";
  const stepped = new Promise<void>((done) =>
    session.on("Debugger.paused", ({ params }) => {
      const own = params.callFrames.filter((frame) => urlOf(frame) && isUsersCode(urlOf(frame)));
      if (own.length > 0) seen.push({ depth: own.length, line: own[0].location.lineNumber + 1, url: urlOf(own[0]) });
      if (seen.length < STEPS_FOLLOWED) session.post("Debugger.stepOver");
      else done();
    }),
  );
  session.post("Debugger.enable");
  session.post("Debugger.pause");
  await Promise.race([stepped, sleep(MOST_STEPPING_MS)]);
  const [first] = seen.sort((a, b) => a.depth - b.depth || a.line - b.line);
  return first ? placeIn(`${first.url}:${first.line}`) : "";
}

/** Gives the reason, once a call has gone on too long. */
async function watch(): Promise<string> {
  let call = 1;
  let started = 0;
  let before = 0;
  let idle = 0;
  for (; ; await sleep(1000 * TICK_SECONDS)) {
    const now = processorSeconds();
    const current = Atomics.load(calls, 0);
    const isSameCall = current === call && current % 2 === 1;
    if (!isSameCall) started = now;
    idle = isSameCall && now - before < IDLE_SECONDS ? idle + TICK_SECONDS : 0;
    call = current;
    before = now;

    const setting = call === 1 ? "startup" : "solver";
    const limit = Number(process.env[`NOEL_${setting.toUpperCase()}_TIMEOUT`]);
    const silence = `for ${limit} s with no guess (see --${setting}-timeout)`;
    if (now - started > limit) return `computed ${silence}. It is slow, or in an endless loop${await placeOfLoop()}`;
    if (idle > limit) return `waited ${silence}. It sleeps, or something that it waits for does not come`;
  }
}

const reason = await watch();
const hasLoaded = Atomics.load(calls, 1) === 1;
writeSync(1, failureLine(hasLoaded ? "timeout" : "load", reason));
process.kill(process.pid, "SIGKILL");
