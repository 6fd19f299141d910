import { describeSession } from "../../contract/noel/describe.js";
import { newSelfPlay } from "../../contract/noel/input.js";
import { startSelfPlay } from "../../contract/noel/start.js";
import { validate } from "../../contract/validate.js";
import type { Turn } from "../../core/noel/answer.js";
import { type Explanation, explain } from "../../core/noel/explain.js";
import { sumOf } from "../../core/numbers.js";
import { randomSeed } from "../flags.js";
import { grid } from "../grid.js";
import { bar, grouped, printable, printJson } from "../terminal.js";

function explained(
  turn: Turn,
  row: number,
  { classes, bits, largestClass, alternatives, candidates }: Explanation,
): string {
  const codes = sumOf(classes, (each) => each.codes);
  if (codes === 1) return `Guess ${row}, ${turn.guess}: only ${candidates?.[0]} was left.`;
  const bars = classes.map(({ tooSmall, tooLarge, codes: count }) => {
    const came = tooSmall === turn.tooSmall && tooLarge === turn.tooLarge ? "  ← the answer" : "";
    return `  ${tooSmall} too small, ${tooLarge} too large  ${bar(count, largestClass, 24)} ${grouped(count)}${came}`;
  });
  const others = alternatives.map(
    (other) => `${other.guess} (${other.bits.toFixed(2)} bits, at most ${grouped(other.largestClass)})`,
  );
  return [
    `Guess ${row}, ${turn.guess}: ${bits.toFixed(2)} bits. Of ${grouped(codes)} codes, it leaves at most ${grouped(largestClass)}.`,
    ...bars,
    ...(candidates ? [`  Codes left: ${candidates.join(" ")}`] : []),
    `  Alternatives: ${others.join(", ")}`,
  ].join("\n");
}

export function selfPlay({ json, explain: explains, ...fields }: { json?: boolean; explain?: boolean }): void {
  const view = describeSession(startSelfPlay(validate(newSelfPlay, { ...fields, timing: "cold" }), randomSeed()), "en");
  const turns = view.turns.map((turn, i) => ({
    ...turn,
    explanation: explains ? explain(view, view.turns.slice(0, i), turn.guess) : undefined,
  }));
  if (json) {
    printJson({ ...view, turns });
    return;
  }
  if (explains) console.log("Each bit of information halves the codes left, on average.\n");
  for (const [i, turn] of turns.entries())
    if (turn.explanation) console.log(`${explained(turn, i + 1, turn.explanation)}\n`);
  console.log(grid(view, "en"));
  console.log(
    `${view.message} Solver ${view.solver}, ${view.searchMs.toFixed(3)} ms of search, seed ${printable(view.seed ?? "")}`,
  );
}
