import { useQuery } from "@tanstack/preact-query";
import { useEffect, useRef } from "preact/hooks";
import type { MatchView } from "../../contract/match/schemas.js";
import { readViewIfAny } from "../data/api.js";
import type { Arrival } from "../data/claim.js";
import { pollGames, viewsIn, watchAll } from "../data/poll.js";
import { annotate } from "../data/saved.js";
import { navigate } from "../ui/navigation.js";
import { kindOf, type MatchPage, pathOf, savedOf } from "./page.js";
import { ownSeats } from "./seats.js";

/** Of the games of one series. Some between the first and the newest may have expired. */
export function newestOf(views: readonly MatchView[]): MatchView {
  const viewOf = (id?: string | null): MatchView | undefined => views.find((view) => view.id === id);
  const onwardFrom = (view: MatchView): MatchView => {
    const next = viewOf(view.latest) ?? viewOf(view.rematch);
    return next ? onwardFrom(next) : view;
  };
  return onwardFrom(viewOf(views[0].series) ?? views.find(({ rematch }) => !rematch) ?? views[0]);
}

/** The newest game, or the one before while its result is news. A player who has moved in the rematch knows it. */
export function gameToOpen(page: MatchPage, views: readonly MatchView[]): string {
  const newest = newestOf(views);
  const previous = views.find(({ id }) => id === newest.rematchOf);
  const isKnown = (game: MatchView): boolean =>
    savedOf(game).resultsSeen?.includes(game.id) || ownSeats(newest).some((seat) => page.hasPlayed(newest, seat));
  return previous && !isKnown(previous) ? previous.id : newest.id;
}

/** A seat's link leads on to the game in play. Gives true until it is known that the screen stays on this game. */
export function useLeadingOn(page: MatchPage, view: MatchView | undefined, arrival: Arrival): boolean {
  const opened = useRef(view);
  opened.current ??= view;
  const game = opened.current;
  const from = arrival !== "plain" && game?.you !== null && (game?.rematch ?? game?.latest) ? game : undefined;
  const { data: destination, failureCount } = useQuery({
    queryKey: ["series", from?.id],
    enabled: from !== undefined,
    staleTime: Infinity,
    queryFn: async () => from && gameToOpen(page, viewsIn(await pollGames(watchAll(savedOf(from))), savedOf(from))),
  });
  const isStaying = !from || destination === from.id || failureCount > 0;
  useEffect(() => {
    if (from && destination && destination !== from.id)
      navigate(pathOf(kindOf(from), destination), "replaceState", { arrival });
  }, [destination, from, arrival]);

  const isResultShown = isStaying && !document.hidden && view?.status === "finished" && ownSeats(view).length > 0;
  useEffect(() => {
    if (!isResultShown || !game) return;
    annotate(savedOf(game), { resultsSeen: [...new Set(savedOf(game).resultsSeen).add(game.id)] });
  }, [isResultShown, game]);
  return !isStaying;
}

/** Wins by the seats of the latest game. The players change seats at each rematch. */
export const scoreOf = (latestFirst: readonly MatchView[]): number[] =>
  [0, 1].map((seat) => latestFirst.filter(({ winner }, back) => winner === (seat + back) % 2).length);

/** The score once a game is over, over the games of its series that have not expired. */
export function useSeriesScore(view: MatchView): string | undefined {
  const { data } = useQuery({
    queryKey: ["score", view.id],
    staleTime: Infinity,
    async queryFn() {
      const games = [view];
      for (let id = view.rematchOf; id; id = games[games.length - 1].rematchOf) {
        const earlier = await readViewIfAny(kindOf(view), id);
        if (!earlier) break;
        games.push(earlier);
      }
      return games.length > 1 ? scoreOf(games).join("–") : "";
    },
  });
  return data;
}
