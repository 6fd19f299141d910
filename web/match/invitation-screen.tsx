import type { VNode } from "preact";
import type { MatchView } from "../../contract/match/schemas.js";
import { Button } from "../ui/controls.js";
import { navigate } from "../ui/navigation.js";
import { Headline, SyncNotice } from "../ui/screen.js";
import { Clocks } from "./clock.js";
import { guestLinkOf, Invitation } from "./links.js";
import { matchTexts as t } from "./messages.js";
import type { LiveMatch, MatchPage } from "./page.js";
import { nameOf, standing } from "./seats.js";

function titleOf(page: MatchPage, view: MatchView): string {
  if (view.status === "waiting") return t.sendInvitation;
  return view.status === "playing" ? t.hasJoined(nameOf(view, view.invitation?.seat ?? 1)) : standing(page, view);
}

/** The friend may be looking at this screen, for its QR code. So it shows no guess, and only a tap leaves it. */
export function InvitationScreen({ page, game, view }: { page: MatchPage; game: LiveMatch; view: MatchView }): VNode {
  const link = guestLinkOf(view);
  return (
    <div class="column">
      <Headline kicker={page.title} title={titleOf(page, view)} isOutcome />
      <SyncNotice game={game}>
        <Clocks page={page} view={view} />
      </SyncNotice>
      {link && (
        <div class="card">
          <Invitation page={page} view={view} link={link} />
        </div>
      )}
      <Button onPress={() => navigate(location.pathname, "replaceState")}>{t.backToGrid}</Button>
    </div>
  );
}
