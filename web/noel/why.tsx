import type { VNode } from "preact";
import { useMemo } from "preact/hooks";
import { requestTo } from "../../client/client.js";
import type { NoelView } from "../../contract/noel/schemas.js";
import { type AnswerCount, classesOf, fittingCodes } from "../../core/noel/classes.js";
import { DEFAULT_SIZE } from "../../core/noel/code.js";
import { sumOf } from "../../core/numbers.js";
import { useRead } from "../data/queries.js";
import { formatNumber } from "../language.js";
import { SplitChart } from "./split-chart.js";
import { why } from "./why-messages.js";

type Choice = NonNullable<NoelView["pending"]>;

/** Mean guesses over every code of the usual size, with the book and with one answer's look ahead alone. */
const USUAL_MEANS = { best: 6.23, entropy: 6.41 };

function bitsOf(classes: AnswerCount[]): string {
  const codes = sumOf(classes, (each) => each.codes);
  return formatNumber(
    sumOf(classes, (each) => (each.codes / codes) * Math.log2(codes / each.codes)),
    2,
  );
}

function reasonFor(
  { solver, turns }: NoelView,
  row: number,
  { guess, source, possible, outdated }: Choice,
  classes: AnswerCount[],
): string[] {
  const codes = sumOf(classes, (each) => each.codes);
  if (outdated) return [why.corrected];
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
    bits: bitsOf(classes),
  });
  return [
    ...(rule === "entropy" ? [...(solver === "best" ? [why.offBook] : []), sentence, why.bit] : [sentence]),
    ...(possible ? [] : [why.probe]),
  ];
}

interface LookAheadProps {
  readonly view: NoelView;
  readonly row: number;
  readonly guess: string;
  splitOf(guess: string): AnswerCount[];
}

/** The book's guess beside that of a solver that looks only one answer ahead. */
function LookAhead({ view, row, guess, splitOf }: LookAheadProps): VNode {
  const turns = view.turns.slice(0, row - 1).map(({ guess, tooSmall, tooLarge }) => ({ guess, tooSmall, tooLarge }));
  const body = { solver: "entropy" as const, length: view.length, base: view.base, turns };
  const greedy = useRead(requestTo("POST /v1/noel/solve", { body })).view?.pending?.guess;
  const [own, theirs] = useMemo(
    () => (greedy ? [guess, greedy].map((each) => bitsOf(splitOf(each))) : []),
    [guess, greedy, splitOf],
  );
  const isUsualSize = view.length === DEFAULT_SIZE.length && view.base === DEFAULT_SIZE.base;
  return (
    <p class="look-ahead">
      {greedy &&
        (greedy === guess
          ? why.ahead.same
          : own === theirs
            ? why.ahead.level(greedy, own)
            : why.ahead.trade(greedy, theirs, guess, own))}{" "}
      {greedy && greedy !== guess && why.bit}{" "}
      {isUsualSize && why.ahead.gain(formatNumber(USUAL_MEANS.entropy, 2), formatNumber(USUAL_MEANS.best, 2))}
    </p>
  );
}

/** Why a solver made the guess of a row, which may be the pending one, and how that guess splits the codes. */
export function Why({ view, row }: { view: NoelView; row: number }): VNode {
  const turn = view.turns.at(row - 1);
  const choice = (turn ?? view.pending) as Choice;
  const splitOf = useMemo(() => {
    const codes = fittingCodes(view, view.turns.slice(0, row - 1));
    return (guess: string): AnswerCount[] => classesOf(guess, codes);
  }, [view, row]);
  const classes = useMemo(() => splitOf(choice.guess), [splitOf, choice]);

  return (
    <div class="split">
      <p class="reason">{reasonFor(view, row, choice, classes).join(" ")}</p>
      {choice.source === "book" && !choice.outdated && classes.length > 1 && (
        <LookAhead view={view} row={row} guess={choice.guess} splitOf={splitOf} />
      )}
      <SplitChart guess={choice.guess} classes={classes} given={turn} />
    </div>
  );
}
