import { useQuery } from "@tanstack/preact-query";
import { useEffect } from "preact/hooks";
import type { ApiError } from "../../client/client.js";
import { sumOf } from "../../core/numbers.js";
import { type Findings, findGames, type Watched, watchAll } from "../data/findings.js";
import { SOONEST_MS } from "../data/pace.js";
import { failureOf, pollInterval, queryClient } from "../data/queries.js";
import { type Saved, savedGames } from "../data/saved.js";
import { useStorage } from "../data/storage.js";
import { featureOf } from "../features.js";

interface Snapshot {
  readonly findings: Findings;
  readonly changedAt: number;
}

const queryKey = ["inbox"];

const listedGames = (): Saved[] => savedGames().filter(({ hiddenAt }) => !hiddenAt);

/** A series that was taken off the list is still watched for a rematch. */
function gamesToWatch(saved: Saved): Watched[] {
  if (!saved.hiddenAt) return watchAll(saved);
  return featureOf(saved.kind).isMatch ? [{ kind: saved.kind, id: saved.hiddenAt }] : [];
}

async function refresh(): Promise<Snapshot> {
  const before = queryClient.getQueryData<Snapshot>(queryKey) ?? { findings: {}, changedAt: Date.now() };
  const open = savedGames()
    .flatMap(gamesToWatch)
    .flatMap(({ kind, id }): Watched[] => {
      const [{ isFinal, progressMs }, view] = [featureOf(kind), before.findings[id]];
      if (typeof view !== "object") return view === "missing" ? [] : [{ kind, id }];
      return isFinal(view) ? [] : [{ kind, id, version: progressMs ? undefined : view.version }];
    });
  const findings = await findGames(open, before.findings);
  const hasChanged = JSON.stringify(findings) !== JSON.stringify(before.findings);
  return hasChanged ? { findings, changedAt: Date.now() } : before;
}

const soonestFor = (findings: Findings): number =>
  Math.max(
    SOONEST_MS.resting,
    sumOf(listedGames(), ({ kind, id }) => {
      const [{ isFinal, progressMs }, view] = [featureOf(kind), findings[id]];
      return typeof view === "object" && !isFinal(view) ? (progressMs?.(view) ?? 0) : 0;
    }),
  );

/** The games that this browser lists, and what the server last said of each. */
export function useInbox(): { games: Saved[]; findings: Findings; failure?: ApiError } {
  useStorage();
  const games = listedGames();
  const query = useQuery({
    queryKey,
    queryFn: refresh,
    refetchInterval: ({ state }) =>
      pollInterval(state.data?.changedAt ?? 0, state.dataUpdatedAt || Infinity, soonestFor(state.data?.findings ?? {})),
  });
  const findings = query.data?.findings ?? {};
  const hasUnread = games.flatMap(watchAll).some(({ id }) => !findings[id]);
  const { refetch } = query;
  useEffect(() => {
    if (hasUnread) void refetch({ cancelRefetch: false });
  }, [hasUnread, refetch]);
  return { games, findings, failure: failureOf(query) };
}
