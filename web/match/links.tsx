import type { VNode } from "preact";
import type { MatchView } from "../../contract/match/schemas.js";
import { Fold } from "../ui/controls.js";
import { common } from "../ui/messages.js";
import { ShareLink } from "../ui/share.js";
import { matchTexts as t } from "./messages.js";
import { type LiveMatch, type MatchPage, savedOf } from "./page.js";
import { nameOf, ownSeats } from "./seats.js";

/** The invitation, if this browser is the host's and that still opens the guest's seat. */
export function guestLinkOf(view: MatchView): string | undefined {
  const { invitation, player } = savedOf(view);
  return invitation && player && invitation !== player && !view.invitation?.spent
    ? `${view.watchLink}#${invitation}`
    : undefined;
}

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

interface LinksProps {
  readonly page: MatchPage;
  readonly game: LiveMatch;
  readonly view: MatchView;
  readonly guestLink?: string;
}

export function Links({ page, game, view, guestLink }: LinksProps): VNode {
  const own = ownSeats(view);
  const [title, note] = common.share.own;
  return (
    <Fold title={common.share.links}>
      {own.map((seat) => (
        <ShareLink
          key={seat}
          about={[own.length > 1 ? `${title}, ${nameOf(view, seat)}` : title, note]}
          link={`${view.watchLink}#${game.tokenOf(seat !== view.you)}`}
        />
      ))}
      {guestLink && view.status !== "waiting" && <Invitation page={page} view={view} link={guestLink} />}
      {game.saved.invitation && view.invitation?.spent && <p class="muted">{t.invitationSpent}</p>}
      <ShareLink about={common.share.watch} link={view.watchLink} />
    </Fold>
  );
}
