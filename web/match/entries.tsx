import type { VNode } from "preact";
import type { MatchView } from "../../contract/match/schemas.js";
import type { Entry, Listed } from "../feature.js";
import { Fold } from "../ui/controls.js";
import { common } from "../ui/messages.js";
import { Link } from "../ui/navigation.js";
import { matchTexts as t } from "./messages.js";
import type { MatchPage } from "./page.js";
import { kindOf, pathOf } from "./page.js";
import { isCalledOff, nameOf, ownSeats, seatToJoin, standing } from "./seats.js";
import { isResultNews, scoreOf } from "./series.js";

type Game = Listed<MatchView>;

const Results = ({ page, latestFirst }: { page: MatchPage; latestFirst: Game[] }): VNode => (
  <Fold title={t.seriesGames(latestFirst.length)}>
    <ol class="results">
      {latestFirst.toReversed().map(({ view }) => (
        <li key={view.id}>
          <Link to={pathOf(kindOf(view), view.id)}>{standing(page, view)}</Link>
        </li>
      ))}
    </ol>
  </Fold>
);

function entryOf(page: MatchPage, latestFirst: Game[]): Entry {
  const [{ view }, previous] = latestFirst;
  const isInvited = seatToJoin(view) !== undefined;
  const isOwnTurn = ownSeats(view).some((seat) => page.awaited(view).includes(seat));
  const games = latestFirst.map(({ saved }) => saved);
  const between = previous ? scoreOf(latestFirst.map((game) => game.view)).join("–") : t.versus;
  return {
    games,
    opens: previous && isResultNews(page, previous.view, view) ? previous.saved : games[0],
    // Nobody played against anybody in a game that was called off.
    subtitle: isCalledOff(view)
      ? ""
      : `${nameOf(view, 0)} ${between} ${"computer" in view.players[1] ? t.computerAsObject : nameOf(view, 1)}`,
    standing: isInvited ? t.toJoin : isOwnTurn && ownSeats(view).length === 1 ? common.yourTurn : standing(page, view),
    needsYou: isInvited || isOwnTurn,
    isOver: view.status === "finished",
    details: previous && <Results page={page} latestFirst={latestFirst} />,
  };
}

/** One entry for each series of rematches. */
export function entries(page: MatchPage, listed: readonly Game[]): Entry[] {
  const byId = new Map(listed.map((game) => [game.view.id, game]));
  const withEarlier = (game?: Game): Game[] =>
    game ? [game, ...withEarlier(byId.get(game.view.rematchOf ?? ""))] : [];
  const followed = new Set(listed.map(({ view }) => view.rematchOf));
  return listed.filter(({ view }) => !followed.has(view.id)).map((latest) => entryOf(page, withEarlier(latest)));
}
