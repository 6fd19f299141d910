import type { VNode } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import type { NoelView } from "../../contract/noel/schemas.js";
import { readCode, type Size } from "../../core/noel/code.js";
import type { LiveOf } from "../data/live.js";
import { Button, ConfirmButton } from "../ui/controls.js";
import { Form, textsOf } from "../ui/forms.js";
import { Cell, fillCells, RowFault } from "./cells.js";
import { Grid, type GridTurn, PLACES } from "./grid.js";
import { GuessReview } from "./guess-review.js";
import { t } from "./messages.js";
import { why } from "./why-messages.js";

interface GuessingProps {
  readonly size: Size;
  readonly turns: readonly GridTurn[];
  readonly isBusy: boolean;
  /** Absent where no guess can be made. */
  onGuess?(guess: string): Promise<unknown>;
  readonly leastRows?: number;
}

/** A grid whose next row takes a guess. */
export function GuessingGrid({ size, turns, isBusy, onGuess, leastRows }: GuessingProps): VNode {
  const box = useRef<HTMLDivElement>(null);
  const [sending, setSending] = useState("");
  const [isFaulty, setIsFaulty] = useState(false);
  /** A guess was entered while the one before was on its way. It stays in its cells until its turn. */
  const [isWaiting, setIsWaiting] = useState(false);
  const isSending = isBusy || sending !== "";
  useEffect(() => {
    if (!isWaiting || isSending) return;
    setIsWaiting(false);
    box.current?.querySelector("form")?.requestSubmit();
  }, [isWaiting, isSending]);
  useEffect(() => {
    if (turns.length > 0) box.current?.querySelector(".current:focus-within")?.scrollIntoView({ block: "nearest" });
  }, [turns.length]);

  /** The cells are free for the next guess at once, and get this one back if it is not played. */
  async function send(data: FormData): Promise<void> {
    const guess = textsOf(data, "cell").join("");
    const isCode = "code" in readCode(guess, size);
    // A second Enter finds the cells empty, which is no fault.
    setIsFaulty(!isCode && !(isSending && guess === ""));
    if (!isCode) return;
    if (isSending) return setIsWaiting(true);
    setSending(guess);
    fillCells(box.current, "");
    const wasPlayed = await onGuess?.(guess);
    if (!wasPlayed) setIsWaiting(false);
    setSending("");
    if (!wasPlayed && !box.current?.querySelector("input:valid")) fillCells(box.current, guess);
  }

  const cells = (
    <>
      {[...PLACES.slice(0, size.length)].map((place, i) => (
        <td key={place}>
          <Cell label={t.digit(place)} isFirst={i === 0} submitsOnEnter placeholder={sending[i]} />
        </td>
      ))}
      <td colSpan={4} class="guess">
        <Button look="primary" isBusy={isBusy}>
          {t.guess}
        </Button>
      </td>
    </>
  );
  const note = isFaulty && <RowFault text={t.codeRule(size.length, size.base - 1)} />;
  return (
    <div ref={box} class="stack">
      <Form onSubmit={send} onInput={() => setIsWaiting(false)} noValidate>
        <Grid
          label={t.title}
          size={size}
          turns={turns}
          measure="bits"
          current={onGuess && { turn: turns.length + 1, cells, note }}
          leastRows={leastRows}
        />
      </Form>
      <small class="muted centred">{why.bit}</small>
    </div>
  );
}

export function PlayerGuesses({ game, view }: { game: LiveOf<"noel">; view: NoelView }): VNode {
  const isOver = view.status !== "playing";
  const canGuess = !isOver && view.you !== null;
  return (
    <>
      <GuessingGrid
        size={view}
        turns={view.turns}
        isBusy={game.isBusy}
        onGuess={canGuess ? (guess) => game.act("guesses", { guess }) : undefined}
        leastRows={isOver ? 1 : undefined}
      />
      {canGuess && <ConfirmButton label={t.giveUp} isBusy={game.isBusy} onPress={() => game.act("reveal", {})} />}
      {isOver && view.turns.length > 0 && (
        <section class="card stack">
          <h2>{t.review}</h2>
          <p class="muted">{t.reviewLead}</p>
          <GuessReview turns={view.turns} />
        </section>
      )}
    </>
  );
}
