import type { VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { MatchView } from "../../contract/match/schemas.js";
import { msUntil } from "../data/api.js";
import { formatDuration } from "../language.js";
import { matchTexts as t } from "./messages.js";
import type { MatchPage } from "./page.js";
import { nameOf } from "./seats.js";

interface ClockProps {
  readonly name: string;
  readonly deadline: string;
  readonly turnSeconds: number;
}

function Clock({ name, deadline, turnSeconds }: ClockProps): VNode {
  const [, setTick] = useState(0);
  useEffect(() => {
    const timer = setInterval(() => setTick(Date.now()), 1000);
    return () => clearInterval(timer);
  }, []);
  const seconds = Math.min(turnSeconds, Math.max(0, Math.ceil(msUntil(deadline) / 1000)));
  return (
    <p role="timer" class={`clock ${seconds <= 10 ? "urgent" : ""}`}>
      {t.timeLeft(name, formatDuration(seconds, 2))}
    </p>
  );
}

/** Every clock that is running. */
export const Clocks = ({ page, view }: { page: MatchPage; view: MatchView }): VNode => (
  <>
    {page
      .deadlines(view)
      .map(
        (deadline, seat) =>
          deadline &&
          view.turnSeconds && (
            <Clock key={seat} name={nameOf(view, seat)} deadline={deadline} turnSeconds={view.turnSeconds} />
          ),
      )}
  </>
);

/** Says when the clock of a timed game will start. `otherwise` is the game's own rule, for a clock that is not strict. */
export function ClockToCome({ view, otherwise }: { view: MatchView; otherwise: string }): VNode | null {
  const { turnSeconds, strictClock, undecided, status } = view;
  if (!turnSeconds || status === "finished") return null;
  const strictly = undecided === null ? t.clockStarts.seated : t.clockStarts.agreed(nameOf(view, undecided));
  return <p class="muted centred">{strictClock ? strictly : otherwise}</p>;
}
