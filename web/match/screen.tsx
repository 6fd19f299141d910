import type { VNode } from "preact";
import { useEffect } from "preact/hooks";
import type { MatchKind, Views } from "../../client/types.js";
import type { MatchView } from "../../contract/match/schemas.js";
import type { Claim } from "../data/claim.js";
import { forgetLinkToken } from "../data/link.js";
import { type LiveOf, useLive } from "../data/live.js";
import { soonestInMatch } from "../data/pace.js";
import type { PageFeature } from "../feature.js";
import { common } from "../ui/messages.js";
import { Placeholder } from "../ui/screen.js";
import { entryOf } from "./entries.js";
import { InvitationScreen } from "./invitation-screen.js";
import { Join } from "./join.js";
import { matchTexts as t } from "./messages.js";
import { isShowing, type LiveMatch, type MatchPage } from "./page.js";
import { nameOf, ownSeats } from "./seats.js";
import { useLeadingOn } from "./series.js";
import { Table } from "./table.js";
import { WhoIsPlaying } from "./who-is-playing.js";
import "./match.css";

/** Until then, a finished game is still polled: the other player may ask for a rematch. */
const isFinal = (view: MatchView): boolean => view.rematch !== null;

/** What the link that was opened has done. */
function noticeOf({ arrival, offer }: Claim, view: MatchView): string | undefined {
  if (arrival === "no-seat") return common.noSeat;
  if (arrival === "spent-invitation" && view.you !== view.invitation?.seat) return t.invitationSpent;
  if (arrival === "own-invitation" && view.status === "waiting") return common.ownInvitation;
  if (offer && view.you === null && "name" in view.players[offer.seat])
    return t.joinedByAnother(nameOf(view, offer.seat));
  return undefined;
}

interface MatchProps {
  readonly kind: MatchKind;
  readonly page: MatchPage;
  readonly id: string;
  readonly claim: Claim;
}

function MatchScreen({ kind, page, id, claim }: MatchProps): VNode {
  const game: LiveMatch = useLive(kind, id, isFinal, {
    soonestMs: (view: MatchView) =>
      soonestInMatch(
        view.status === "finished",
        view.status === "playing" && ownSeats(view).some((seat) => page.awaited(view).includes(seat)),
      ),
    deadlinesIn: page.deadlines,
  });
  const { view } = game;
  const { offer } = claim;
  const isLeaving = useLeadingOn(page, view, claim.arrival);
  const isSeatOpen = offer && view?.status === "waiting" && "open" in view.players[offer.seat];
  // A join whose reply is still awaited may be what has taken the seat.
  const isJoining = offer && view?.you === null && (isSeatOpen || game.isBusy);
  const isOfferOver = offer && view && !isJoining;
  useEffect(() => {
    if (isOfferOver) forgetLinkToken(offer.token);
  }, [isOfferOver, offer]);

  if (!view || isLeaving) return <Placeholder kind={kind} failure={game.failure} />;
  if (isJoining) return <Join page={page} game={game} view={view} offer={offer} />;
  if (isShowing("invitation")) return <InvitationScreen page={page} game={game} view={view} />;
  // The notice says why a join came too late.
  const delivery = offer && view.you === null ? undefined : game.delivery;
  return <Table page={page} game={{ ...game, delivery }} view={view} notice={noticeOf(claim, view)} />;
}

export function matchPage<K extends MatchKind>(kind: K, own: MatchPage<Views[K], LiveOf<K>>): PageFeature<Views[K]> {
  // These casts are safe, since a game is only ever given views and actions of its own kind.
  const page = own as unknown as MatchPage;
  return {
    title: page.title,
    isMatch: true,
    Screen: ({ id, claim }) =>
      claim.arrival === "ambiguous" || isShowing("players") ? (
        <WhoIsPlaying kind={kind} page={page} id={id} offer={claim.offer} />
      ) : (
        <MatchScreen kind={kind} page={page} id={id} claim={claim} />
      ),
    isFinal,
    entry: (views) => entryOf(page, views),
  };
}
