import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { MarblesView } from "../../contract/marbles/schemas.js";
import { isFlawless } from "../../core/marbles/strategy.js";
import { api } from "../data/api.js";
import type { LiveOf } from "../data/live.js";
import { requestFailure } from "../data/messages.js";
import { ClockToCome } from "../match/clock.js";
import { matchTexts } from "../match/messages.js";
import type { BoardProps } from "../match/page.js";
import { nameOf, ownSeats } from "../match/seats.js";
import { Button, ConfirmButton } from "../ui/controls.js";
import { common } from "../ui/messages.js";
import { ShareMessage } from "../ui/share.js";
import { t } from "./messages.js";
import { Pile } from "./pile.js";

interface Props {
  readonly game: LiveOf<"marbles">;
  readonly view: MarblesView;
  readonly turn: number;
  readonly guestLink?: string;
}

function losingHint(view: MarblesView, take: number): string {
  if (view.marbles === 1) return t.lastHint;
  const left = { ...view, marbles: view.marbles - take };
  return view.players.some((player) => "computer" in player && isFlawless(player.computer, left))
    ? t.lostHint
    : t.losingHint(take);
}

/** For someone who has a seat, while the game is on. */
function PlayControls({ game, view, turn, guestLink }: Props): VNode {
  const [hint, setHint] = useState<{ version: number; text: string }>();
  const isOwnTurn = ownSeats(view).includes(turn);
  const options = { asOtherSeat: isOwnTurn && turn !== view.you };
  const isAgainstComputer = view.players.some((player) => "computer" in player);

  async function askForHint(): Promise<void> {
    const text = await api.call("GET /v1/marbles/{id}/hint", { id: view.id }).then(
      ({ winning, take }) => (winning ? t.winningHint(take) : losingHint(view, take)),
      (failure) => `${t.noHint} ${requestFailure(failure)}`,
    );
    setHint({ version: view.version, text });
  }

  return (
    <>
      {isOwnTurn ? (
        <div class="takes">
          {view.legalTakes.map((take) => (
            <Button key={take} look="take" isBusy={game.isBusy} onPress={() => game.act("moves", { take }, options)}>
              {t.take(take)}
            </Button>
          ))}
        </div>
      ) : (
        <ShareMessage
          key={view.version}
          look="primary"
          label={t.nudge(nameOf(view, turn))}
          text={t.nudgeText(view.marbles)}
          link={guestLink ?? view.watchLink}
          note={guestLink ? undefined : t.plainLink(nameOf(view, turn))}
        />
      )}
      <div role="status">{hint?.version === view.version && <p class="notice calm">{hint.text}</p>}</div>
      <div class="row">
        {isAgainstComputer && (
          <Button look="quiet" onPress={askForHint}>
            {t.hint}
          </Button>
        )}
        {isAgainstComputer && view.moves.length >= 2 && (
          <Button look="quiet" isBusy={game.isBusy} onPress={() => game.act("undo", {})}>
            {common.undo}
          </Button>
        )}
      </div>
      <ConfirmButton label={matchTexts.resign} isBusy={game.isBusy} onPress={() => game.act("resign", {}, options)} />
    </>
  );
}

export function Board({ game, view, guestLink }: BoardProps<LiveOf<"marbles">, MarblesView>): VNode {
  const { turn, deadline } = view;
  return (
    <>
      <Pile view={view} />

      {!deadline && <ClockToCome view={view} otherwise={t.clockStarts} />}
      {ownSeats(view).length > 0 && turn !== null && (
        <PlayControls game={game} view={view} turn={turn} guestLink={guestLink} />
      )}
    </>
  );
}
