import type { VNode } from "preact";
import type { MatchView } from "../../contract/match/schemas.js";
import { OWN } from "../data/claim.js";
import { saveSeat } from "../data/saved.js";
import { Button, Fold } from "../ui/controls.js";
import { common } from "../ui/messages.js";
import { navigate } from "../ui/navigation.js";
import { ShareLink } from "../ui/share.js";
import { matchTexts as t } from "./messages.js";
import { kindOf, type LiveMatch, type MatchPage, savedOf } from "./page.js";
import { nameOf, ownSeats } from "./seats.js";

/** The invitation, if this browser is the host's and that still opens the guest's seat. */
export function guestLinkOf(view: MatchView): string | undefined {
  const { invitation, tokens } = savedOf(view);
  return invitation && invitation !== tokens[0] && !view.invitation?.spent
    ? `${view.watchLink}#${invitation}`
    : undefined;
}

export const ownLinkOf = ({ watchLink, invitation }: MatchView, seat: number | null, token?: string): string =>
  `${watchLink}#${token}${seat === invitation?.seat && !invitation.spent ? OWN : ""}`;

export function Invitation({ page, view, link }: { page: MatchPage; view: MatchView; link: string }): VNode {
  const isExclusive = view.players.some((player) => "exclusive" in player);
  return (
    <ShareLink
      about={common.share[isExclusive ? "exclusiveInvitation" : "invitation"]}
      link={link}
      text={page.inviteText(view)}
      isTextCopied={page.showsSecrets?.(view)}
    />
  );
}

/** For a host who has opened the invitation, and does mean to play both seats. */
export function TakeGuestSeat({ view }: { view: MatchView }): VNode | null {
  const { invitation, tokens } = savedOf(view);
  if (!invitation || tokens.length > 1) return null;
  const takeSeat = (): void => {
    saveSeat(kindOf(view), view.series, { tokens: [...tokens, invitation] });
    navigate(location.pathname, "replaceState");
  };
  return <Button onPress={takeSeat}>{t.playBoth}</Button>;
}

interface LinksProps {
  readonly page: MatchPage;
  readonly game: LiveMatch;
  readonly view: MatchView;
  readonly guestLink?: string;
}

export function Links({ page, game, view, guestLink }: LinksProps): VNode {
  const [{ invitation, former }, own] = [game.saved, ownSeats(view)];
  const [title, note] = common.share.own;
  return (
    <Fold title={common.share.links}>
      {own.map((seat) => (
        <ShareLink
          key={seat}
          about={[own.length > 1 ? `${title}, ${nameOf(view, seat)}` : title, note]}
          link={ownLinkOf(view, seat, game.tokenOf(seat !== view.you))}
        />
      ))}
      {guestLink && view.status !== "waiting" && <Invitation page={page} view={view} link={guestLink} />}
      {invitation && view.invitation?.spent && <p class="muted">{t.invitationSpent}</p>}
      <ShareLink about={common.share.watch} link={view.watchLink} />
      {former && own.length === 1 && (
        <Button onPress={() => navigate(`${location.pathname}#${former}${OWN}`, "replaceState")}>
          {t.playAs(nameOf(view, 1 - own[0]))}
        </Button>
      )}
    </Fold>
  );
}
