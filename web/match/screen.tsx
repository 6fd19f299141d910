import type { VNode } from "preact";
import type { MatchKind, Views } from "../../client/types.js";
import type { MatchView } from "../../contract/match/schemas.js";
import type { Arrival } from "../data/claim.js";
import { type LiveOf, useLive } from "../data/live.js";
import { soonestInMatch } from "../data/pace.js";
import type { PageFeature } from "../feature.js";
import { common } from "../ui/messages.js";
import { Placeholder } from "../ui/screen.js";
import { entryOf } from "./entries.js";
import { Join, useJoinedByAnother } from "./join.js";
import { matchTexts as t } from "./messages.js";
import { type LiveMatch, type MatchPage, savedOf } from "./page.js";
import { nameOf, ownSeats, seatToJoin } from "./seats.js";
import { useLeadingOn } from "./series.js";
import { Table } from "./table.js";
import "./match.css";

/** Until then, a finished game is still polled: the other player may ask for a rematch. */
const isFinal = (view: MatchView): boolean => view.rematch !== null;

/** What the link that was opened has done. */
function noticeOf(arrival: Arrival, view: MatchView): string | undefined {
  if (arrival === "no-seat") return common.noSeat;
  // A token that gave a seat, and no longer does, is an invitation that somebody else has used.
  if (view.you === null) return view.invitation?.spent && savedOf(view).tokens[0] ? t.invitationSpent : undefined;
  if (arrival === "changed-player") return t.changedPlayer(nameOf(view, view.you));
  if (arrival === "own-invitation") return view.invitation?.spent ? t.invitationSpent : common.ownInvitation;
  return undefined;
}

interface MatchProps {
  readonly kind: MatchKind;
  readonly page: MatchPage;
  readonly id: string;
  readonly arrival: Arrival;
}

function MatchScreen({ kind, page, id, arrival }: MatchProps): VNode {
  const game: LiveMatch = useLive(kind, id, isFinal, {
    soonestMs: (view: MatchView) =>
      soonestInMatch(
        view.status === "finished",
        view.status === "playing" && ownSeats(view).some((seat) => page.awaited(view).includes(seat)),
      ),
    deadlinesIn: page.deadlines,
  });
  const { view } = game;
  const isLeaving = useLeadingOn(page, view, arrival);
  const isJoinedByAnother = useJoinedByAnother(game);
  if (!view || isLeaving) return <Placeholder kind={kind} failure={game.failure} />;
  const [seat, notice] = [seatToJoin(view), noticeOf(arrival, view)];
  if (seat !== undefined) return <Join page={page} game={game} view={view} seat={seat} notice={notice} />;
  const offersBoth = arrival === "own-invitation" && !page.showsSecrets && view.status !== "finished";
  if (!isJoinedByAnother) return <Table page={page} game={game} view={view} notice={notice} offersBoth={offersBoth} />;
  const taken = view.you === null ? notice : t.joinedByAnother(nameOf(view, view.you));
  return <Table page={page} game={{ ...game, delivery: undefined }} view={view} notice={taken} />;
}

export function matchPage<K extends MatchKind>(kind: K, own: MatchPage<Views[K], LiveOf<K>>): PageFeature<Views[K]> {
  // The layer hands a game only views and actions of its own kind.
  const page = own as unknown as MatchPage;
  return {
    title: page.title,
    isMatch: true,
    Screen: (props) => <MatchScreen kind={kind} page={page} {...props} />,
    isFinal,
    entry: (views) => entryOf(page, views),
  };
}
