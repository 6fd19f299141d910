import type { MatchKind, Views } from "../../client/types.js";
import type { MatchView } from "../../contract/match/schemas.js";
import { viewRequest } from "../data/api.js";
import type { LiveOf } from "../data/live.js";
import type { PageFeature } from "../feature.js";
import { KeepYourLink, ShareMessage } from "../ui/share.js";
import { claimSeat } from "./claim-seat.js";
import { Clocks } from "./clock.js";
import { entries } from "./entries.js";
import { guestLinkOf, TakeGuestSeat } from "./links.js";
import type { LiveMatch, MatchPage } from "./page.js";
import { kindOf } from "./page.js";
import { isCalledOff } from "./seats.js";
import { useSeriesScore } from "./series.js";
import "./match.css";
import type { VNode } from "preact";
import { type Arrival, hasBroughtToken } from "../data/link.js";
import { useLive } from "../data/live.js";
import { soonestInMatch } from "../data/pace.js";
import { useRead } from "../data/queries.js";
import { Notifications } from "../push/notifications.js";
import { Button, ConfirmButton, Fold, Notice, Rules } from "../ui/controls.js";
import { common } from "../ui/messages.js";
import { Link, navigate } from "../ui/navigation.js";
import { Headline, Placeholder, SyncNotice } from "../ui/screen.js";
import { Join, useJoinedByAnother } from "./join.js";
import { Invitation, Links } from "./links.js";
import { matchTexts as t } from "./messages.js";
import { pathOf } from "./page.js";
import { nameOf, ownSeats, Seats, seatToJoin, standing } from "./seats.js";
import { carrySeats, useSeries } from "./series.js";

/** Until then, a finished game is still polled: the other player may ask for a rematch. */
const isFinal = (view: MatchView): boolean => view.rematch !== null;

function headline(page: MatchPage, view: MatchView, own: number[]): { title: string; tab?: string } {
  if (own.length !== 1 || !page.awaited(view).includes(own[0])) return { title: standing(page, view) };
  return { title: page.prompt?.(view, own[0]) ?? t.yourTurn(nameOf(view, own[0])), tab: `● ${common.yourTurn}` };
}

function PreviousGame({ page, kind, id }: { page: MatchPage; kind: MatchKind; id: string }): VNode | null {
  const { view, failure } = useRead(viewRequest(kind, id));
  if (failure?.status === 404) return null;
  return (
    <Link to={pathOf(kind, id)} class="button quiet">
      {t.previousGame(view ? standing(page, view) : "…")}
    </Link>
  );
}

function Rematch({ game, view }: { game: LiveMatch; view: MatchView }): VNode {
  async function go(): Promise<void> {
    // Asking again is how a player agrees, so that a strict clock may start, and it finds the series' newest game if this one's has gone.
    const asked =
      ownSeats(view).length > 0
        ? await game.act("rematch", {}, { evenIfStale: true })
        : { id: view.latest ?? view.rematch, you: null };
    const [kind, next] = [kindOf(view), asked?.id];
    if (!asked || !next) return;
    carrySeats(kind, view.id, next, asked.you !== view.you);
    if (location.pathname === pathOf(kind, view.id)) navigate(pathOf(kind, next));
  }
  return (
    <Button look="primary" isBusy={game.isBusy} onPress={go}>
      {view.rematch ? t.goToRematch : t.rematch}
    </Button>
  );
}

function SeriesScore({ view }: { view: MatchView }): VNode | null {
  const score = useSeriesScore(view);
  if (!score) return null;
  return (
    <p class="centred">
      {t.series} <bdi>{nameOf(view, 0)}</bdi> <strong class="unbroken">{score}</strong> <bdi>{nameOf(view, 1)}</bdi>
    </p>
  );
}

interface TableProps {
  readonly page: MatchPage;
  readonly game: LiveMatch;
  readonly view: MatchView;
  readonly arrival: Arrival;
  readonly isJoinedByAnother: boolean;
}

function Table({ page, game, view, arrival, isJoinedByAnother }: TableProps): VNode {
  const { status } = view;
  const own = ownSeats(view);
  const guestLink = guestLinkOf(view);
  const isSeated = own.length > 0;
  const isHosting = isSeated && status === "waiting";
  const isAgainstFriend = own.length === 1 && !("computer" in view.players[1 - own[0]]);
  const hasLostSeat = !isSeated && hasBroughtToken(arrival, game.saved);
  const hasOpenedOwnInvitation =
    isSeated && status !== "finished" && arrival === "own-invitation" && guestLink !== undefined;
  const invitation = isHosting && <Invitation page={page} view={view} />;
  const isAwaited = own.some((seat) => page.awaited(view).includes(seat));
  const callOff = (): unknown => game.act("resign", {}, page.resigningCallsOff ? {} : { token: game.saved.invitation });
  return (
    <div class="column">
      <Headline kicker={page.title} {...headline(page, view, own)} isOutcome={status === "finished"}>
        {page.news(view)}
      </Headline>
      <SyncNotice game={isJoinedByAnother ? {} : game}>
        <Clocks page={page} view={view} />
        {isHosting && isAwaited && guestLink && (
          <ShareMessage label={t.sendInvitation} text={page.inviteText(view)} link={guestLink} />
        )}
      </SyncNotice>
      <Notice
        text={
          isJoinedByAnother && isSeated
            ? t.joinedByAnother(nameOf(view, own[0]))
            : hasLostSeat
              ? common.noSeat
              : hasOpenedOwnInvitation && common.ownInvitation
        }
      />
      {isSeated && <KeepYourLink saved={game.saved} watchLink={view.watchLink} />}
      {view.rematchOf && <PreviousGame page={page} kind={kindOf(view)} id={view.rematchOf} />}
      {!isAwaited && invitation}
      {hasOpenedOwnInvitation && !page.hasSecrets && <TakeGuestSeat view={view} />}
      <Seats page={page} view={view} />
      <page.Board game={game} view={view} guestLink={guestLink} />
      {isAwaited && invitation}
      {!isSeated && <p class="muted centred">{common.watching}</p>}
      {!isSeated && !hasLostSeat && !view.rematch && <small class="muted centred">{t.lostSeat}</small>}
      {isHosting && (game.saved.invitation || page.resigningCallsOff) && (
        <ConfirmButton label={t.callOff} isBusy={game.isBusy} onPress={callOff} />
      )}
      {status === "finished" && view.rematchOf && <SeriesScore view={view} />}
      {status === "finished" && ((isSeated && !isCalledOff(view)) || view.rematch) && (
        <Rematch game={game} view={view} />
      )}
      {isAgainstFriend && status !== "finished" && (
        <Notifications game={game.saved} hasMoved={page.hasPlayed(view, own[0])} />
      )}
      {status === "finished" && !isCalledOff(view) && <page.Review view={view} />}
      <div>
        <Fold title={common.rules}>
          <Rules rules={view.rules} />
        </Fold>
        <Links page={page} view={view} />
      </div>
    </div>
  );
}

function MatchScreen({
  kind,
  page,
  id,
  arrival,
}: {
  kind: MatchKind;
  page: MatchPage;
  id: string;
  arrival: Arrival;
}): VNode {
  const game: LiveMatch = useLive(kind, id, isFinal, {
    soonestMs: (view: MatchView) =>
      soonestInMatch(
        view.status === "finished",
        view.status === "playing" && ownSeats(view).some((seat) => page.awaited(view).includes(seat)),
      ),
    deadlinesIn: page.deadlines,
  });
  const { view } = game;
  const isLeaving = useSeries(page, view, arrival !== "plain");
  const isJoinedByAnother = useJoinedByAnother(game);
  if (!view || isLeaving) return <Placeholder kind={kind} failure={game.failure} />;
  const seat = seatToJoin(view);
  if (seat !== undefined) return <Join page={page} game={game} view={view} seat={seat} />;
  return <Table page={page} game={game} view={view} arrival={arrival} isJoinedByAnother={isJoinedByAnother} />;
}

export function matchPage<K extends MatchKind>(kind: K, own: MatchPage<Views[K], LiveOf<K>>): PageFeature<Views[K]> {
  // The layer hands a game only views and actions of its own kind.
  const page = own as unknown as MatchPage;
  return {
    title: page.title,
    Screen: (props) => <MatchScreen kind={kind} page={page} {...props} />,
    claimSeat: (id, token) => claimSeat(kind, id, token),
    isFinal,
    series: { neighbours: ({ rematchOf, rematch }) => [rematchOf, rematch].filter((id) => id !== null), carrySeats },
    entries: (listed) => entries(page, listed),
  };
}
