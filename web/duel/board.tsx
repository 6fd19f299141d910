import type { VNode } from "preact";
import type { DuelView } from "../../contract/duel/schemas.js";
import type { LiveOf } from "../data/live.js";
import { Clock, ClockToCome } from "../match/clock.js";
import type { BoardProps } from "../match/page.js";
import { nameOf } from "../match/seats.js";
import { t as noel } from "../noel/messages.js";
import { GuessingGrid } from "../noel/player-guesses.js";
import { ConfirmButton } from "../ui/controls.js";
import { t } from "./messages.js";

export function progressOf(view: DuelView, seat: number): string {
  const { state, guesses, forfeit } = view.grids[seat];
  return t.progress[forfeit ?? state](nameOf(view, seat), guesses);
}

/** How the other seats are getting on, in counts alone. */
export const Rivals = ({ view }: { view: DuelView }): VNode => (
  <div role="status" class="centred">
    {view.players.map(
      (player, seat) => seat !== view.you && !("open" in player) && <p key={seat}>{progressOf(view, seat)}</p>,
    )}
  </div>
);

export function Board({ game, view }: BoardProps<LiveOf<"duel">, DuelView>): VNode | null {
  if (view.status === "finished") return null;
  const { turnSeconds, you } = view;
  const own = you === null ? undefined : view.grids[you];
  const isOpen = own?.state === "open";
  // The other seat's guesses raise the version, and must not make this seat's stale.
  const options = { evenIfStale: true };
  return (
    <>
      <Rivals view={view} />
      {view.grids.map(
        ({ deadline }, seat) =>
          deadline &&
          turnSeconds && <Clock key={seat} name={nameOf(view, seat)} deadline={deadline} turnSeconds={turnSeconds} />,
      )}
      {isOpen && !own.deadline && <ClockToCome view={view} otherwise={t.clockStarts} />}
      {own?.turns && (
        <GuessingGrid
          size={view}
          turns={own.turns}
          isBusy={game.isBusy}
          onGuess={isOpen ? (guess) => game.act("guesses", { guess }, options) : undefined}
          leastRows={isOpen ? Math.min(8, view.maxGuesses) : 1}
        />
      )}
      {isOpen && (
        <ConfirmButton label={noel.giveUp} isBusy={game.isBusy} onPress={() => game.act("resign", {}, options)} />
      )}
    </>
  );
}
