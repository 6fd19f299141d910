import type { VNode } from "preact";
import { useMemo } from "preact/hooks";
import { requestTo } from "../../client/client.js";
import type { ReplyOf } from "../../client/types.js";
import type { NoelView } from "../../contract/noel/schemas.js";
import type { AnswerCount } from "../../core/noel/classes.js";
import { classesOf, fittingCodes } from "../../core/noel/classes.js";
import { DEFAULT_SIZE } from "../../core/noel/code.js";
import { sumOf } from "../../core/numbers.js";
import type { Read } from "../data/queries.js";
import { useRead } from "../data/queries.js";
import { formatNumber } from "../language.js";
import { ReadNotice } from "../ui/screen.js";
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
    bits: bitsOf(classes),
  });
  return [
    ...(rule === "entropy" ? [...(solver === "best" ? [why.offBook] : []), sentence, why.bit] : [sentence]),
    ...(possible ? [] : [why.probe]),
  ];
}

/** What a solver would guess in a row, after the rows before it as they now stand. With no solver, nothing is asked. */
function useChoice(
  { turns, seed, length, base }: NoelView,
  row: number,
  solver: NoelView["solver"] | false,
): Read<ReplyOf<"POST /v1/noel/solve">> {
  const earlier = turns.slice(0, row - 1).map(({ guess, tooSmall, tooLarge }) => ({ guess, tooSmall, tooLarge }));
  return useRead(
    solver ? requestTo("POST /v1/noel/solve", { body: { solver, seed, length, base, turns: earlier } }) : undefined,
  );
}

interface LookAheadProps {
  readonly view: NoelView;
  readonly row: number;
  readonly guess: string;
  splitOf(guess: string): AnswerCount[];
}

/** The book's guess beside that of a solver that looks only one answer ahead. */
function LookAhead({ view, row, guess, splitOf }: LookAheadProps): VNode {
  const greedy = useChoice(view, row, "entropy").view?.pending?.guess;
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

  // A correction leaves later guesses as they were, and an undo can make one of those the pending guess again. Only a
  // game with more versions than answers can have had either.
  const mayDiffer = view.mode === "computer-guesses" && view.version > view.turns.length + 1 && row > 1;
  const { view: now, failure } = useChoice(view, row, mayDiffer && view.solver);
  const chosen = mayDiffer ? now?.pending : choice;
  const stillChosen = chosen?.guess === choice.guess ? chosen : undefined;
  return (
    <div class="split">
      <p class="reason">{stillChosen ? reasonFor(view, row, stillChosen, classes).join(" ") : now && why.corrected}</p>
      <ReadNotice failure={failure} />
      {stillChosen?.source === "book" && classes.length > 1 && (
        <LookAhead view={view} row={row} guess={choice.guess} splitOf={splitOf} />
      )}
      <SplitChart guess={choice.guess} classes={classes} given={turn} />
    </div>
  );
}
