import { useQuery } from "@tanstack/preact-query";
import { useEffect } from "preact/hooks";
import { ApiError } from "../../client/client.js";
import type { Kind, Views } from "../../client/types.js";
import { sumOf } from "../../core/numbers.js";
import { pollInPages, readView } from "../data/api.js";
import { SOONEST_MS } from "../data/pace.js";
import { failureOf, pollInterval, queryClient } from "../data/queries.js";
import { ownToken, type Saved, savedGame, savedGames, saveGame } from "../data/saved.js";
import { useStorage } from "../data/storage.js";
import { featureOf } from "../features.js";

export type Finding = Views[Kind] | "missing" | "unreadable";
export type Findings = Readonly<Record<string, Finding | undefined>>;

interface Snapshot {
  readonly findings: Findings;
  readonly changedAt: number;
}

const queryKey = ["inbox"];

const listedGames = (): Saved[] => savedGames().filter(({ isHidden }) => !isHidden);

/** A game that was removed is still watched while a rematch may come of it. */
const watchedGames = (): Saved[] =>
  savedGames().filter(({ kind, isHidden, isSettled }) => !isHidden || (featureOf(kind).series && !isSettled));

async function poll(games: Saved[], known: Findings): Promise<Findings> {
  const watched = games.map((saved) => {
    const { kind, id } = saved;
    const view = known[id];

    const version = typeof view === "object" && !featureOf(kind).progressMs ? view.version : undefined;
    return { game: kind as Exclude<Kind, "arena">, id, token: ownToken(saved), version };
  });
  const findings: Record<string, Finding> = {};
  for await (const { changed, missing, unreadable = [] } of pollInPages(watched)) {
    for (const { view } of changed) findings[view.id] = view;
    for (const id of missing) findings[id] = "missing";
    for (const id of unreadable) findings[id] = "unreadable";
  }
  return findings;
}

/** A poll does not take arena runs, each of which is a read of all its games. */
async function readRun({ id }: Saved): Promise<Findings> {
  try {
    return { [id]: await readView("arena", id) };
  } catch (failure) {
    if (!(failure instanceof ApiError) || failure.isTransient) throw failure;
    return { [id]: failure.status === 404 ? "missing" : "unreadable" };
  }
}

/** What has changed in some games, and in the games of their series that this browser has yet to hear of. */
async function readChanges(games: Saved[], known: Findings): Promise<Findings> {
  if (games.length === 0) return {};
  const polled = games.filter(({ kind }) => kind !== "arena");
  const reads = games.filter(({ kind }) => kind === "arena").map(readRun);
  const changes: Findings = Object.assign({}, ...(await Promise.all([poll(polled, known), ...reads])));
  for (const { kind, id } of games) {
    const [{ series, isFinal }, view, { isHidden, savedAt }] = [featureOf(kind), changes[id], savedGame(kind, id)];
    if (!series || view === undefined) continue;
    const neighbours = typeof view === "object" ? series.neighbours(view) : [];
    const isOver = typeof view !== "object" || isFinal(view);
    const isNews = isOver && neighbours.length > 0 && savedGame(kind, neighbours[neighbours.length - 1]).savedAt === 0;
    if (!isHidden || isNews) for (const neighbour of neighbours) series.carrySeats(kind, id, neighbour);
    else if (isOver && view !== "unreadable") saveGame(kind, id, { isSettled: true, savedAt });
  }
  const found = { ...known, ...changes };
  const unread = listedGames().filter((saved) => !found[saved.id] && !games.some(({ id }) => id === saved.id));
  return { ...changes, ...(await readChanges(unread, found)) };
}

async function refresh(): Promise<Snapshot> {
  const before = queryClient.getQueryData<Snapshot>(queryKey) ?? { findings: {}, changedAt: Date.now() };
  const open = watchedGames().filter(({ kind, id }) => {
    const finding = before.findings[id];
    return typeof finding === "object" ? !featureOf(kind).isFinal(finding) : finding !== "missing";
  });
  const findings = { ...before.findings, ...(await readChanges(open, before.findings)) };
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
  const hasUnread = games.some(({ id }) => !findings[id]);
  const { refetch } = query;
  useEffect(() => {
    if (hasUnread) void refetch({ cancelRefetch: false });
  }, [hasUnread, refetch]);
  return { games, findings, failure: failureOf(query) };
}
