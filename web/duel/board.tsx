import type { VNode } from "preact";
import type { DuelView } from "../../contract/duel/schemas.js";
import type { LiveOf } from "../data/live.js";
import { saveGame } from "../data/saved.js";
import { ClockToCome } from "../match/clock.js";
import type { BoardProps } from "../match/page.js";
import { nameOf } from "../match/seats.js";
import { t as noel } from "../noel/messages.js";
import { GuessingGrid } from "../noel/player-guesses.js";
import { Button, ConfirmButton } from "../ui/controls.js";
import { navigate } from "../ui/navigation.js";
import { ShareMessage } from "../ui/share.js";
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

/** For a player who has finished, while the other has no clock to end the wait. */
function EndlessWait({ view, seat }: { view: DuelView; seat: number }): VNode {
  function leave(): void {
    saveGame("duel", view.series, { hidden: { game: view.id, stage: "waiting" } });
    navigate("/");
  }
  return (
    <div class="card stack centred">
      <p>{t.noLimit(nameOf(view, seat))}</p>
      <ShareMessage look="primary" label={t.remind(nameOf(view, seat))} text={t.reminder} link={view.watchLink} />
      <Button look="quiet" onPress={leave}>
        {t.leave}
      </Button>
    </div>
  );
}

export function Board({ game, view }: BoardProps<LiveOf<"duel">, DuelView>): VNode | null {
  if (view.status === "finished") return null;
  const { you } = view;
  const own = you === null ? undefined : view.grids[you];
  const isOpen = own?.state === "open";
  const idle = view.grids.findIndex(({ state, deadline }) => state === "open" && !deadline);
  // The other seat's guesses raise the version, and must not make this seat's stale.
  const options = { evenIfStale: true };
  return (
    <>
      <Rivals view={view} />
      {own && !isOpen && idle >= 0 && view.status === "playing" && <EndlessWait view={view} seat={idle} />}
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
