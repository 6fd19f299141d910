import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { marblesNoel, scratchFolder } from "../test/support/command.js";
import { inTurns, Report, timeAsync } from "./measure.js";

/** From launch to exit, as someone at a terminal would time it. */
const timeOf = (flags: string) => (): Promise<number> =>
  timeAsync(async () => {
    const { code, stderr } = await marblesNoel("bench", ...flags.split(" "), "--json");
    assert.equal(code, 0, stderr);
  });

export async function benchCommands(): Promise<void> {
  const report = new Report("The command");
  const [lowest, original] = await inTurns(
    3,
    timeOf("--solvers ./examples/lowest.mjs --games all --threads 1"),
    timeOf("--solvers original --games all --threads 1"),
  );
  report.compare("examples/lowest.mjs on all secrets, against original", lowest, original, { atMost: 2 });

  const picker = join(scratchFolder(), "picker.mjs");
  writeFileSync(
    picker,
    "export default ({ candidates }) => candidates[Math.floor(Math.random() * candidates.length)];",
  );
  const [picked, random] = await inTurns(
    3,
    timeOf(`--solvers ${picker} --games 20000 --threads 1`),
    timeOf("--solvers random --games all --threads 1"),
  );
  report.compare("20,000 games of a module that picks at random, against random on all secrets", picked, random, {
    atMost: 1.5,
  });

  const lowestFunction = join(scratchFolder(), "lowest.py");
  writeFileSync(lowestFunction, "def guess(turns, candidates):\n    return candidates[0]\n");
  const [asFunction, asProgram] = await inTurns(
    1,
    timeOf(`--solvers ${lowestFunction} --protocol function --games 200`),
    timeOf("--solvers ./examples/plain.py --protocol plain --games 200"),
  );
  report.compare("200 games of a Python function, against the same solver as a plain program", asFunction, asProgram, {
    atMost: 0.25,
  });

  // Long enough that starting the threads, and compiling the code in each, is a small part of it.
  const long = "--solvers entropy --timing cold --games 3000 --threads";
  const [one, two] = await inTurns(3, timeOf(`${long} 1`), timeOf(`${long} 2`));
  report.compare("3,000 cold games of entropy: two threads, against one", two, one, { atLeast: 1.6 });
  report.print();
}
