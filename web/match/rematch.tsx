import type { VNode } from "preact";
import type { MatchView } from "../../contract/match/schemas.js";
import { viewRequest } from "../data/api.js";
import { useRead } from "../data/queries.js";
import { noteSeries } from "../data/saved.js";
import { Button } from "../ui/controls.js";
import { Link, navigate } from "../ui/navigation.js";
import { matchTexts as t } from "./messages.js";
import { kindOf, type LiveMatch, type MatchPage, pathOf } from "./page.js";
import { isCalledOff, nameOf, standing } from "./seats.js";
import { useSeriesScore } from "./series.js";

export function PreviousGame({ page, view, id }: { page: MatchPage; view: MatchView; id: string }): VNode | null {
  const { view: previous, failure } = useRead(viewRequest(kindOf(view), id));
  if (failure?.status === 404) return null;
  return (
    <Link to={pathOf(kindOf(view), id)} class="button quiet">
      {t.previousGame(previous ? standing(page, previous) : "…")}
    </Link>
  );
}

/** For a finished game: the series' score, and the way to its next game. */
export function Rematch({ game, view }: { game: LiveMatch; view: MatchView }): VNode {
  const kind = kindOf(view);
  const score = useSeriesScore(view);
  async function go(): Promise<void> {
    // Asking again is how a player agrees, so that a strict clock may start. It also finds the newest game if the next has gone.
    const id =
      view.you === null ? (view.latest ?? view.rematch) : (await game.act("rematch", {}, { evenIfStale: true }))?.id;
    if (!id) return;
    noteSeries(kind, { id, series: view.series });
    if (location.pathname === pathOf(kind, view.id)) navigate(pathOf(kind, id));
  }
  return (
    <>
      {score && (
        <p class="centred">
          {t.series} <bdi>{nameOf(view, 0)}</bdi> <strong class="unbroken">{score}</strong> <bdi>{nameOf(view, 1)}</bdi>
        </p>
      )}
      {((view.you !== null && !isCalledOff(view)) || view.rematch) && (
        <Button look="primary" isBusy={game.isBusy} onPress={go}>
          {view.rematch ? t.goToRematch : t.rematch}
        </Button>
      )}
    </>
  );
}
