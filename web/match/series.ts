import { useQuery } from "@tanstack/preact-query";
import { useEffect, useRef } from "preact/hooks";
import type { Kind, MatchKind } from "../../client/types.js";
import type { MatchView } from "../../contract/match/schemas.js";
import { readViewIfAny } from "../data/api.js";
import { ownToken, savedGame, savedGames, saveGame } from "../data/saved.js";
import { navigate } from "../ui/navigation.js";
import type { MatchPage } from "./page.js";
import { kindOf, pathOf, savedOf } from "./page.js";
import { ownSeats } from "./seats.js";

const isSaved = (kind: Kind, id: string): boolean => savedGame(kind, id).savedAt > 0;

/** The same tokens play every game of a series, in the other seat each time. */
export function carrySeats(kind: Kind, from: string, to: string, isSwapped = true): void {
  if (!isSaved(kind, from)) return;
  const { tokens, invitation, isSubscribed, hasJoined } = savedGame(kind, from);
  const known = savedGame(kind, to);
  const missing = Object.entries(tokens)
    .map(([seat, token]) => [isSwapped ? 1 - Number(seat) : Number(seat), token] as const)
    .filter(([seat]) => !(seat in known.tokens));
  if (missing.length === 0 && !known.isHidden) return;
  // An invitation that was only looked at has since given way to the player's own link.
  const kept = Object.entries(known.tokens).filter(
    ([, token]) => token !== invitation || Object.values(tokens).includes(token),
  );
  saveGame(kind, to, {
    tokens: Object.fromEntries([...missing, ...kept]),
    hasJoined: known.hasJoined ?? hasJoined,
    invitation: known.invitation ?? invitation,
    isSubscribed: known.isSubscribed ?? isSubscribed,
    isHidden: false,
  });
}

/** Whether a player has yet to learn how a game ended. One who has moved in its rematch knows. */
export function isResultNews(page: MatchPage, game: MatchView, rematch: MatchView): boolean {
  const { savedAt, hasSeenResult } = savedOf(game);
  return (
    savedAt > 0 &&
    !hasSeenResult &&
    !Object.keys(savedOf(rematch).tokens).some((seat) => page.hasPlayed(rematch, Number(seat)))
  );
}

/** The id of the latest game of the series, or of the one before while its result is news. */
async function currentGame(page: MatchPage, game: MatchView): Promise<string> {
  if (!game.rematch && !game.latest) return game.id;
  const [kind, token] = [kindOf(game), ownToken(savedOf(game))];
  const viewOf = async (id: string | null): Promise<MatchView | undefined> =>
    id ? readViewIfAny(kind, id, token) : undefined;
  // The games between the first and the newest may have expired.
  const rematch = (await viewOf(game.rematch)) ?? (await viewOf(game.latest));
  if (!rematch) return game.id;
  carrySeats(kind, game.id, rematch.id, rematch.you !== game.you);
  return !rematch.rematch && isResultNews(page, game, rematch) ? game.id : currentGame(page, rematch);
}

/** A rematch's plain link can come before this browser has heard of the rematch. */
async function inheritSeats(kind: MatchKind, { id, rematchOf }: MatchView): Promise<void> {
  if (!rematchOf || isSaved(kind, id) || !savedGames().some((saved) => saved.kind === kind)) return;
  const before = isSaved(kind, rematchOf) ? undefined : await readViewIfAny(kind, rematchOf);
  if (before) await inheritSeats(kind, before);
  carrySeats(kind, rematchOf, id);
}

/**
 * Finds the player's place in a series when one of its games is opened. A seat's link leads on to the game in play.
 * Gives true until it is known that the screen stays on this game.
 */
export function useSeries(page: MatchPage, view: MatchView | undefined, isFromSeatLink: boolean): boolean {
  const opened = useRef(view);
  opened.current ??= view;
  const game = opened.current;
  const leadsOn = isFromSeatLink && Boolean(game?.rematch ?? game?.latest);
  const { data: destination, failureCount } = useQuery({
    queryKey: ["series", game?.id],
    enabled: leadsOn || Boolean(game?.rematchOf),
    staleTime: Infinity,
    async queryFn() {
      if (!game) return null;
      await inheritSeats(kindOf(game), game);
      return leadsOn ? currentGame(page, game) : game.id;
    },
  });
  const isStaying = !leadsOn || destination === game?.id || failureCount > 0;
  useEffect(() => {
    if (game && destination && destination !== game.id) navigate(pathOf(kindOf(game), destination), "replaceState");
  }, [destination, game]);

  const isResultShown = isStaying && !document.hidden && view?.status === "finished" && ownSeats(view).length > 0;
  useEffect(() => {
    if (isResultShown && game) saveGame(kindOf(game), game.id, { hasSeenResult: true });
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
