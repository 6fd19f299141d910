import type { VNode } from "preact";
import { useMemo } from "preact/hooks";
import { requestTo } from "../../client/client.js";
import type { NoelView } from "../../contract/noel/schemas.js";
import type { AnswerCount } from "../../core/noel/classes.js";
import { classesOf, fittingCodes } from "../../core/noel/classes.js";
import { sumOf } from "../../core/numbers.js";
import { useRead } from "../data/queries.js";
import { formatNumber } from "../language.js";
import { SplitChart } from "./split-chart.js";
import { why } from "./why-messages.js";

type Choice = NonNullable<NoelView["pending"]>;

function reasonFor(
  { solver, turns }: NoelView,
  row: number,
  { guess, source, possible }: Choice,
  classes: AnswerCount[],
): string[] {
  const codes = sumOf(classes, (each) => each.codes);
  if (source === "given" || solver === null) return [why.given];
  if (codes === 1) return [why.onlyCode];
  if (solver === "original" && row === 1) return [why.opening];
  const rule = solver !== "best" ? solver : source === "book" ? "book" : "entropy";
  const sentence = why.rules[rule]({
    guess,
    previous: turns[row - 2]?.guess ?? "",
    codes: formatNumber(codes),
    largest: formatNumber(Math.max(...classes.map((each) => each.codes))),
    answers: classes.length,
    bits: formatNumber(
      sumOf(classes, (each) => (each.codes / codes) * Math.log2(codes / each.codes)),
      2,
    ),
  });
  return [
    ...(rule === "entropy" ? [...(solver === "best" ? [why.offBook] : []), sentence, why.bit] : [sentence]),
    ...(possible ? [] : [why.probe]),
  ];
}

/**
 * Whether the solver would make this guess after the rows as they now stand, or undefined until that is known. A
 * correction leaves the later guesses as they were, and only a game with more versions than answers can have had one.
 */
function useStillChosen(
  { mode, version, turns, solver, seed, length, base }: NoelView,
  row: number,
  guess: string,
): boolean | undefined {
  const mayDiffer = mode === "computer-guesses" && version > turns.length + 1 && row > 1 && row <= turns.length;
  const earlier = turns.slice(0, row - 1).map(({ guess, tooSmall, tooLarge }) => ({ guess, tooSmall, tooLarge }));
  const body = { solver, seed, length, base, turns: earlier };
  const { view } = useRead(mayDiffer ? requestTo("POST /v1/noel/solve", { body }) : undefined);
  return mayDiffer ? view && view.pending?.guess === guess : true;
}

/** Why a solver made the guess of a row, which may be the pending one, and how that guess splits the codes. */
export function Why({ view, row }: { view: NoelView; row: number }): VNode {
  const turn = view.turns.at(row - 1);
  const choice = (turn ?? view.pending) as Choice;
  const classes = useMemo(
    () => classesOf(choice.guess, fittingCodes(view, view.turns.slice(0, row - 1))),
    [view, row, choice],
  );
  const isStillChosen = useStillChosen(view, row, choice.guess);
  return (
    <div class="split">
      <p class="reason">
        {isStillChosen ? reasonFor(view, row, choice, classes).join(" ") : isStillChosen === false && why.corrected}
      </p>
      <SplitChart guess={choice.guess} classes={classes} given={turn} />
    </div>
  );
}
