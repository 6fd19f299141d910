import type { VNode } from "preact";
import type { MatchView } from "../../contract/match/schemas.js";
import { saveSeat } from "../data/saved.js";
import { Button, Fold } from "../ui/controls.js";
import { common } from "../ui/messages.js";
import { navigate } from "../ui/navigation.js";
import { ShareLink } from "../ui/share.js";
import { matchTexts as t } from "./messages.js";
import type { MatchPage } from "./page.js";
import { kindOf, savedOf } from "./page.js";
import { nameOf, ownSeats } from "./seats.js";

/** The invitation, if this browser has it and it still opens the guest's seat. */
export function guestLinkOf(view: MatchView): string | undefined {
  const { invitation } = savedOf(view);
  return invitation && !view.invitation?.spent ? `${view.watchLink}#${invitation}` : undefined;
}

/** What a host sees until the guest has joined. */
export function Invitation({ page, view }: { page: MatchPage; view: MatchView }): VNode {
  const { invitation } = savedOf(view);
  if (!invitation)
    return (
      <p class="notice calm">
        {t.invitationElsewhere} {page.resigningCallsOff && t.orCallOff}
      </p>
    );
  const about =
    common.share[view.players.some((player) => "exclusive" in player) ? "exclusiveInvitation" : "invitation"];
  const text = page.inviteText(view);
  return (
    <div class="card">
      <ShareLink
        about={about}
        link={`${view.watchLink}#${invitation}`}
        text={text}
        isTextCopied={page.hasPlayed(view, ownSeats(view)[0])}
      />
    </div>
  );
}

/** For a host who has opened the invitation, and does mean to play both seats. */
export function TakeGuestSeat({ view }: { view: MatchView }): VNode | null {
  const [{ invitation }, own] = [savedOf(view), ownSeats(view)];
  if (!invitation || own.length > 1) return null;
  const takeSeat = (): void => {
    saveSeat(kindOf(view), view.id, 1 - own[0], invitation);
    navigate(location.pathname, "replaceState");
  };
  return <Button onPress={takeSeat}>{t.playBoth}</Button>;
}

export function Links({ page, view }: { page: MatchPage; view: MatchView }): VNode {
  const [{ tokens, invitation }, guestLink] = [savedOf(view), guestLinkOf(view)];
  const own = ownSeats(view);
  const [title, note] = common.share.own;
  return (
    <Fold title={common.share.links}>
      {own.map((seat) => (
        <ShareLink
          key={seat}
          about={[own.length > 1 ? `${title}, ${nameOf(view, seat)}` : title, note]}
          link={`${view.watchLink}#${tokens[seat]}`}
        />
      ))}
      {guestLink && view.status !== "waiting" && (
        <ShareLink about={common.share.invitation} link={guestLink} text={page.inviteText(view)} />
      )}
      {invitation && !guestLink && <p class="muted">{t.invitationSpent}</p>}
      <ShareLink about={common.share.watch} link={view.watchLink} />
    </Fold>
  );
}
