import { useQuery } from "@tanstack/preact-query";
import { useEffect } from "preact/hooks";
import type { ApiError } from "../../client/client.js";
import { sumOf } from "../../core/numbers.js";
import { SOONEST_MS } from "../data/pace.js";
import { type PollResults, pollGames, type Watched, watchAll } from "../data/poll.js";
import { failureOf, pollInterval, queryClient } from "../data/queries.js";
import { type Saved, savedGames } from "../data/saved.js";
import { useStorage } from "../data/storage.js";
import { featureOf } from "../features.js";
import { bringBackHiddenGames, hiddenGamesToWatch } from "./hiding.js";

interface Snapshot {
  readonly results: PollResults;
  readonly changedAt: number;
}

const queryKey = ["inbox"];

const listedGames = (): Saved[] => savedGames().filter(({ hidden }) => !hidden);

const gamesToWatch = (saved: Saved): Watched[] => (saved.hidden ? hiddenGamesToWatch(saved) : watchAll(saved));

async function refresh(): Promise<Snapshot> {
  const before = queryClient.getQueryData<Snapshot>(queryKey) ?? { results: {}, changedAt: Date.now() };
  const open = savedGames()
    .flatMap(gamesToWatch)
    .flatMap(({ kind, id }): Watched[] => {
      const { isFinal, progressMs } = featureOf(kind);
      const view = before.results[id];
      if (typeof view !== "object") return view === "missing" ? [] : [{ kind, id }];
      return isFinal(view) ? [] : [{ kind, id, version: progressMs ? undefined : view.version }];
    });
  const results = await pollGames(open, before.results);
  bringBackHiddenGames(results);
  const hasChanged = JSON.stringify(results) !== JSON.stringify(before.results);
  return hasChanged ? { results, changedAt: Date.now() } : before;
}

const soonestFor = (results: PollResults): number =>
  Math.max(
    SOONEST_MS.resting,
    sumOf(listedGames(), ({ kind, id }) => {
      const { isFinal, progressMs } = featureOf(kind);
      const view = results[id];
      return typeof view === "object" && !isFinal(view) ? (progressMs?.(view) ?? 0) : 0;
    }),
  );

/** The games that this browser lists, and what the server last said of each. */
export function useInbox(): { games: Saved[]; results: PollResults; failure?: ApiError } {
  useStorage();
  const games = listedGames();
  const query = useQuery({
    queryKey,
    queryFn: refresh,
    refetchInterval: ({ state }) =>
      pollInterval(state.data?.changedAt ?? 0, state.dataUpdatedAt || Infinity, soonestFor(state.data?.results ?? {})),
  });
  const results = query.data?.results ?? {};
  const hasUnread = games.flatMap(watchAll).some(({ id }) => !results[id]);
  const { refetch } = query;
  useEffect(() => {
    if (hasUnread) void refetch({ cancelRefetch: false });
  }, [hasUnread, refetch]);
  return { games, results, failure: failureOf(query) };
}
