import type { VNode } from "preact";
import type { MatchView } from "../../contract/match/schemas.js";
import type { Entry } from "../feature.js";
import { Fold } from "../ui/controls.js";
import { common } from "../ui/messages.js";
import { Link } from "../ui/navigation.js";
import { matchTexts as t } from "./messages.js";
import { kindOf, type MatchPage, pathOf } from "./page.js";
import { isCalledOff, nameOf, ownSeats, standing } from "./seats.js";
import { gameToOpen, newestOf, scoreOf } from "./series.js";

const Results = ({ page, latestFirst }: { page: MatchPage; latestFirst: MatchView[] }): VNode => (
  <Fold title={t.seriesGames(latestFirst.length)}>
    <ol class="results">
      {latestFirst.toReversed().map((view) => (
        <li key={view.id}>
          <Link to={pathOf(kindOf(view), view.id)}>{standing(page, view)}</Link>
        </li>
      ))}
    </ol>
  </Fold>
);

/** One entry for a whole series of rematches. */
export function entryOf(page: MatchPage, views: readonly MatchView[]): Entry {
  const withEarlier = (game?: MatchView): MatchView[] =>
    game ? [game, ...withEarlier(views.find(({ id }) => id === game.rematchOf))] : [];
  const latestFirst = withEarlier(newestOf(views));
  const [view, previous] = latestFirst;
  const isOwnTurn = ownSeats(view).some((seat) => page.awaited(view).includes(seat));
  const between = previous ? scoreOf(latestFirst).join("–") : t.versus;
  return {
    newest: view.id,
    opens: gameToOpen(page, views),
    // Nobody played against anybody in a game that was called off.
    subtitle: isCalledOff(view)
      ? ""
      : `${nameOf(view, 0)} ${between} ${"computer" in view.players[1] ? t.computerAsObject : nameOf(view, 1)}`,
    standing: isOwnTurn && ownSeats(view).length === 1 ? common.yourTurn : standing(page, view),
    needsYou: isOwnTurn,
    isOver: view.status === "finished",
    details: previous && <Results page={page} latestFirst={latestFirst} />,
  };
}
