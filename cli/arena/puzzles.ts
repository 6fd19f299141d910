import { newRun, runOf } from "../../contract/arena/input.js";
import { validate } from "../../contract/validate.js";
import { givenOf, secretOf } from "../../core/arena/run.js";
import { range } from "../../core/numbers.js";
import { BUILT_IN_TEMPLATE, fill } from "./prompt.js";

/** Prints the puzzles of a deduction run, with the prompt that `arena` would send, for other harnesses. */
export function puzzles(flags: Partial<Record<"games" | "seed" | "length" | "base", string>>): void {
  const run = runOf(validate(newRun, { ...flags, task: "deduce" }), "");
  for (const game of range(1, run.games + 1)) {
    const given = givenOf(run, game);
    const prompt = fill(BUILT_IN_TEMPLATE, run, { given, turns: [] });
    console.log(JSON.stringify({ game, given, prompt, secret: secretOf(run, game) }));
  }
}
