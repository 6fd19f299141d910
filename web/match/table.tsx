import type { VNode } from "preact";
import { useEffect } from "preact/hooks";
import type { MatchView } from "../../contract/match/schemas.js";
import { Notifications } from "../push/notifications.js";
import { Button, ConfirmButton, Fold, Notice, Rules } from "../ui/controls.js";
import { common } from "../ui/messages.js";
import { navigate } from "../ui/navigation.js";
import { Headline, SyncNotice } from "../ui/screen.js";
import { KeepYourLink } from "../ui/share.js";
import { Clocks } from "./clock.js";
import { guestLinkOf, Invitation, Links } from "./links.js";
import { matchTexts as t } from "./messages.js";
import { addressOf, type LiveMatch, type MatchPage } from "./page.js";
import { PreviousGame, Rematch } from "./rematch.js";
import { isBetweenFriends, isCalledOff, nameOf, ownSeats, Seats, standing } from "./seats.js";

function headline(page: MatchPage, view: MatchView, own: number[]): { title: string; tab?: string } {
  if (own.length !== 1 || !page.awaited(view).includes(own[0])) return { title: standing(page, view) };
  return { title: page.prompt?.(view, own[0]) ?? t.yourTurn(nameOf(view, own[0])), tab: `● ${common.yourTurn}` };
}

interface TableProps {
  readonly page: MatchPage;
  readonly game: LiveMatch;
  readonly view: MatchView;
  readonly notice?: string;
}

/** A match, as a player or a watcher sees it. */
export function Table({ page, game, view, notice }: TableProps): VNode {
  const { status, you } = view;
  const own = ownSeats(view);
  const isHosting = you !== null && status === "waiting";
  const isAwaited = own.some((seat) => page.awaited(view).includes(seat));
  const hasPlayed = own.some((seat) => page.hasPlayed(view, seat));
  const isNewGuest = you === view.invitation?.seat && status === "playing" && !hasPlayed && !view.rematchOf;
  const offersOwnLink = isNewGuest && view.invitation?.spent;
  // A grid that takes the focus would scroll these out of view.
  useEffect(() => void ((notice || offersOwnLink) && scrollTo(0, 0)), [notice, offersOwnLink]);

  // The friend may be looking at the invitation, for its QR code. So it has a screen to itself once there is anything to hide.
  const hiddenLink = page.showsSecrets?.(view) ? guestLinkOf(view) : undefined;
  const guestLink = hiddenLink ? undefined : guestLinkOf(view);
  const { tokens, player, isSharedDevice } = game.saved;
  const holdsOtherSeat = !isSharedDevice && tokens.some((token) => token !== player);
  const invite = hiddenLink && (
    <Button look={isHosting ? "primary" : "quiet"} onPress={() => navigate(addressOf("invitation"))}>
      {t.sendInvitation}
    </Button>
  );
  const invitation = isHosting && guestLink && (
    <div class="card">
      <Invitation page={page} view={view} link={guestLink} />
    </div>
  );

  return (
    <div class="column">
      <Headline
        kicker={page.title}
        {...headline(page, view, own)}
        isOutcome={status === "finished" || (page.showsSecrets?.(view) && !isAwaited)}
      >
        {page.news(view)}
      </Headline>
      <SyncNotice game={game}>
        <Clocks page={page} view={view} />
        {isHosting && invite}
      </SyncNotice>
      <Notice text={notice} />
      {holdsOtherSeat && (
        <Button onPress={() => navigate(addressOf("players"))}>
          {you === null ? t.who.takeSeat : t.who.change(nameOf(view, you))}
        </Button>
      )}
      {isHosting && !guestLink && !hiddenLink && <p class="notice calm">{t.invitationElsewhere}</p>}
      {view.rematchOf && <PreviousGame page={page} view={view} id={view.rematchOf} />}
      {invitation}
      <KeepYourLink saved={game.saved} link={`${view.watchLink}#${game.tokenOf()}`} isNew={offersOwnLink} />
      <Seats page={page} view={view} />
      <page.Board game={game} view={view} guestLink={guestLink} />
      {you === null && <p class="muted centred">{common.watching}</p>}
      {you === null && !view.rematch && !holdsOtherSeat && (
        <small class="muted centred">
          {t.lostSeat} {view.invitation?.spent === false && t.orInvitation}
        </small>
      )}
      {isHosting && <ConfirmButton label={t.callOff} isBusy={game.isBusy} onPress={() => game.act("cancel", {})} />}
      {status === "finished" && <Rematch game={game} view={view} />}
      {you !== null && isBetweenFriends(view) && (
        <Notifications view={view} hasMoved={hasPlayed && status !== "finished"} />
      )}
      {status === "finished" && !isCalledOff(view) && <page.Review view={view} />}
      {status === "playing" && invite}
      <div>
        <Fold title={common.rules}>
          <Rules rules={view.rules} />
        </Fold>
        <Links page={page} game={game} view={view} guestLink={guestLink} />
      </div>
    </div>
  );
}
